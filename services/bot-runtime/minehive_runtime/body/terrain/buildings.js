// Tells what players have made from what grew. The game keeps no record of it, so this goes by material and shape.

const { ALL_AROUND, CLUSTER_LIMIT, connected } = require('./clusters')
const { FACES } = require('./sight')
const { cellKey, keyOf } = require('./terrain')

/** Fewer building blocks than this, hanging together, are loose ones. */
const STRUCTURE_BLOCKS = 8
/** How far above the floor of a block's section a building is looked for. */
const ROOF_HEIGHT = 64

/**
 * @typedef {import('./terrain').Point} Point
 * @typedef {import('./terrain').Terrain} Terrain
 * @typedef {'tree' | 'building' | 'bare'} Verdict
 */

/**
 * A tree stands on one block or on a square of four; logs that stand on more are walls or posts.
 * @param {Terrain} terrain
 * @param {Point[]} logs
 * @returns {Verdict}
 */
function judgeLogs(terrain, logs) {
  const feet = logs.filter(({ x, y, z }) => {
    const below = terrain.at(x, y - 1, z)
    return below.floor && !below.log && !below.foliage && below.name !== 'mangrove_roots'
  })
  const isWide = feet.some((a) => feet.some((b) => a.x - b.x > 1 || a.z - b.z > 1))
  const touched = logs.flatMap(({ x, y, z }) => FACES.map((face) => terrain.at(x + face.x, y + face.y, z + face.z)))
  if (isWide || logs.length === CLUSTER_LIMIT || touched.some((state) => state.built)) return 'building'
  return touched.some((state) => state.foliage) ? 'tree' : 'bare'
}

/** Keeps its verdicts, so it should not outlive a job. */
class Buildings {
  /** @type {Map<number, Verdict>} */
  #logs = new Map()
  /** @type {Map<number, number>} */
  #roofs = new Map()
  /** @type {Map<import('./terrain').Section, boolean>} */
  #natural = new Map()
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
  }

  /** @param {Point} log */
  judgeLog(log) {
    const known = this.#logs.get(keyOf(log))
    if (known) return known
    const logs = connected(log, ALL_AROUND, (cell) => this.#terrain.atPoint(cell).log)
    const verdict = judgeLogs(this.#terrain, [...logs.values()])
    for (const key of logs.keys()) this.#logs.set(key, verdict)
    return verdict
  }

  /**
   * Whether a block is part of a wall, floor, roof or fence.
   * @param {Point} block
   */
  includes(block) {
    if (!this.#isBuilt(block)) return false
    if (this.#terrain.atPoint(block).log) return true
    return connected(block, ALL_AROUND, (cell) => this.#isBuilt(cell), STRUCTURE_BLOCKS).size === STRUCTURE_BLOCKS
  }

  /**
   * Whether part of a building is somewhere above a cell.
   * @param {Point} cell
   */
  covers({ x, y, z }) {
    const floor = y & ~15
    const key = cellKey(x, floor, z)
    let roof = this.#roofs.get(key)
    if (roof === undefined) {
      roof = floor + ROOF_HEIGHT
      while (roof > floor && !this.includes({ x, y: roof, z })) {
        roof = this.#isNatural(x, roof, z) ? Math.max(floor, (roof & ~15) - 1) : roof - 1
      }
      this.#roofs.set(key, roof)
    }
    return roof > y
  }

  /** @type {(x: number, y: number, z: number) => boolean} whether a block's section has nothing to build with */
  #isNatural(x, y, z) {
    const section = this.#terrain.sectionAt(x, y, z)
    if (!section) return true
    const isNatural = this.#natural.get(section) ?? !this.#terrain.mayHold(section, ({ built, log }) => built || log)
    this.#natural.set(section, isNatural)
    return isNatural
  }

  /** @param {Point} block */
  #isBuilt(block) {
    const { built, log } = this.#terrain.at(block.x, block.y, block.z)
    return built || (log && this.judgeLog(block) === 'building')
  }
}

exports.Buildings = Buildings
