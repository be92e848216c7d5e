const { shareTime } = require('../../core/time-slices')
const { isRoot } = require('../../world/plants')
const { CLUSTER_LIMIT, clusterAt } = require('../../world/terrain/clusters')
const { findCheapest, findNearest } = require('../../world/terrain/scan')
const { keyOf } = require('../../world/terrain/terrain')
const { LIES_ON_BEDS, againstWetDig, airMeter } = require('../wet-blocks')
const { SOURCES, findSources } = require('./sources')

/** Of each block, enough deposits for every bot to have its own, and more while they are small. */
const LEAST_DEPOSITS = 12
const MOST_DEPOSITS = 32
const PLENTY = 128
/** Enough of a bulk block's surface to cut that many patches from. */
const FINDS_PER_BLOCK = 450
/** A search for more kinds than this looks at fewer of each. */
const MANY_KINDS = 48
const PATCH_SPACING = 6
const WET_FINDS = 64
/** Digging is slow under water, and drops drift off. */
const DIVE_SECONDS = 3

/** @type {(policy: Policy, block: Point) => boolean} */
const isGrowing = ({ terrain, rules }, block) =>
  terrain.atPoint(block).unripe || (isRoot(terrain, block) && rules.isOurs(block))

/**
 * A whole cluster is known by its first block, a patch of something larger by the square that it starts in.
 * @param {Point[]} blocks
 */
function cornerOf(blocks) {
  const [{ x, y, z }] = blocks
  if (blocks.length === CLUSTER_LIMIT) return { x: x & ~3, y: y & ~3, z: z & ~3 }
  return blocks.reduce((a, b) => ((a.y - b.y || a.x - b.x || a.z - b.z) < 0 ? a : b))
}

/**
 * @param {Task} task
 * @param {Policy} policy
 * @param {string} block
 * @param {(Point & {cover: number})[]} finds cheapest first
 * @param {(block: Point) => boolean} isAtHand
 */
async function groupIntoDeposits(task, policy, block, finds, isAtHand = () => true) {
  const { terrain } = task
  /** @type {Reports.Deposit[]} */
  const deposits = []
  /** @type {Set<number>} */
  const taken = new Set()
  let total = 0
  for (const { x, y, z, cover } of finds) {
    const position = { x, y, z }
    /** @param {Reports.Deposit} other */
    const isSamePatch = (other) =>
      other.count === CLUSTER_LIMIT && Math.hypot(other.position.x - x, other.position.z - z) < PATCH_SPACING
    if (taken.has(keyOf(position)) || deposits.some(isSamePatch)) continue
    await shareTime(task)
    const { name, log } = terrain.atPoint(position)
    if (name !== block) continue
    /** @param {Point} member */
    const counts = (member) =>
      !taken.has(keyOf(member)) && !isGrowing(policy, member) && isAtHand(member) && !policy.againstTaking(member)
    const cluster = clusterAt(terrain, position, counts)
    for (const key of cluster.keys()) taken.add(key)
    if (log && policy.buildings.judgeLog(position) !== 'tree') continue
    const blocks = [...cluster.values()]
    const roots = blocks.filter((each) => isRoot(terrain, each)).length
    const wet = LIES_ON_BEDS.test(block) ? blocks.filter(({ x, y, z }) => terrain.holdsBackLiquid(x, y, z)).length : 0
    // Each block that is dug beside water lets that in to the next.
    const seconds = Math.round(DIVE_SECONDS * Math.min(1, (2 * wet) / blocks.length) * 10) / 10
    const diving = seconds > 0 ? { dive_seconds: seconds } : {}
    deposits.push({ block, count: cluster.size, position, cover, corner: cornerOf(blocks), roots, ...diving })
    total += cluster.size
    if (deposits.length >= (total < PLENTY ? MOST_DEPOSITS : LEAST_DEPOSITS)) break
  }
  return deposits
}

/**
 * Those that a bot can wade or dive for. Of a bed, only the top layer is counted.
 * @param {Task} task
 * @param {Policy} policy
 * @param {string} block
 * @param {number} radius
 */
async function findWetDeposits(task, policy, block, radius) {
  const { bot, terrain } = task
  const airFor = airMeter(bot)
  /** @param {Point} at */
  const isAtHand = (at) => terrain.holdsBackLiquid(at.x, at.y, at.z) && !againstWetDig(terrain, at, airFor)
  /** @param {Point} at */
  const accepts = (at) => isAtHand(at) && !policy.againstTaking(at)
  const found = await findNearest(task, { wants: ({ name }) => name === block, accepts, radius, limit: WET_FINDS })
  const finds = found.map((at) => ({ ...at, cover: 0 }))
  return groupIntoDeposits(task, policy, block, finds, isAtHand)
}

/**
 * The cheapest deposits of each block that the bot may take, at any height.
 * @param {Task} task
 * @param {Policy} policy
 * @param {{names: string[], origin: Point, radius: number}} search
 */
async function findDeposits(task, policy, search) {
  /** @type {(block: Point, cover: number) => number} */
  const surcharge = (block, cover) => (isGrowing(policy, block) || policy.againstTaking(block, cover) ? Infinity : 0)
  const names = search.names.filter((name) => !(name in SOURCES))
  const limit = Math.ceil(FINDS_PER_BLOCK * Math.min(1, MANY_KINDS / names.length))
  const found = await findCheapest(task, { ...search, names, limit, surcharge, anyHeight: true })
  const deposits = await findSources(task, policy, search)
  for (const [block, finds] of found) {
    const dry = await groupIntoDeposits(task, policy, block, finds)
    const exposed = dry.reduce((total, { count, cover }) => total + (cover === 0 ? count : 0), 0)
    const isScarce = LIES_ON_BEDS.test(block) ? exposed < PLENTY : dry.length === 0 && !block.endsWith('_ore')
    deposits.push(...dry, ...(isScarce ? await findWetDeposits(task, policy, block, search.radius) : []))
  }
  return deposits
}

module.exports = { findDeposits }
