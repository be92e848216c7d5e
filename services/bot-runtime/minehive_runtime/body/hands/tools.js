const { enchantmentLevel, isEnchanted } = require('../client/mends/enchantments')
const { Failure } = require('../core/task')
const { SLOTS, ownStacks } = require('../world/items/inventory')
const { canYield, keepsWhole } = require('../world/items/loot')

const TIERS = ['wooden', 'stone', 'iron', 'diamond']
const DEAR = /^(iron|diamond|netherite)_pickaxe$/
const LAST_USES = 24
/** An enchanted tool is not dug with to its end, so that it can still be mended. A sword loses two uses to a block. */
const SPARED_USES = 2

/** @param {Item} item */
const isSpent = (item) =>
  item.durabilityUsed > 0 && item.maxDurability - item.durabilityUsed <= SPARED_USES && isEnchanted(item)

/** @param {Bot} bot */
const usableStacks = (bot) => ownStacks(bot).filter((item) => !isSpent(item))

/**
 * Whether a pickaxe should be saved for ore: a dear one while there is one of stone, and one of stone that is nearly
 * used up while there is one of wood but no better.
 * @param {string} name
 * @param {Item[]} items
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
const pickaxesOf = (bot) => usableStacks(bot).filter(({ name }) => name.endsWith('_pickaxe'))

/** @param {Bot} bot */
const hasPickaxe = (bot) => pickaxesOf(bot).length > 0

/** @param {Bot} bot */
const pickaxeUses = (bot) => pickaxesOf(bot).reduce((uses, item) => uses + item.maxDurability - item.durabilityUsed, 0)

/**
 * How long a block takes to break, with the tool's and the helmet's enchantments and the bot's effects.
 * @param {Bot} bot
 * @param {import('prismarine-block').Block} block
 * @param {Item | null} tool
 * @param {{creative?: boolean, submerged?: boolean, airborne?: boolean}} stance
 */
function digMs(bot, block, tool, { creative = false, submerged = false, airborne = false } = {}) {
  const enchantments = [
    { name: 'efficiency', lvl: enchantmentLevel(bot, tool, 'efficiency') },
    {
      name: 'aqua_affinity',
      lvl: submerged ? enchantmentLevel(bot, bot.inventory.slots[SLOTS.head], 'aqua_affinity') : 0,
    },
  ]
  return block.digTime(tool?.type ?? null, creative, submerged, airborne, enchantments, bot.entity.effects)
}

/**
 * The quickest way to break a block, among those that make it drop what is wanted if there are any. The hand wins a tie.
 * @param {Bot} bot
 * @param {State} state
 * @param {boolean} thrifty for a block that is merely in the way
 * @param {string} [wanted] the item that it should drop
 * @returns {{tool: Item | null, ms: number}}
 */
function bestTool(bot, { name, template }, thrifty = false, wanted = undefined) {
  if (!template) return { tool: null, ms: Infinity }
  const items = usableStacks(bot)
  /** @param {Item | null} tool */
  const worth = (tool) => {
    if (!template.canHarvest(tool?.type ?? null)) return 0
    if (wanted) return canYield(bot, name, tool, wanted) ? 2 : 1
    // Rock in the way should fall as rubble, which the bot climbs on.
    return thrifty && template.harvestTools && keepsWhole(bot, name, tool) ? 1 : 2
  }
  // Of equal tools, the one that is nearest to hand comes first.
  const nearestFirst = [
    ...items.filter((item) => item === bot.heldItem),
    ...items.filter(({ slot }) => slot >= SLOTS.hotbar),
    ...items,
  ]
  const tools = [...new Set(nearestFirst)].filter((item) => item && (!thrifty || !isTooGood(item.name, items)))
  const ways = [null, ...tools].map((tool) => ({ tool, worth: worth(tool), ms: digMs(bot, template, tool) }))
  return ways.sort((a, b) => b.worth - a.worth || a.ms - b.ms)[0]
}

/**
 * @param {Bot} bot
 * @param {string} name a block
 * @param {Item[]} tools those that are strong enough for it
 * @param {string} item
 * @returns {Failure | null} why none of them makes it drop the item
 */
function yieldObstacle(bot, name, tools, item) {
  const byHand = bot.registry.blocksByName[name].harvestTools ? [] : [null]
  if ([...byHand, ...tools].some((tool) => canYield(bot, name, tool, item))) return null
  if (item === name)
    return new Failure('needs_tool', `Only Silk Touch, or shears on a plant, make ${name} drop as itself.`)
  const [{ name: tool }] = tools
  const cause = tool === 'shears' ? 'Shears keep' : `The ${tool} has Silk Touch, which keeps`
  return new Failure('needs_tool', `${cause} ${name} whole. For ${item} the bot needs another tool.`)
}

/**
 * @param {Bot} bot
 * @param {string} name a block
 * @param {string} [item] the drop that is wanted; else any will do
 * @returns {Failure | null} why the bot cannot get the block's drop with what it carries
 */
function harvestObstacle(bot, name, item) {
  const block = bot.registry.blocksByName[name]
  if (!block) return new Failure('unknown', `There is no block called ${name}.`)
  if (!block.diggable) return new Failure('unbreakable', `No tool breaks ${name}.`)
  const { harvestTools } = block
  const strongEnough = usableStacks(bot).filter(({ type }) => !harvestTools || harvestTools[type])
  if (!harvestTools || strongEnough.length > 0) return item ? yieldObstacle(bot, name, strongEnough, item) : null
  const spent = ownStacks(bot).find(({ type }) => harvestTools[type])
  if (spent) return new Failure('needs_tool', `The enchanted ${spent.name} is about to break. !repairItem mends it.`)
  const tools = Object.keys(harvestTools).map((id) => bot.registry.items[Number(id)].name)
  const [simplest] = [...TIERS.flatMap((tier) => tools.filter((tool) => tool.startsWith(tier))), ...tools]
  return new Failure('needs_tool', `Digging ${name} needs a ${simplest} or better.`)
}

module.exports = { SPARED_USES, isSpent, bestTool, digMs, harvestObstacle, hasPickaxe, pickaxeUses }
