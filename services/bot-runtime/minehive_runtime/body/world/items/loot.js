// What a bot may expect a block to drop.

const { enchantmentLevel } = require('../../client/mends/enchantments')

const SHORN =
  /_leaves$|^(cobweb|(short_|tall_)?grass|(large_)?fern|dead_bush|vine|seagrass|glow_lichen|hanging_roots|small_dripleaf|nether_sprouts|pale_hanging_moss|bush|(short|tall)_dry_grass)$/
/** The game data holds one random sample of each block's drops, so it cannot tell that these often drop nothing. */
const BY_LUCK =
  /_leaves$|_vines(_plant)?$|_mushroom_block$|(melon|pumpkin)_stem$|^((short_|tall_)?grass|(large_)?fern|dead_bush|chorus_plant|sweet_berry_bush)$/

/**
 * @param {Bot} bot
 * @param {string} block
 * @returns {string[]} the items that it usually drops
 */
function dropsOf({ registry }, block) {
  return (registry.blocksByName[block]?.drops ?? []).flatMap((id) => registry.items[Number(id)]?.name ?? [])
}

/**
 * Whether a block drops something every time, where it stood. Of a door, bed or tall flower the other half may.
 * @param {Bot} bot
 * @param {string} block
 */
function alwaysDrops(bot, block) {
  const hasHalves = /_door$|_bed$|^(sunflower|lilac|rose_bush|peony|pitcher_(plant|crop))$/.test(block)
  return !hasHalves && !BY_LUCK.test(block) && dropsOf(bot, block).some((item) => item !== 'air')
}

/** @type {(bot: Bot, block: string) => boolean} whether Silk Touch makes a difference to it */
const isSilken = ({ registry }, block) =>
  /_leaves$|^(cobweb|snow)$/.test(block) || Boolean(registry.blockLoot[block]?.drops.some((drop) => drop.silkTouch))

/**
 * Whether a block that is broken with this tool drops as itself, instead of what it usually drops.
 * @param {Bot} bot
 * @param {string} block
 * @param {Item | null} tool
 */
function keepsWhole(bot, block, tool) {
  if (tool?.name === 'shears' && SHORN.test(block)) return true
  return enchantmentLevel(bot, tool, 'silk_touch') > 0 && isSilken(bot, block)
}

/**
 * Whether the tool, given that it is strong enough, can make the block drop that item.
 * @param {Bot} bot
 * @param {string} block
 * @param {Item | null} tool
 * @param {string} item
 */
function canYield(bot, block, tool, item) {
  if (keepsWhole(bot, block, tool)) return item === block
  return item !== block || dropsOf(bot, block).includes(item) || !(isSilken(bot, block) || SHORN.test(block))
}

module.exports = { alwaysDrops, canYield, dropsOf, keepsWhole }
