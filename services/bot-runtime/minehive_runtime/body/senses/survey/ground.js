// Where the swarm may plant: on wild land under the sky, well away from all that is somebody's.

const { FIELD_EDGE } = require('../../core/constants.json')
const { above, below, isWatered } = require('../../world/plants')
const { Daylight } = require('../../world/terrain/daylight')
const { scan } = require('../../world/terrain/scan')
const { SIDES, cellKey, keyOf } = require('../../world/terrain/terrain')

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dz) => (dx || dz ? [[dx, dz]] : [])))
const EARTH = /^(grass_block|(coarse_)?dirt|podzol)$/
const TREE_HEIGHT = 8

/**
 * @typedef {import('../../world/plants').Plant} Plant
 *
 * @typedef {object} Layout
 * @property {RegExp} soil
 * @property {[x: number, z: number]} spacing of the plants. It goes by the world's grid, so that all bots agree.
 * @property {(terrain: Terrain, soil: Point) => boolean} [suits]
 */

/** @type {Record<string, Layout>} by the plant's `ground` */
const LAYOUTS = {
  // Crops grow at half the speed if rows of their own kind touch.
  farmland: {
    soil: /^(grass_block|dirt|farmland)$/,
    spacing: [1, 2],
    // Whoever steps down onto farmland tramples it, so the foot of a bank is left to walk on.
    suits: (terrain, { x, y, z }) => !SIDES.some(([dx, dz]) => terrain.at(x + dx, y + 1, z + dz).floor),
  },
  soil: { soil: EARTH, spacing: [2, 2] },
  shore: {
    soil: /^(grass_block|(coarse_)?dirt|podzol|(red_)?sand)$/,
    spacing: [1, 1],
    suits: (terrain, { x, y, z }) => SIDES.some(([dx, dz]) => terrain.at(x + dx, y, z + dz).water),
  },
  sand: {
    soil: /^(red_)?sand$/,
    spacing: [3, 3],
    suits: (terrain, { x, y, z }) => SIDES.every(([dx, dz]) => terrain.at(x + dx, y + 1, z + dz).open),
  },
  clearing: {
    soil: EARTH,
    spacing: [4, 4],
    suits: (terrain, { x, y, z }) =>
      Array.from({ length: TREE_HEIGHT }, (_, up) => y + 2 + up).every((height) =>
        [[0, 0], ...AROUND].every(([dx, dz]) => terrain.at(x + dx, height, z + dz).open),
      ),
  },
  soul_sand: { soil: /^soul_sand$/, spacing: [1, 1] },
}

/** Keeps its verdicts, so it serves one survey or one sowing. */
class Ground {
  /** @type {Map<number, boolean>} */
  #allowed = new Map()
  /** @type {Map<number, boolean>} */
  #remote = new Map()
  /** @type {Map<number, boolean>} */
  #watered = new Map()
  #policy
  #terrain
  #layout
  #daylight

  /**
   * @param {Policy} policy
   * @param {Pick<Plant, 'ground'>} plant
   */
  constructor(policy, plant) {
    this.#policy = policy
    this.#terrain = policy.terrain
    this.#layout = LAYOUTS[plant.ground]
    this.#daylight = plant.ground === 'soul_sand' ? null : new Daylight(policy.terrain)
  }

  /**
   * @param {Point} origin whole numbers
   * @param {number} radius
   * @returns {Promise<Point[]>} the bare soil where the layout has a plant, nearest first, whoever's it is
   */
  async places(origin, radius) {
    /** @type {Point[]} */
    const found = []
    /** @param {State} state */
    const wants = ({ name }) => this.#layout.soil.test(name)
    await scan(this.#policy.task, origin, radius, wants, (_state, x, y, z) => {
      if (this.isPlace({ x, y, z }) && this.isBare({ x, y, z })) found.push({ x, y, z })
    })
    /** @param {Point} soil */
    const distance = ({ x, y, z }) => Math.hypot(x - origin.x, y - origin.y, z - origin.z)
    return found.sort((a, b) => distance(a) - distance(b))
  }

  /** @param {Point} soil */
  isPlace({ x, z }) {
    return x % this.#layout.spacing[0] === 0 && z % this.#layout.spacing[1] === 0
  }

  /** @param {Point} soil whether nothing but wild growth stands on it */
  isBare(soil) {
    const { air, plant } = this.#terrain.atPoint(above(soil))
    return air || plant
  }

  /** @param {Point} soil whether it is in the swarm's field, or may become part of one */
  isUsable(soil) {
    const { name } = this.#terrain.atPoint(soil)
    if (name === 'farmland' && !this.#policy.rules.isOurs(soil)) return false
    if (!this.#layout.soil.test(name) || (name !== 'farmland' && !this.isBare(soil))) return false
    return remembered(this.#allowed, keyOf(soil), () => this.#isAllowed(soil))
  }

  /** @param {Point} soil */
  isWatered(soil) {
    return remembered(this.#watered, keyOf(soil), () => isWatered(this.#terrain, soil))
  }

  /**
   * @param {Point} soil
   * @param {(soil: Point) => boolean} isWet
   * @returns {Point[]} the soil around it that makes its crop grow faster once it is tilled
   */
  surroundOf({ x, y, z }, isWet = (soil) => this.isWatered(soil)) {
    return AROUND.map(([dx, dz]) => ({ x: x + dx, y, z: z + dz })).filter((soil) => this.isUsable(soil) && isWet(soil))
  }

  /** @param {Point} soil whether water would stay in a hole there */
  holdsWater(soil) {
    const walls = [below(soil), ...SIDES.map(([dx, dz]) => ({ x: soil.x + dx, y: soil.y, z: soil.z + dz }))]
    const isUntilled = this.#terrain.atPoint(soil).ground
    return isUntilled && walls.every((wall) => this.#terrain.atPoint(wall).ground) && this.isUsable(soil)
  }

  /** @param {Point} soil */
  #isAllowed(soil) {
    const { rules } = this.#policy
    if (!(this.#layout.suits?.(this.#terrain, soil) ?? true) || rules.againstChanging(above(soil))) return false
    if (rules.isOurs(soil)) return !rules.againstChanging(soil)
    const square = { x: (soil.x & ~3) + 2, y: soil.y, z: (soil.z & ~3) + 2 }
    const isRemote = () => this.#policy.buildings.isRemote(square)
    if (!remembered(this.#remote, cellKey(square.x, square.y, square.z), isRemote)) return false
    const isInTheOpen = (this.#daylight?.skyline(soil.x, soil.z) ?? soil.y) <= soil.y + 1
    // So far from all others, a field's edge is that of the swarm's own.
    return isInTheOpen && [null, FIELD_EDGE].includes(this.#policy.againstTaking(soil))
  }
}

/** @type {(verdicts: Map<number, boolean>, key: number, judge: () => boolean) => boolean} */
function remembered(verdicts, key, judge) {
  const verdict = verdicts.get(key) ?? judge()
  verdicts.set(key, verdict)
  return verdict
}

/**
 * How many times as long a crop takes as amid wet farmland, by vanilla's odds of growing on a random tick.
 * @param {number} around how many of the eight blocks around its own are wet farmland
 */
const slownessWith = (around) => (Math.floor(25 / (4 + 0.75 * around)) + 1) / 3

exports.Ground = Ground
exports.slownessWith = slownessWith
