// What villagers may offer, by profession and level, as in vanilla 1.21.4.

const { pick, roll } = require('../chance')
const { data } = require('../game')
const { stackOf } = require('../inventory/stacks')

/**
 * @typedef {import('./career').Offer} Offer
 * @typedef {() => Offer} Listing
 */

const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
/** How strongly demand raises the price of gear, and of all else. */
const [GEAR, GOODS] = [0.2, 0.05]

/** @type {(cost: Stack[], result: Stack, most: number, xp: number, multiplier?: number) => Offer} */
const offer = (cost, result, most, xp, multiplier = GOODS) => ({
  cost,
  result,
  most,
  xp,
  multiplier,
  uses: 0,
  demand: 0,
})
/** @param {number} count */
const emeralds = (count) => stackOf('emerald', Math.min(count, 64))

/** @type {(item: string, count: number, most: number, xp: number) => Listing} for one emerald */
const buys = (item, count, most, xp) => () => offer([stackOf(item, count)], emeralds(1), most, xp)

/** @type {(price: number, item: string, count: number, most: number, xp: number, multiplier?: number) => Listing} */
const sells = (price, item, count, most, xp, multiplier) => () =>
  offer([emeralds(price)], stackOf(item, count), most, xp, multiplier)

/** @type {(price: number, item: string, xp: number) => Listing} */
const gear = (price, item, xp) => sells(price, item, 1, 12, xp, GEAR)

/** @type {(raw: string, item: string, count: number, most: number, xp: number, price?: number) => Listing} */
const works =
  (raw, item, count, most, xp, price = 1) =>
  () =>
    offer([emeralds(price), stackOf(raw, count)], stackOf(item, count), most, xp)

/** @type {(price: number, item: string, xp: number, multiplier?: number) => Listing} Here it has only the price of one. */
const enchanted = (price, item, xp, multiplier) => () => sells(price + roll(5, 19), item, 1, 3, xp, multiplier)()

/** @type {(xp: number) => Listing} */
const book = (xp) => () => {
  const { name, maxLevel, treasureOnly } = pick(data.enchantmentsArray.filter(({ tradeable }) => tradeable))
  const level = roll(1, maxLevel)
  const price = (2 + roll(0, 4 + 10 * level) + 3 * level) * (treasureOnly ? 2 : 1)
  return offer([emeralds(price), stackOf('book', 1)], stackOf('enchanted_book', 1, 0, { [name]: level }), 12, xp, GEAR)
}

/** @type {(names: string, listing: (name: string) => Listing) => Listing[]} */
const each = (names, listing) => names.split(' ').map(listing)
/** @type {(colours: string, xp: number) => Listing[]} */
const dyes = (colours, xp) => each(colours, (colour) => buys(`${colour}_dye`, 12, 16, xp))
/** @type {(price: number, kind: string, count: number, most: number, xp: number) => Listing[]} */
const coloured = (price, kind, ...rest) => COLOURS.map((colour) => sells(price, `${colour}_${kind}`, ...rest))

const [COAL, IRON, BELL] = [buys('coal', 15, 16, 2), buys('iron_ingot', 4, 12, 10), gear(36, 'bell', 5)]

