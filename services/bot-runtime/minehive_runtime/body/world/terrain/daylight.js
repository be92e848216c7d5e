// Where the surface is.

const { WORLD_TOP, cellKey } = require('./terrain')

const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]))

/** @param {State} state */
const letsSkyIn = ({ open, foliage, log, name }) => open || foliage || log || name.endsWith('_mushroom_block')

/** @type {(terrain: Terrain, cell: Point) => boolean} whether it has nothing but air, water and trees above it */
function isUnderSky(terrain, { x, y, z }) {
  for (let above = y + 1; above <= WORLD_TOP; above++) {
    const state = terrain.at(x, above, z)
    if (!letsSkyIn(state) && !state.water && state.name !== 'lily_pad') return false
  }
  return true
}

/** @type {(terrain: Terrain, mouth: Point) => number} the y of the lowest cell that something would sink to */
function bottomOf(terrain, { x, y, z }) {
  while (terrain.at(x, y - 1, z).open || terrain.at(x, y - 1, z).water) y--
  return y
}

/** @type {(terrain: Terrain, mouth: Point) => number} */
const depthOf = (terrain, mouth) => mouth.y - bottomOf(terrain, mouth) + 1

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

module.exports = { Daylight, bottomOf, depthOf, isUnderSky }
