// Where the surface is.

const { WORLD_TOP, cellKey } = require('./terrain')

const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]))

/** @param {State} state */
const letsSkyIn = ({ open, foliage, log, name }) => open || foliage || log || name.endsWith('_mushroom_block')

/** Keeps what it has measured, so it should not outlive a trip. */
class Daylight {
  /** @type {Map<number, number>} */
  #heights = new Map()
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
  }

  /** @param {Point} cell the middle one of the heights around it */
  level({ x, z }) {
    return AROUND.map(([dx, dz]) => this.skyline(x + dx, z + dz)).sort((a, b) => a - b)[4]
  }

  /** @param {Point} cell whether it lies under the open sky, and is no pit */
  reaches(cell) {
    const y = cell.y + Number(this.#terrain.atPoint(cell).water)
    return y >= this.skyline(cell.x, cell.z) && y >= this.level(cell)
  }

  /** @type {(x: number, z: number) => number} the lowest y that has nothing but air and trees above it */
  skyline(x, z) {
    let y = this.#heights.get(cellKey(x, 0, z))
    if (y === undefined) {
      for (y = WORLD_TOP; letsSkyIn(this.#terrain.at(x, y - 1, z)); ) y--
      this.#heights.set(cellKey(x, 0, z), y)
    }
    return y
  }
}

exports.Daylight = Daylight
