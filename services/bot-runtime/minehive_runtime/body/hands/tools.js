const { Failure } = require('../task')

const TIERS = ['wooden', 'stone', 'iron', 'diamond']
const DEAR = /^(iron|diamond|netherite)_pickaxe$/
const LAST_USES = 24

/** @typedef {import('mineflayer').Bot} Bot */

/**
 * Whether a pickaxe should be saved for ore: a dear one while there is one of stone, and one of stone that is nearly
 * used up while there is one of wood but no better.
 * @param {string} name
 * @param {import('prismarine-item').Item[]} items
 */
function isTooGood(name, items) {
  /** @param {string} tool */
  const usesOf = (tool) =>
    items.reduce((uses, item) => uses + (item.name === tool ? item.maxDurability - item.durabilityUsed : 0), 0)
  if (DEAR.test(name)) return usesOf('stone_pickaxe') > 0
  if (name !== 'stone_pickaxe' || items.some((item) => DEAR.test(item.name))) return false
  return usesOf(name) <= LAST_USES && usesOf('wooden_pickaxe') > 0
}

/** @param {Bot} bot */
const hasPickaxe = (bot) => bot.inventory.items().some(({ name }) => name.endsWith('_pickaxe'))

/**
 * The quickest way to break a block, among those that make it drop if there are any. The hand wins a tie.
 * @param {Bot} bot
 * @param {import('../terrain/terrain').State} state
 * @param {boolean} thrifty for a block that is merely in the way
 * @returns {{name: string | null, ms: number}}
 */
function bestTool(bot, { template }, thrifty = false) {
  if (!template) return { name: null, ms: Infinity }
  const items = bot.inventory.items()
  const ways = [null, ...items.filter((item) => !thrifty || !isTooGood(item.name, items))].map((item) => ({
    name: item?.name ?? null,
    harvests: Boolean(template.canHarvest(item?.type ?? null)),
    ms: template.digTime(item?.type ?? null, false, false, false),
  }))
  return ways.sort((a, b) => Number(b.harvests) - Number(a.harvests) || a.ms - b.ms)[0]
}

/**
 * @param {Bot} bot
 * @param {string} name a block
 * @returns {Failure | null} why the bot cannot get the block's drop with what it carries
 */
function harvestObstacle(bot, name) {
  const block = bot.registry.blocksByName[name]
  if (!block) return new Failure('unknown', `There is no block called ${name}.`)
  if (!block.diggable) return new Failure('unbreakable', `No tool breaks ${name}.`)
  const { harvestTools } = block
  if (!harvestTools || bot.inventory.items().some((item) => harvestTools[item.type])) return null
  const tools = Object.keys(harvestTools).map((id) => bot.registry.items[Number(id)].name)
  const [simplest] = [...TIERS.flatMap((tier) => tools.filter((tool) => tool.startsWith(tier))), ...tools]
  return new Failure('needs_tool', `Digging ${name} needs a ${simplest} or better.`)
}

module.exports = { bestTool, harvestObstacle, hasPickaxe }
