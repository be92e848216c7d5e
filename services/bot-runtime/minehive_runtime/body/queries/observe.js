const { countItems } = require('../hands/inventory')
const { positionOf } = require('../link/senses')
const { CLUSTER_LIMIT, clusterAt, judgeLogs } = require('../terrain/clusters')
const { findAll, findCheapest } = require('../terrain/scan')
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
 * @param {string} block
 * @param {import('../terrain/scan').Find[]} finds cheapest first
 * @returns {Promise<Deposit[]>}
 */
async function groupIntoDeposits(task, block, finds) {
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
    const cluster = clusterAt(terrain, position, taken)
    for (const key of cluster.keys()) taken.add(key)
    if (log && judgeLogs(terrain, cluster.values()) !== 'tree') continue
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
  const found = await findCheapest(task, { names: blocks, origin, radius: reach, limit: FINDS_PER_BLOCK })
  /** @type {Deposit[]} */
  const deposits = []
  for (const [block, finds] of found) deposits.push(...(await groupIntoDeposits(task, block, finds)))
  const tables = (await findAll(task, 'crafting_table', reach)).slice(0, TABLE_LIMIT)
  const inventory = body.busy ? countItems(bot) : await body.windows.confirm(task)
  task.progress = () => ({ position: positionOf(bot), inventory, deposits, tables })
  return `Saw ${deposits.length} deposits and ${tables.length} crafting tables.`
}

module.exports = { observe }