/** @type {Record<string, Listing[][] | undefined>} from novice to master. Maps to structures are left out. */
const LISTINGS = {
  armorer: [
    [
      COAL,
      gear(7, 'iron_leggings', 1),
      gear(4, 'iron_boots', 1),
      gear(5, 'iron_helmet', 1),
      gear(9, 'iron_chestplate', 1),
    ],
    [IRON, BELL, gear(1, 'chainmail_boots', 5), gear(3, 'chainmail_leggings', 5)],
    [
      ...each('lava_bucket diamond', (item) => buys(item, 1, 12, 20)),
      ...[gear(1, 'chainmail_helmet', 10), gear(4, 'chainmail_chestplate', 10), gear(5, 'shield', 10)],
    ],
    [enchanted(14, 'diamond_leggings', 15, GEAR), enchanted(8, 'diamond_boots', 15, GEAR)],
    [enchanted(8, 'diamond_helmet', 30, GEAR), enchanted(16, 'diamond_chestplate', 30, GEAR)],
  ],
  butcher: [
    [
      buys('chicken', 14, 16, 2),
      buys('porkchop', 7, 16, 2),
      buys('rabbit', 4, 16, 2),
      sells(1, 'rabbit_stew', 1, 12, 1),
    ],
    [COAL, sells(1, 'cooked_porkchop', 5, 16, 5), sells(1, 'cooked_chicken', 8, 16, 5)],
    [buys('mutton', 7, 16, 20), buys('beef', 10, 16, 20)],
    [buys('dried_kelp_block', 10, 12, 30)],
    [buys('sweet_berries', 10, 12, 30)],
  ],
  cartographer: [
    [buys('paper', 24, 16, 2), sells(7, 'map', 1, 12, 1)],
    [buys('glass_pane', 11, 16, 10)],
    [buys('compass', 1, 12, 20)],
    [sells(7, 'item_frame', 1, 12, 15), ...coloured(3, 'banner', 1, 12, 15)],
    [sells(8, 'globe_banner_pattern', 1, 12, 30)],
  ],
  cleric: [
    [buys('rotten_flesh', 32, 16, 2), sells(1, 'redstone', 2, 12, 1)],
    [buys('gold_ingot', 3, 12, 10), sells(1, 'lapis_lazuli', 1, 12, 5)],
    [buys('rabbit_foot', 2, 12, 20), sells(4, 'glowstone', 1, 12, 10)],
    [buys('turtle_scute', 4, 12, 30), buys('glass_bottle', 9, 12, 30), sells(5, 'ender_pearl', 1, 12, 15)],
    [buys('nether_wart', 22, 12, 30), sells(3, 'experience_bottle', 1, 12, 30)],
  ],
  farmer: [
    [
      ...[buys('wheat', 20, 16, 2), buys('potato', 26, 16, 2), buys('carrot', 22, 16, 2), buys('beetroot', 15, 16, 2)],
      sells(1, 'bread', 6, 16, 1),
    ],
    [buys('pumpkin', 6, 12, 10), sells(1, 'pumpkin_pie', 4, 12, 5), sells(1, 'apple', 4, 16, 5)],
    [sells(3, 'cookie', 18, 12, 10), buys('melon', 4, 12, 20)],
    [sells(1, 'cake', 1, 12, 15), ...Array(6).fill(sells(1, 'suspicious_stew', 1, 12, 15))],
    [sells(3, 'golden_carrot', 3, 12, 30), sells(4, 'glistering_melon_slice', 3, 12, 30)],
  ],
  fisherman: [
    [
      buys('string', 20, 16, 2),
      buys('coal', 10, 16, 2),
      works('cod', 'cooked_cod', 6, 16, 1),
      sells(3, 'cod_bucket', 1, 16, 1),
    ],
    [buys('cod', 15, 16, 10), works('salmon', 'cooked_salmon', 6, 16, 5), sells(2, 'campfire', 1, 12, 5)],
    [buys('salmon', 13, 16, 20), enchanted(3, 'fishing_rod', 10, GEAR)],
    [buys('tropical_fish', 6, 12, 30)],
    [buys('pufferfish', 4, 12, 30), buys('oak_boat', 1, 12, 30)],
  ],
  fletcher: [
    [buys('stick', 32, 16, 2), sells(1, 'arrow', 16, 12, 1), works('gravel', 'flint', 10, 12, 1)],
    [buys('flint', 26, 12, 10), sells(2, 'bow', 1, 12, 5)],
    [buys('string', 14, 16, 20), sells(3, 'crossbow', 1, 12, 10)],
    [buys('feather', 24, 16, 30), enchanted(2, 'bow', 15)],
    [buys('tripwire_hook', 8, 12, 30), enchanted(3, 'crossbow', 15), works('arrow', 'tipped_arrow', 5, 12, 30, 2)],
  ],
  leatherworker: [
    [buys('leather', 6, 16, 2), gear(3, 'leather_leggings', 1), gear(7, 'leather_chestplate', 1)],
    [buys('flint', 26, 12, 10), gear(5, 'leather_helmet', 5), gear(4, 'leather_boots', 5)],
    [buys('rabbit_hide', 9, 12, 20), gear(7, 'leather_chestplate', 1)],
    [buys('turtle_scute', 4, 12, 30), gear(6, 'leather_horse_armor', 15)],
    [gear(6, 'saddle', 30), gear(5, 'leather_helmet', 30)],
  ],
  librarian: [
    [buys('paper', 24, 16, 2), book(1), sells(9, 'bookshelf', 1, 12, 1)],
    [buys('book', 4, 12, 10), book(5), sells(1, 'lantern', 1, 12, 5)],
    [buys('ink_sac', 5, 12, 20), book(10), sells(1, 'glass', 4, 12, 10)],
    [buys('writable_book', 1, 12, 30), book(15), sells(5, 'clock', 1, 12, 15), sells(4, 'compass', 1, 12, 15)],
    [sells(20, 'name_tag', 1, 12, 30)],
  ],
  mason: [
    [buys('clay_ball', 10, 16, 2), sells(1, 'brick', 10, 16, 1)],
    [buys('stone', 20, 16, 10), sells(1, 'chiseled_stone_bricks', 4, 16, 5)],
    [
      ...each('granite andesite diorite', (item) => buys(item, 16, 16, 20)),
      ...each('dripstone_block polished_andesite polished_diorite polished_granite', (item) =>
        sells(1, item, 4, 16, 10),
      ),
    ],
    [
      buys('quartz', 12, 12, 30),
      ...coloured(1, 'terracotta', 1, 12, 15),
      ...coloured(1, 'glazed_terracotta', 1, 12, 15),
    ],
    each('quartz_pillar quartz_block', (item) => sells(1, item, 1, 12, 30)),
  ],
  shepherd: [
    [...each('white brown black gray', (colour) => buys(`${colour}_wool`, 18, 16, 2)), sells(2, 'shears', 1, 12, 1)],
    [
      ...dyes('white gray black light_blue lime', 10),
      ...coloured(1, 'wool', 1, 16, 5),
      ...coloured(1, 'carpet', 4, 16, 5),
    ],
    [...dyes('yellow light_gray orange red pink', 20), ...coloured(3, 'bed', 1, 12, 10)],
    [...dyes('brown purple blue green magenta cyan', 30), ...coloured(3, 'banner', 1, 12, 15)],
    [sells(2, 'painting', 3, 12, 30)],
  ],
  toolsmith: [
    [COAL, ...each('axe shovel pickaxe hoe', (tool) => gear(1, `stone_${tool}`, 1))],
    [IRON, BELL],
    [
      buys('flint', 30, 12, 20),
      ...['axe', 'shovel', 'pickaxe'].map((tool, rank) => enchanted(rank + 1, `iron_${tool}`, 10, GEAR)),
      sells(4, 'diamond_hoe', 1, 3, 10, GEAR),
    ],
    [buys('diamond', 1, 12, 30), enchanted(12, 'diamond_axe', 15, GEAR), enchanted(5, 'diamond_shovel', 15, GEAR)],
    [enchanted(13, 'diamond_pickaxe', 30, GEAR)],
  ],
  weaponsmith: [
    [COAL, gear(3, 'iron_axe', 1), enchanted(2, 'iron_sword', 1)],
    [IRON, BELL],
    [buys('flint', 24, 12, 20)],
    [buys('diamond', 1, 12, 30), enchanted(12, 'diamond_axe', 15, GEAR)],
    [enchanted(8, 'diamond_sword', 30, GEAR)],
  ],
}

/** @type {(profession: string, level: number) => Offer[]} two of that level's, or the only one */
function drawOffers(profession, level) {
  const left = [...(LISTINGS[profession]?.[level - 1] ?? [])]
  return [0, 1].flatMap(() => left.splice(roll(0, left.length - 1), 1).map((listing) => listing()))
}

module.exports = { drawOffers }
