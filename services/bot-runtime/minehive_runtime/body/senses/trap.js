// Whether a bot can get away from where it is, and if not, what would help it.

const { SCAFFOLD } = require('../core/constants.json')
const { Failure } = require('../core/task')
const { hasPickaxe } = require('../hands/tools')
const { Depths } = require('../motion/depth')
const { DIG_SECONDS, Policy } = require('../motion/policy')
const { search } = require('../motion/search')
const { settle } = require('../motion/travel')
const { SIDES } = require('../world/terrain/terrain')

/** A bot that can get this far is not shut in. */
const AWAY_BLOCKS = 16
/** A way out that takes longer is not worth waiting for. */
const REASONABLE_SECONDS = 180
const CELLS = 3000
/** In rock a search soon drowns. A pickaxe does no harm to a bot whose way up it has missed. */
const ROCK_CELLS = 300
/** More than a block of tunnel takes, so that a search heads straight out. */
const SECONDS_PER_BLOCK = 4
/** The hive waits for the answer. */
const THINKING_MS = 6000
const MOST_DIRT = 32
/** The way that the bot then takes may be another. */
const SPARE_DIRT = 3
/** A wooden pickaxe lasts for 59 blocks. */
const WOODEN_DEPTH = 20
const PICKAXES = ['wooden', 'stone', 'iron', 'diamond', 'netherite'].map((tier) => `${tier}_pickaxe`)

/** As if a helper with a good pickaxe did the digging. It also takes wild obsidian, which no walker digs through. */
class HelpersPolicy extends Policy {
  /** @type {Policy['clearingSeconds']} */
  clearingSeconds(state, x, y, z) {
    const isNatural = state.name === 'obsidian' || this.terrain.reluctanceToDig(state, x, y, z) < Infinity
    const mayGo = isNatural && this.isSafeToBreak(x, y, z) && !this.againstTaking({ x, y, z })
    return mayGo ? DIG_SECONDS + (state.template?.hardness ?? 0) / 10 : Infinity
  }
}

/** @param {Stride} stride */
const isReasonable = ({ seconds }) => seconds < REASONABLE_SECONDS

/** @type {(policy: Policy, start: Point) => ReturnType<typeof search>} */
function wayOut(policy, start) {
  /** @param {Point} cell */
  const left = ({ x, z }) => AWAY_BLOCKS - Math.hypot(x - start.x, z - start.z)
  return search(policy, start, {
    isEnd: (cell) => left(cell) <= 0,
    heuristic: (cell) => Math.max(0, left(cell)) * SECONDS_PER_BLOCK,
    allows: isReasonable,
    cells: CELLS,
  })
}

/**
 * Whether a bot without a pickaxe has too much rock between itself and the sky.
 * @type {(policy: Policy, start: Point) => Promise<boolean>}
 */
async function isLostInRock(policy, start) {
  const { bot, terrain } = policy.task
  const depths = new Depths(terrain)
  if (hasPickaxe(bot) || bot.game.dimension !== 'overworld' || !depths.isDeep(start)) return false
  const path = await search(policy, start, {
    isEnd: (cell) => !depths.isDeep(cell),
    heuristic: (cell) => depths.of(cell) * SECONDS_PER_BLOCK,
    allows: isReasonable,
    cells: ROCK_CELLS,
  })
  return !path
}

/** @type {(policy: Policy, start: Point) => string} for a bot that nobody may dig out */
function whyBeyondHelp({ buildings, rules, terrain }, start) {
  if (buildings.holds(start)) return 'there is no way out without breaking a building'
  const rule = rules.againstChanging(start)
  if (rule) return `the place ${rule}`
  const { x, y, z } = start
  const rows = SIDES.map(([dx, dz]) =>
    Array.from({ length: AWAY_BLOCKS }, (_, n) => terrain.at(x + dx * n, y, z + dz * n)),
  )
  const walls = new Set(rows.flatMap((row) => row.find(({ open }) => !open)?.name ?? []))
  return walls.size > 0 ? `no bot can get through the ${[...walls].join(' and ')} around it` : 'there is no way off'
}

/**
 * @param {Task} task
 * @returns {Promise<Reports.Trap | null>}
 */
async function examine(task) {
  const { bot, terrain } = task
  const start = await settle(task)
  const policy = new Policy(task)
  if (!policy.buildings.holds(start) && policy.rules.dig && (await isLostInRock(policy, start))) {
    const depth = new Depths(terrain).of(start)
    const pickaxes = PICKAXES.slice(depth > WOODEN_DEPTH ? 1 : 0)
    return { reason: `it is ${depth} blocks down and has no pickaxe`, pickaxes }
  }
  // A search that drowns has found plenty of room.
  if ((await wayOut(policy, start)) !== null) return null

  const supplied = Object.assign(new Policy(task), { scaffolds: MOST_DIRT, mayBridge: true })
  const laid = (await wayOut(supplied, start))?.filter(({ pile }) => pile === 'dirt').length
  if (laid) return { reason: 'it has nothing to climb or bridge with', lacks: { [SCAFFOLD]: laid + SPARE_DIRT } }

  const blocks = (await wayOut(new HelpersPolicy(task), start))?.flatMap(({ digs }) => digs) ?? []
  const [hardest] = blocks.flatMap((at) => terrain.atPoint(at).template ?? []).sort((a, b) => b.hardness - a.hardness)
  if (!hardest) return { reason: whyBeyondHelp(policy, start) }
  const pickaxes =
    hardest.harvestTools && PICKAXES.filter((name) => hardest.canHarvest(bot.registry.itemsByName[name].id))
  return { reason: `it cannot get through the ${hardest.name} around it`, blocks, pickaxes: pickaxes ?? [] }
}

/** @type {typeof examine} null also if that takes too long to tell */
async function findTrap(task) {
  // In a step of the hive a bot may climb on any rock that it carries.
  const look = Object.assign(task.sibling(), { needed: [] })
  const tooLong = new Failure('timed_out', 'The search took too long.')
  const timer = setTimeout(() => look.stop(tooLong), THINKING_MS)
  try {
    return await task.wait(examine(look))
  } catch (error) {
    if (error === tooLong) return null
    throw error
  } finally {
    clearTimeout(timer)
  }
}

module.exports = { HelpersPolicy, findTrap }
