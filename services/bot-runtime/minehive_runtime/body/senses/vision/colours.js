// Plain colours for blocks and creatures, found by their names, so that new blocks of a known family get one too.

/** @typedef {[number, number, number]} Colour red, green and blue, from 0 to 255 */

/** @type {Record<string, number>} */
const DYES = {
  light_blue: 0x40b0dc,
  light_gray: 0x909088,
  white: 0xe8ecec,
  orange: 0xf07818,
  magenta: 0xc048b8,
  yellow: 0xf8c828,
  lime: 0x70b818,
  pink: 0xec8cac,
  gray: 0x404448,
  cyan: 0x188890,
  purple: 0x7828b0,
  blue: 0x3438a0,
  brown: 0x704828,
  green: 0x54701c,
  red: 0xb02420,
  black: 0x18181c,
}

/** The first match counts.
 * @type {[RegExp, number][]} */
const BLOCKS = [
  [/^red_sand|_red_sand/, 0xbc6424],
  [/nether_brick/, 0x34181c],
  [/(blue|packed)_ice|^ice|frosted/, 0x94b8f8],
  ...Object.entries(DYES).map(([dye, hex]) => /** @type {[RegExp, number]} */ ([new RegExp(`^${dye}_`), hex])),
  [/^water$|bubble/, 0x2c5cd8],
  [/^lava$|fire$|magma/, 0xf06c10],
  [/redstone|poppy|rose|^tnt|nether_wart|sweet_berry/, 0xc81c14],
  [/torch$|lantern|glowstone|shroomlight|dandelion|sunflower/, 0xffd840],
  [/cornflower|lapis/, 0x2c50c0],
  [/allium|lilac|amethyst|purpur|nether_portal|chorus/, 0x9c68c8],
  [/cherry_leaves|peony/, 0xecb0cc],
  [/spruce_leaves/, 0x2c5434],
  [/leaves|vine|cactus|kelp|seagrass|lily_pad/, 0x34781c],
  [/grass|fern|sapling|moss_|sugar_cane|carrots|potatoes|beetroots|melon|azalea|slime|^bamboo$|^bush/, 0x68a83c],
  [/wheat|hay_|sponge|honey|^bamboo/, 0xccb044],
  [/pumpkin/, 0xd47c18],
  [/^birch_(log|wood)/, 0xd8d8cc],
  [/^(?!stripped)\w+_(log|wood)$|dead_bush/, 0x60482c],
  [/birch/, 0xc8b478],
  [/spruce|barrel|composter/, 0x745434],
  [/dark_oak|soul_s|^mud/, 0x48341c],
  [/acacia|copper|terracotta|resin/, 0xb06440],
  [/cherry/, 0xe0b0a8],
  [/mangrove|crimson|netherrack/, 0x74302c],
  [/warped|prismarine/, 0x3c8c84],
  [/pale_oak|snow|quartz|diorite|calcite|bone|cobweb|daisy|bluet|lily_of|cake/, 0xecece8],
  [/oak|jungle|chest|_table|bookshelf|ladder|lectern|scaffolding|note_block|jukebox|bee/, 0xa88450],
  [/farmland|podzol/, 0x583c20],
  [/dirt|granite|dripstone|mycelium/, 0x886044],
  [/sand|end_stone/, 0xdcd0a0],
  [/^brick/, 0x985844],
  [/glass/, 0xd0e8f0],
  [/diamond|beacon/, 0x60e4dc],
  [/emerald/, 0x28c858],
  [/gold|bell/, 0xf4d03c],
  [/iron_ore/, 0xd8ac90],
  [/iron/, 0xd8d8d8],
  [/coal|obsidian|blackstone|netherite|sculk|end_portal/, 0x201c28],
  [/deepslate|bedrock|basalt|tuff|anvil|cauldron|hopper|spawner/, 0x4c4c50],
  [/clay/, 0xa0a4b4],
]
const STONE = 0x808080

/** @type {[RegExp, number][]} */
const CREATURES = [
  [/creeper|slime|turtle/, 0x40c040],
  [/zombie|drowned/, 0x38744c],
  [/spider|ender|wither|^bat$|squid|phantom/, 0x28242c],
  [/skeleton|stray|sheep|chicken|ghast|golem|polar|goat|wolf/, 0xe4e4e0],
  [/pig|axolotl/, 0xf0a0a0],
  [/blaze|^bee$|fox|^item$|experience/, 0xf0b030],
  [/mooshroom|magma|^tnt/, 0xb02420],
  [/cow|horse|donkey|mule|villager|boat/, 0x644430],
]
const CREATURE = 0x94806c

/**
 * @param {number} hex
 * @returns {Colour}
 */
function rgb(hex) {
  return [hex >> 16, (hex >> 8) & 255, hex & 255]
}

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share how far towards `to`, held between 0 and 1
 * @returns {Colour}
 */
function mix(from, to, share) {
  const held = Math.max(0, Math.min(1, share))
  return [from[0] + (to[0] - from[0]) * held, from[1] + (to[1] - from[1]) * held, from[2] + (to[2] - from[2]) * held]
}

/** @param {string} name */
function blockColour(name) {
  return rgb(BLOCKS.find(([pattern]) => pattern.test(name))?.[1] ?? STONE)
}

/** @param {string} name */
function creatureColour(name) {
  return rgb(CREATURES.find(([pattern]) => pattern.test(name))?.[1] ?? CREATURE)
}

module.exports = { blockColour, creatureColour, mix, rgb }
