// What an enchanting table offers. The odds are vanilla's; the stream of random numbers is not.

const { data } = require('../game')
const { randomFor, wholeBetween } = require('../terrain/random')

/**
 * @typedef {import('../terrain/random').Random} Random
 * @typedef {{name: string, level: number, weight: number, exclude: string[]}} Candidate
 * @typedef {{cost: number, enchantments: Candidate[], clue?: Candidate}} Offer the cost is the level that it asks for
 */

const MOST_SHELVES = 15
/** @type {[RegExp, number][]} */
const ENCHANTABILITY = [
  [/^golden_(sword|shovel|pickaxe|axe|hoe)$/, 22],
  [/^iron_(sword|shovel|pickaxe|axe|hoe)$/, 14],
  [/^(wooden|leather|netherite)_|^mace$/, 15],
  [/^stone_/, 5],
  [/^golden_/, 25],
  [/^chainmail_/, 12],
  [/^diamond_/, 10],
  [/^(iron|turtle)_/, 9],
  [/^(book|bow|crossbow|fishing_rod|trident)$/, 1],
]
/** Where the table gives an enchantment to fewer items than can carry it.
 * @type {Record<string, RegExp | undefined>} */
const PRIMARY = { weapon: /_sword$/, sharp_weapon: /_sword$/, fire_aspect: /_sword$/, thorns: /_chestplate$/ }

/** @param {string} item */
const categoriesOf = (item) => data.itemsByName[item].enchantCategories ?? []

/** @param {Held} stack */
function enchantabilityOf(stack) {
  if (!stack || stack.enchantments || (stack.name !== 'book' && categoriesOf(stack.name).length === 0)) return 0
  return ENCHANTABILITY.find(([names]) => names.test(stack.name))?.[1] ?? 0
}

/** @type {(item: string, power: number) => Candidate[]} each at the highest level that the power allows */
function candidatesFor(item, power) {
  return data.enchantmentsArray.flatMap(({ name, category, treasureOnly, maxLevel, minCost, maxCost, ...more }) => {
    const fits = (PRIMARY[name] ?? PRIMARY[category])?.test(item) ?? categoriesOf(item).includes(category)
    if (treasureOnly || !(fits || item === 'book')) return []
    /** @type {(cost: {a?: number, b?: number}, level: number) => number} */
    const at = ({ a = 0, b = 0 }, level) => a * level + b
    for (let level = maxLevel; level > 0; level--) {
      if (power >= at(minCost, level) && power <= at(maxCost, level))
        return { name, level, weight: more.weight, exclude: more.exclude }
    }
    return []
  })
}

/** @type {(random: Random, candidates: Candidate[]) => Candidate} */
function draw(random, candidates) {
  const lots = candidates.flatMap((candidate) => Array(candidate.weight).fill(candidate))
  return lots[wholeBetween(random, 0, lots.length - 1)]
}

/** @type {(random: Random, stack: Stack, cost: number) => Candidate[]} */
function select(random, stack, cost) {
  const bonus = () => wholeBetween(random, 0, enchantabilityOf(stack) >> 2)
  let power = Math.max(1, Math.round((cost + 1 + bonus() + bonus()) * (1 + (random() + random() - 1) * 0.15)))
  let open = candidatesFor(stack.name, power)
  const chosen = []
  while (open.length > 0) {
    const pick = draw(random, open)
    open = open.filter(({ name }) => name !== pick.name && !pick.exclude.includes(name))
    if (chosen.push(pick) > 1) power >>= 1
    if (wholeBetween(random, 0, 49) > power) break
  }
  if (stack.name === 'book' && chosen.length > 1) chosen.splice(wholeBetween(random, 0, chosen.length - 1), 1)
  return chosen
}

/** @type {(stack: Held, shelves: number, seed: number) => Offer[]} the three, from the top down */
function offersFor(stack, shelves, seed) {
  const [random, power] = [randomFor(seed), Math.min(shelves, MOST_SHELVES)]
  return [0, 1, 2].map((row) => {
    const base = wholeBetween(random, 1, 8) + (power >> 1) + wholeBetween(random, 0, power)
    const cost = [Math.max(Math.floor(base / 3), 1), Math.floor((base * 2) / 3) + 1, Math.max(base, power * 2)][row]
    if (!stack || enchantabilityOf(stack) === 0 || cost <= row) return { cost: 0, enchantments: [] }
    const own = randomFor(seed, row)
    const enchantments = select(own, stack, cost)
    return { cost, enchantments, clue: enchantments[wholeBetween(own, 0, enchantments.length - 1)] }
  })
}

module.exports = { offersFor }
