const { contentOf } = require('../hands/drops')
const { countItems, roomFor, surplus } = require('../hands/inventory')
const { harvestObstacle } = require('../hands/tools')
const { memoryOf } = require('../movement/memory')
const { SCAFFOLD } = require('../movement/policy')
const { Failure } = require('../task')
const { amounts } = require('../words')
const { fetchDrops } = require('./fetching')
const { dropsAround, mine } = require('./mining')
const { Quarry } = require('./quarry')
const { report } = require('./resuming')

/**
 * @typedef {import('../hands/drops').Entity} Entity
 * @typedef {import('../hands/inventory').Items} Items
 *
 * @typedef {object} Job
 * @property {string[]} blocks
 * @property {number} count
 * @property {string} [item]
 * @property {import('../terrain/terrain').Point | null} [near]
 * @property {Items} [since] the inventory at an interruption
 * @property {number[]} [lying] ids of the drops that were still to be fetched then
 * @property {{block: import('../terrain/terrain').Point, counted: boolean} | null} [digging] the dig under way then
 */

/**
 * @param {import('mineflayer').Bot} bot
 * @param {string[]} blocks
 * @param {Items} before the inventory at the start
 * @returns {string[]} those that the bot's tools can harvest; throws if there are none
 */
function harvestable(bot, blocks, before) {
  const names = blocks.filter((name) => !harvestObstacle(bot, name))
  const obstacle = harvestObstacle(bot, blocks[0])
  if (names.length > 0 || !obstacle) return names
  const tool = Object.keys(surplus(before, countItems(bot))).find(
    (name) => bot.registry.itemsByName[name].maxDurability,
  )
  throw tool ? new Failure(obstacle.code, `The ${tool} broke. ${obstacle.message}`) : obstacle
}

/**
 * @param {import('mineflayer').Bot} bot
 * @param {string} block
 * @returns {string[]} the items that it is sure to drop
 */
function dropsOf({ registry }, block) {
  return (registry.blocksByName[block]?.drops ?? []).flatMap((id) => registry.items[Number(id)]?.name ?? [])
}

/**
 * Digs until the inventory has gained `count` of `item`; without an item, until `count` blocks are broken.
 * @param {import('../task').Task} task
 * @param {Job} job
 */
async function collect(task, { blocks, count, item, near, since, lying = [], digging = null }) {
  const { bot, body } = task
  const now = await body.windows.confirm(task)
  const before = since ?? now
  let broken = 0
  const gained = () => surplus(countItems(bot), before)
  const wanted = item ? [item] : blocks.flatMap((block) => dropsOf(bot, block))
  task.keep = new Set(wanted)

  const quarry = new Quarry(task, near)
  /** @type {Entity[]} */
  let drops = lying.flatMap((id) => bot.entities[id] ?? [])
  const secured = () => (item ? (gained()[item] ?? 0) : broken)
  const onTheGround = () => (item ? drops.reduce((sum, drop) => sum + (contentOf(drop)?.count ?? 0), 0) : 0)
  const summary = () => `Broke ${broken} ${broken === 1 ? 'block' : 'blocks'} and gained ${amounts(gained())}.`
  report(
    task,
    () => ({ broken, gained: gained() }),
    () => ({
      count: count - secured(),
      since: countItems(bot),
      lying: drops.map(({ id }) => id),
      digging,
      near: broken > 0 ? null : near,
    }),
  )

  /** @param {Entity} drop */
  const isWanted = (drop) => !drops.includes(drop) && (!item || (contentOf(drop)?.name ?? item) === item)

  try {
    if (digging && !blocks.includes(task.terrain.atPoint(digging.block).name)) {
      if (!digging.counted) broken++
      digging.counted = true
      drops.push(...(await dropsAround(task, digging.block)).filter(isWanted))
    }
    digging = null
    while (secured() < count || (!item && drops.length > 0)) {
      if (drops.some((drop) => !drop.isValid)) {
        // A drop vanishes a moment before the inventory shows it, if it was this bot that took it.
        drops = drops.filter((drop) => drop.isValid)
        await body.windows.confirm(task)
        continue
      }
      const usable = blocks.filter((name) => !harvestObstacle(bot, name))
      let block = secured() + onTheGround() < count ? await quarry.atHand(usable) : undefined
      if (!block && drops.length > 0) {
        await fetchDrops(task, drops)
        drops = []
        await body.windows.confirm(task)
        continue
      }
      if (wanted.length > 0 && wanted.every((name) => roomFor(bot, name) === 0)) {
        throw new Failure('inventory_full', `There is no room for ${wanted[0]}.`)
      }
      block ??= await quarry.walkToNext(harvestable(bot, blocks, before))
      // The way there may have yielded the item, or worn out the tool.
      if (secured() >= count || harvestObstacle(bot, task.terrain.atPoint(block).name)) continue
      const dig = { block, counted: false }
      digging = dig
      const fallen = await mine(task, block, () => {
        dig.counted = true
        broken++
      })
      digging = null
      quarry.record(fallen !== null)
      if (!fallen) continue
      drops.push(...fallen.filter(isWanted))
    }
    await body.windows.confirm(task)
    return summary()
  } catch (error) {
    if (!(error instanceof Failure) || broken === 0) throw error
    throw new Failure(error.code, `${summary()} ${error.message}`, error.status)
  } finally {
    if (task.keep.has(SCAFFOLD)) memoryOf(body).keptDirt += gained()[SCAFFOLD] ?? 0
  }
}

module.exports = { collect }
