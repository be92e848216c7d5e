// Blocks that give something without being dug from dry land, such as water and bee nests, and which of them are free.

const { shareTime } = require('../../core/time-slices')
const { depthAt } = require('../../world/breath')
const { connected } = require('../../world/terrain/clusters')
const { scan } = require('../../world/terrain/scan')
const { FACES } = require('../../world/terrain/sight')
const { SIDES, cellKey } = require('../../world/terrain/terrain')

/** Less lava than this was poured by somebody. No more than the second number is traced. */
const POOL = { least: 12, traced: 48 }
const SMOKE_RISES = 5
const WADING_DEPTH = 3
const PATCHES = 12
/** A block of height counts for so many across, which keeps the water of caves out of the list while there are lakes. */
const STEEPNESS = 4
const NEAR_HOME = 'is beside what somebody has built'

/**
 * @typedef {object} Source
 * @property {(terrain: Terrain, block: Point) => boolean} isReady a quick look
 * @property {(policy: Policy, block: Point) => string | null} against why it is left alone, as words that follow "it"
 * @property {number} [uses] how often one block can be drawn on, if more than once
 */

/** @type {(state: State, liquid: string) => boolean} whether it is a whole block of that, and does not merely flow */
const isStill = ({ name, text }, liquid) => name === liquid && text.endsWith('[level=0]')

/** @type {(terrain: Terrain, block: Point) => boolean} whether a bot can stand on a bank beside it, under open air */
const isByBank = (terrain, { x, y, z }) =>
  terrain.at(x, y + 1, z).air &&
  SIDES.some(([dx, dz]) => terrain.canStand(x + dx, y + 1, z + dz) || terrain.canStand(x + dx, y + 2, z + dz))

/** @type {(terrain: Terrain, block: Point) => boolean} whether the water around it fills its place again */
function refills(terrain, { x, y, z }) {
  const below = terrain.at(x, y - 1, z)
  const springs = SIDES.filter(([dx, dz]) => isStill(terrain.at(x + dx, y, z + dz), 'water'))
  return springs.length >= 2 && (below.opaque || isStill(below, 'water'))
}

/** @type {Source['against']} */
const againstWild = (policy, block) =>
  policy.againstTaking(block) ?? (policy.buildings.isNearHome(block) ? NEAR_HOME : null)

/** @type {Source['against']} also for the obsidian that has formed on it */
function againstLava(policy, block) {
  const { terrain } = policy
  const pool = [
    ...connected(block, FACES, (cell) => /^(lava|obsidian)$/.test(terrain.atPoint(cell).name), POOL.traced).values(),
  ]
  const banks = pool.flatMap(({ x, y, z }) => FACES.map((face) => terrain.atPoint(face.offset(x, y, z))))
  // Water that has run into lava leaves cobblestone.
  if (banks.some(({ built, name }) => built && name !== 'cobblestone')) return NEAR_HOME
  const whole = pool.map((cell) => terrain.atPoint(cell)).filter((state) => !state.lava || isStill(state, 'lava'))
  return whole.length < POOL.least ? 'is in no natural pool' : againstWild(policy, block)
}

/** @type {(terrain: Terrain, nest: Point) => Point | undefined} the ground-level cell from which smoke rises to it */
function hearthUnder(terrain, { x, y, z }) {
  for (let level = y - 1; level >= y - SMOKE_RISES; level--) {
    const { air, plant } = terrain.at(x, level, z)
    if (!air && !plant) return undefined
    if (terrain.at(x, level - 1, z).ground && terrain.at(x, level - 1, z).floor) return { x, y: level, z }
  }
  return undefined
}

/** @type {Source['against']} */
function againstNest(policy, nest) {
  const { terrain, buildings } = policy
  const logs = FACES.map((face) => face.offset(nest.x, nest.y, nest.z)).filter((cell) => terrain.atPoint(cell).log)
  if (!logs.some((log) => buildings.judgeLog(log) === 'tree')) return 'hangs on no wild tree'
  const hearth = hearthUnder(terrain, nest)
  if (!hearth || !policy.mayLeaveBlockIn(hearth)) return 'has no place for a campfire beneath it'
  return againstWild(policy, nest) ?? policy.rules.againstBreaking('campfire', hearth)
}

/** @type {Record<string, Source>} */
const SOURCES = {
  water: {
    isReady: (terrain, block) => isStill(terrain.atPoint(block), 'water') && isByBank(terrain, block),
    against: (policy, block) =>
      refills(policy.terrain, block) ? policy.againstTaking(block) : 'would not fill up again',
  },
  lava: {
    isReady: (terrain, block) => isStill(terrain.atPoint(block), 'lava') && isByBank(terrain, block),
    against: againstLava,
  },
  powder_snow: { isReady: isByBank, against: againstWild },
  bee_nest: {
    isReady: (terrain, block) => terrain.atPoint(block).text.includes('honey_level=5'),
    against: againstNest,
  },
  // Only a fortress has spawners on nether bricks, and all of those are of blazes.
  spawner: {
    isReady: (terrain, { x, y, z }) => terrain.at(x, y - 1, z).name === 'nether_bricks' && terrain.isInNether(x, y, z),
    against: ({ rules }, block) => rules.againstChanging(block),
    uses: 256,
  },
  seagrass: { isReady: (terrain, block) => depthAt(terrain, block) <= WADING_DEPTH, against: againstWild },
}

/**
 * The nearest patches of each source that the bot may draw on.
 * @param {Task} task
 * @param {Policy} policy
 * @param {{names: string[], origin: Point, radius: number}} search
 * @returns {Promise<Reports.Deposit[]>}
 */
async function findSources(task, policy, { names, origin, radius }) {
  const { terrain } = task
  /** @type {(block: Point) => number} */
  const distance = ({ x, y, z }) => Math.hypot(x - origin.x, STEEPNESS * (y - origin.y), z - origin.z)
  const deposits = []
  for (const block of names.filter((name) => name in SOURCES)) {
    const { isReady, against, uses = 1 } = SOURCES[block]
    /** @type {Map<number, Point[]>} by the cube of eight that they lie in */
    const cubes = new Map()
    /** @type {Parameters<typeof scan>[4]} */
    const visit = (_state, x, y, z) => {
      const key = cellKey(x >> 3, y >> 3, z >> 3)
      if (isReady(terrain, { x, y, z })) (cubes.get(key) ?? cubes.set(key, []).get(key))?.push({ x, y, z })
    }
    await scan(task, origin, radius, ({ name }) => name === block, visit, true)
    let patches = 0
    for (const cube of [...cubes.values()].sort((a, b) => distance(a[0]) - distance(b[0]))) {
      await shareTime(task)
      const free = cube.filter((cell) => !against(policy, cell))
      if (free.length > 0)
        deposits.push({ block, count: free.length * uses, position: free[0], cover: 0, corner: free[0] })
      if (free.length > 0 && ++patches === PATCHES) break
    }
  }
  return deposits
}

module.exports = { SOURCES, againstLava, againstWild, findSources, hearthUnder, isStill, refills }
