// What a block drops, by the tool that broke it.

const { harvestOf, isRipe } = require('./blocks/crops')
const { fruitOf } = require('./blocks/plants')
const { chance, pickWeighted, roll } = require('./chance')
const { data } = require('./game')
const { levelOn } = require('./inventory/enchantments')
const { stackOf } = require('./inventory/stacks')

/** @typedef {Rules['drops'][string][number]} Row */

const SHORN =
  /_leaves$|^(cobweb|short_grass|fern|dead_bush|vine|seagrass|hanging_roots|nether_sprouts|glow_lichen|small_dripleaf|pale_hanging_moss)$/
/** Silk Touch keeps these whole too, though minecraft-data does not mark them. */
const ALSO_SILKEN = /_leaves$|^cobweb$/
const MULTIPLIED = /_ore$|^amethyst_cluster$/
/** @type {Record<string, {each: number, most: number} | undefined>} by item: up to `each` more for each level */
const ADDED = {
  redstone: { each: 1, most: Infinity },
  glowstone_dust: { each: 1, most: 4 },
  melon_slice: { each: 1, most: 9 },
  prismarine_crystals: { each: 1, most: 5 },
  wheat_seeds: { each: 2, most: Infinity },
}
/** @type {Record<string, number[] | undefined>} by item, from Fortune I on */
const CHANCES = {
  flint: [1 / 7, 1 / 4, 1],
  gravel: [6 / 7, 3 / 4, 0],
  jungle_sapling: [1 / 36, 1 / 32, 1 / 24, 1 / 10],
  stick: [1 / 45, 1 / 40, 1 / 30, 1 / 10],
  apple: [1 / 180, 1 / 160, 1 / 120, 1 / 40],
}
const SAPLING_CHANCES = [1 / 16, 1 / 12, 1 / 10]

/** @type {(block: BlockState, tool: Held) => string | undefined} the item that it drops if the tool keeps it whole */
function keptWhole({ name }, tool) {
  if (tool?.name === 'shears' && SHORN.test(name)) return name
  if (!levelOn(tool, 'silk_touch')) return undefined
  return ALSO_SILKEN.test(name) ? name : data.blockLoot[name]?.drops.find((drop) => drop.silkTouch)?.item
}

/** @type {(block: BlockState, row: Row, fortune: number) => number} */
function chanceWith({ name }, row, fortune) {
  if (fortune === 0 || !/_leaves$|^gravel$/.test(name)) return row.chance
  const chances = CHANCES[row.item] ?? SAPLING_CHANCES
  return chances[Math.min(fortune, chances.length) - 1]
}

/** @type {(block: BlockState, row: Row, fortune: number) => number} */
function countWith({ name }, { item, min, max }, fortune) {
  const count = roll(min, max)
  if (fortune === 0) return count
  const added = ADDED[item]
  if (added) return Math.min(added.most, count + roll(0, added.each * fortune))
  return MULTIPLIED.test(name) ? count * Math.max(1, roll(0, fortune + 1)) : count
}

/**
 * @param {BlockState} block
 * @param {Rules} rules
 * @param {Held} tool
 */
function rollDrops(block, rules, tool = null) {
  const fortune = levelOn(tool, 'fortune')
  if (isRipe(block)) return harvestOf(block, fortune)
  const fruit = fruitOf(block)
  if (fruit) return fruit
  // Of two parts, one holds the item.
  if (block.properties.half === 'upper' || block.properties.part === 'foot') return []
  const whole = keptWhole(block, tool)
  if (whole) return [stackOf(whole, 1)]
  const rows = (rules.drops[block.name] ?? []).map((row) => ({ ...row, chance: chanceWith(block, row, fortune) }))
  const halves = block.properties.type === 'double' ? 2 : 1
  // Rows whose chances add up to 1 exclude each other, as flint and gravel do.
  const isEitherOr = Math.abs(rows.reduce((sum, row) => sum + row.chance, 0) - 1) < 1e-9
  return (isEitherOr ? [pickWeighted(rows)] : rows.filter((row) => chance(row.chance)))
    .map((row) => stackOf(row.item, halves * countWith(block, row, fortune)))
    .filter(({ count }) => count > 0)
}

module.exports = { rollDrops }
