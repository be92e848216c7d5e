const { shareTime } = require('../../core/time-slices')
const { CLUSTER_LIMIT, clusterAt } = require('../../world/terrain/clusters')
const { findCheapest } = require('../../world/terrain/scan')
const { keyOf } = require('../../world/terrain/terrain')

/** Of each block, enough deposits for every bot to have its own, and more while they are small. */
const LEAST_DEPOSITS = 12
const MOST_DEPOSITS = 32
const PLENTY = 128
/** Enough of a bulk block's surface to cut that many patches from. */
const FINDS_PER_BLOCK = 450
const PATCH_SPACING = 6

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
 * @param {import('../../world/terrain/scan').Find[]} finds cheapest first
 */
async function groupIntoDeposits(task, policy, block, finds) {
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
      !taken.has(keyOf(member)) && !terrain.atPoint(member).unripe && !policy.againstTaking(member)
    const cluster = clusterAt(terrain, position, counts)
    for (const key of cluster.keys()) taken.add(key)
    if (log && policy.buildings.judgeLog(position) !== 'tree') continue
    deposits.push({ block, count: cluster.size, position, cover, corner: cornerOf([...cluster.values()]) })
    total += cluster.size
    if (deposits.length >= (total < PLENTY ? MOST_DEPOSITS : LEAST_DEPOSITS)) break
  }
  return deposits
}

/**
 * The cheapest deposits of each block that the bot may take, at any height.
 * @param {Task} task
 * @param {Policy} policy
 * @param {{names: string[], origin: Point, radius: number}} search
 */
async function findDeposits(task, policy, search) {
  /** @type {(block: Point, cover: number) => number} */
  const surcharge = (block, cover) =>
    task.terrain.atPoint(block).unripe || policy.againstTaking(block, cover) ? Infinity : 0
  const found = await findCheapest(task, { ...search, limit: FINDS_PER_BLOCK, surcharge, anyHeight: true })
  const deposits = []
  for (const [block, finds] of found) deposits.push(...(await groupIntoDeposits(task, policy, block, finds)))
  return deposits
}

module.exports = { findDeposits }
