const { Failure } = require('../task')

const TIERS = ['wooden', 'stone', 'iron', 'diamond']

/** @typedef {import('mineflayer').Bot} Bot */

/**
 * The quickest way to break a block, among those that make it drop if there are any. The hand wins a tie.
 * @param {Bot} bot
 * @param {import('../terrain/terrain').State} state
 * @returns {{name: string | null, ms: number}}
 */
function bestTool(bot, { template }) {
  if (!template) return { name: null, ms: Infinity }
  const ways = [null, ...bot.inventory.items()].map((item) => ({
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

module.exports = { bestTool, harvestObstacle }
