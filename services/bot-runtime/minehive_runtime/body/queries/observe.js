const { countItems } = require('../hands/inventory')
const { positionOf } = require('../link/senses')
const { Policy } = require('../movement/policy')
const { CLUSTER_LIMIT, clusterAt } = require('../terrain/clusters')
const { findCheapest, findNearest } = require('../terrain/scan')
const { keyOf } = require('../terrain/terrain')
const { shareTime } = require('../turns')

const DEPOSITS_PER_BLOCK = 12
/** Enough of a bulk block's surface to cut that many patches from. */
const FINDS_PER_BLOCK = 1000
const PATCH_SPACING = 6
const TABLE_LIMIT = 16

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {{block: string, count: number, position: Point, cover: number}} Deposit
 */

/**
 * @param {Task} task
 * @param {Policy} policy
 * @param {string} block
 * @param {import('../terrain/scan').Find[]} finds cheapest first
 * @returns {Promise<Deposit[]>}
 */
async function groupIntoDeposits(task, policy, block, finds) {
  const { terrain } = task
  /** @type {Deposit[]} */
  const deposits = []
  /** @type {Set<number>} */
  const taken = new Set()
  for (const { x, y, z, cover } of finds) {
    const position = { x, y, z }
    /** @param {Deposit} other */
    const isSamePatch = (other) =>
      other.count === CLUSTER_LIMIT && Math.hypot(other.position.x - x, other.position.z - z) < PATCH_SPACING
    if (taken.has(keyOf(position)) || deposits.some(isSamePatch)) continue
    await shareTime(task)
    const { name, log } = terrain.atPoint(position)
    if (name !== block) continue
    const cluster = clusterAt(terrain, position, (member) => !taken.has(keyOf(member)) && !policy.againstTaking(member))
    for (const key of cluster.keys()) taken.add(key)
    if (log && policy.buildings.judgeLog(position) !== 'tree') continue
    if (deposits.push({ block, count: cluster.size, position, cover }) === DEPOSITS_PER_BLOCK) break
  }
  return deposits
}

/**
 * What a plan is made from: the inventory, the cheapest deposits of each block, and the crafting tables.
 * @param {Task} task
 * @param {{blocks: string[], radius: number}} args
 */
async function observe(task, { blocks, radius }) {
  const { bot, body } = task
  const reach = Math.ceil(radius)
  const origin = bot.entity.position.floored()
  const policy = new Policy(task)
  /** @type {(block: Point, cover: number) => number} */
  const surcharge = (block, cover) => (policy.againstTaking(block, cover) ? Infinity : 0)
  const found = await findCheapest(task, { names: blocks, origin, radius: reach, limit: FINDS_PER_BLOCK, surcharge })
  /** @type {Deposit[]} */
  const deposits = []
  for (const [block, finds] of found) deposits.push(...(await groupIntoDeposits(task, policy, block, finds)))
  const tables = await findNearest(task, {
    wants: ({ name }) => name === 'crafting_table',
    radius,
    limit: TABLE_LIMIT,
    accepts: (table) => policy.mayUse(table),
  })
  const inventory = body.busy ? countItems(bot) : await body.windows.confirm(task)
  task.progress = () => ({ position: positionOf(bot), inventory, deposits, tables })
  return `Saw ${deposits.length} deposits and ${tables.length} crafting tables.`
}

module.exports = { observe }
