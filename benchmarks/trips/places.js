// Where a player can stand in a save, by kind of place. It goes by the blocks alone, and knows nothing of the bots.

const { MAX_Y, MIN_Y } = require('../../world/minehive_world/game')

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]
const LAND =
  /^(\w*dirt|grass_block|podzol|mud|clay|moss_block|sand(stone)?|gravel|stone|granite|diorite|andesite|deepslate|tuff|calcite|dripstone_block|\w+_ore)$/
const HURTS = /^(fire|cobweb|sweet_berry_bush|powder_snow)$/
/** A cave floor lies so far under the ground, and is one of so many cells that hang together. */
const [CAVE_DEPTH, CAVE_CELLS] = [8, 40]
/** A ravine has ground this much higher, this near, on two opposite sides. */
const [RAVINE_DEPTH, RAVINE_REACH] = [10, 8]
const ISLAND_COLUMNS = 2000

/** @typedef {import('./save').Save} Save */

class Places {
  /** @type {Map<string, number>} */
  #heights = new Map()
  /** @type {Map<string, boolean>} */
  #islands = new Map()
  #save

  /** @param {Save} save */
  constructor(save) {
    this.#save = save
  }

  /** @type {(x: number, z: number) => {kind: string, cell: number[]}[]} those of a column */
  in(x, z) {
    const places = []
    let isUnderSky = true
    for (let y = MAX_Y; y > MIN_Y; y--) {
      const { name, shapes, fluid } = this.#save.block(x, y - 1, z)
      if (shapes.length === 0 && !fluid) continue
      const kind = this.#canStand(x, y, z) && this.#kindOf(name, isUnderSky, x, y, z)
      if (kind) places.push({ kind, cell: [x, y, z] })
      isUnderSky = false
    }
    return places
  }

  /** @type {(floor: string, isUnderSky: boolean, x: number, y: number, z: number) => string | false} */
  #kindOf(floor, isUnderSky, x, y, z) {
    if (floor.endsWith('_leaves')) return isUnderSky && 'treetop'
    if (!LAND.test(floor)) return false
    const depth = this.#height(x, z) - y
    if (depth > 0) return depth >= CAVE_DEPTH && 'cave'
    if (this.#isInRavine(x, y, z)) return 'ravine'
    return this.#isOnIsland(x, z) ? 'island' : 'ground'
  }

  /** @type {(x: number, y: number, z: number) => boolean} */
  #canStand(x, y, z) {
    const isFree = (/** @type {number} */ y) => {
      const { name, shapes, fluid } = this.#save.block(x, y, z)
      return shapes.length === 0 && !fluid && !HURTS.test(name)
    }
    return isFree(y) && isFree(y + 1) && this.#save.block(x, y - 1, z).fullCube
  }

  /** @param {number[]} cell whether it is in a cave, rather than in a bubble in the rock */
  isRoomy(cell) {
    const found = new Map([[cell.join(), cell]])
    for (const [x, y, z] of found.values()) {
      if (found.size >= CAVE_CELLS) return true
      for (const next of SIDES.flatMap(([dx, dz]) => [-1, 0, 1].map((dy) => [x + dx, y + dy, z + dz]))) {
        if (this.#canStand(next[0], next[1], next[2])) found.set(next.join(), next)
      }
    }
    return false
  }

  /** @type {(x: number, z: number) => number} of feet on the highest land */
  #height(x, z) {
    let y = this.#heights.get(`${x},${z}`)
    if (y === undefined) {
      for (y = MAX_Y; y > MIN_Y; y--) {
        const { isAir, name } = this.#save.block(x, y - 1, z)
        if (!isAir && LAND.test(name)) break
      }
      this.#heights.set(`${x},${z}`, y)
    }
    return y
  }

  /** @type {(x: number, y: number, z: number) => boolean} */
  #isInRavine(x, y, z) {
    /** @type {(dx: number, dz: number) => boolean} */
    const hasWall = (dx, dz) => {
      for (let n = 1; n <= RAVINE_REACH; n++) if (this.#height(x + n * dx, z + n * dz) >= y + RAVINE_DEPTH) return true
      return false
    }
    return (hasWall(1, 0) && hasWall(-1, 0)) || (hasWall(0, 1) && hasWall(0, -1))
  }

  /** @type {(x: number, z: number) => boolean} whether there is water all round a little dry land */
  #isOnIsland(x, z) {
    const known = this.#islands.get(`${x},${z}`)
    if (known !== undefined) return known
    const dry = new Map([[`${x},${z}`, [x, z]]])
    let isClosed = true
    for (const [x, z] of dry.values()) {
      isClosed &&= this.#save.isFinished(x, z)
      if (!this.#save.isFinished(x, z)) continue
      for (const [dx, dz] of SIDES) {
        const { fluid } = this.#save.block(x + dx, this.#height(x + dx, z + dz), z + dz)
        if (fluid !== 'water') dry.set(`${x + dx},${z + dz}`, [x + dx, z + dz])
      }
    }
    const isIsland = isClosed && dry.size <= ISLAND_COLUMNS
    for (const key of dry.keys()) this.#islands.set(key, isIsland)
    return isIsland
  }
}

module.exports = { Places }
