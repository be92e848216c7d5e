const { contentOf } = require('../hands/drops')
const { countItems, roomFor, surplus } = require('../hands/inventory')
const { harvestObstacle } = require('../hands/tools')
const { Failure } = require('../task')
const { amounts } = require('../words')
const { fetchDrops } = require('./fetching')
const { mine } = require('./mining')
const { Quarry } = require('./quarry')

/** @typedef {import('../hands/drops').Entity} Entity */

/**
 * @param {import('mineflayer').Bot} bot
 * @param {string[]} blocks
 * @returns {string[]} those that the bot's tools can harvest; throws if there are none
 */
function harvestable(bot, blocks) {
  const names = blocks.filter((name) => !harvestObstacle(bot, name))
  if (names.length === 0) throw harvestObstacle(bot, blocks[0])
  return names
}

/**
 * Digs until the inventory has gained `count` of `item`; without an item, until `count` blocks are broken.
 * @param {import('../task').Task} task
 * @param {{blocks: string[], count: number, item?: string, near?: import('../terrain/terrain').Point}} args
 */
async function collect(task, { blocks, count, item, near }) {
  const { bot, body } = task
  let before = countItems(bot)
  let broken = 0
  const gained = () => surplus(countItems(bot), before)
  task.progress = () => ({ broken, gained: gained() })
  task.keep = new Set(item ? [item] : blocks)
  before = await body.windows.confirm(task)

  const quarry = new Quarry(task, near)
  /** @type {Entity[]} */
  let drops = []
  const secured = () => (item ? (gained()[item] ?? 0) : broken)
  const onTheGround = () => (item ? drops.reduce((sum, drop) => sum + (contentOf(drop)?.count ?? 0), 0) : 0)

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
      await fetchDrops(task, drops.splice(0))
      await body.windows.confirm(task)
      continue
    }
    if (item && roomFor(bot, item) === 0) throw new Failure('inventory_full', `There is no room for ${item}.`)
    block ??= await quarry.walkToNext(harvestable(bot, blocks))
    // The way there may have yielded the item, or worn out the tool.
    if (secured() >= count || harvestObstacle(bot, task.terrain.atPoint(block).name)) continue
    const fallen = await mine(task, block)
    quarry.record(fallen !== null)
    if (!fallen) continue
    broken++
    drops.push(...fallen.filter((drop) => !item || (contentOf(drop)?.name ?? item) === item))
  }
  await body.windows.confirm(task)
  return `Broke ${broken} ${broken === 1 ? 'block' : 'blocks'} and gained ${amounts(gained())}.`
}

module.exports = { collect }
