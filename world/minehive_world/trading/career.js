// A villager's profession, rank and offers.

const { stackLimit } = require('../inventory/stacks')
const { drawOffers } = require('./listings')

/**
 * @typedef {object} Offer
 * @property {Stack[]} cost one stack or two, before demand is added
 * @property {Stack} result
 * @property {number} uses since it was restocked
 * @property {number} most
 * @property {number} xp that the villager gains by it
 * @property {number} multiplier
 * @property {number} demand
 *
 * @typedef {object} Career
 * @property {string} profession
 * @property {number} level from 1 to 5
 * @property {number} xp
 * @property {Offer[]} [offers] drawn when they are first asked for
 * @property {number[]} [site] its job site
 */

/** In the order of the game's registry, each with its job site. */
const JOB_SITES = {
  none: '',
  armorer: 'blast_furnace',
  butcher: 'smoker',
  cartographer: 'cartography_table',
  cleric: 'brewing_stand',
  farmer: 'composter',
  fisherman: 'barrel',
  fletcher: 'fletching_table',
  leatherworker: 'cauldron',
  librarian: 'lectern',
  mason: 'stonecutter',
  nitwit: '',
  shepherd: 'loom',
  toolsmith: 'smithing_table',
  weaponsmith: 'grindstone',
}
const PROFESSIONS = Object.keys(JOB_SITES)
/** To leave each level. */
const XP_NEEDED = [10, 70, 150, 250]

/** @param {Mob} villager */
function careerOf({ traits }) {
  traits.career ??= { profession: 'none', level: 1, xp: 0 }
  return traits.career
}

/** @param {Career} career */
function offersOf(career) {
  if (career.profession !== 'none') career.offers ??= drawOffers(career.profession, career.level)
  return career.offers ?? []
}

/** @type {(offer: Offer) => Stack[]} */
function priceOf({ cost: [first, ...rest], demand, multiplier }) {
  const surcharge = Math.max(0, Math.floor(Math.fround(first.count * demand * Math.fround(multiplier))))
  return [{ ...first, count: Math.min(stackLimit(first), first.count + surcharge) }, ...rest]
}

/** @param {Career} career */
const deservesPromotion = ({ level, xp }) => xp >= XP_NEEDED[level - 1]

/** @param {Career} career */
function promote(career) {
  offersOf(career).push(...drawOffers(career.profession, ++career.level))
}

/** @param {Career} career */
function restock({ offers = [] }) {
  for (const offer of offers) Object.assign(offer, { demand: offer.demand + 2 * offer.uses - offer.most, uses: 0 })
}

/**
 * @param {any} tags of a villager, as a save or a command gives them
 * @param {(item: any) => Held} readStack
 * @returns {Career | null}
 */
function readCareer({ VillagerData, Offers, Xp }, readStack) {
  if (!VillagerData && !Offers) return null
  /** @type {(value: unknown, usual: number) => number} */
  const number = (value, usual) => (typeof value === 'number' && Number.isFinite(value) ? value : usual)
  /** @type {(recipe: any) => Offer[]} */
  function readOffer({ buy, buyB, sell, uses, maxUses, xp, priceMultiplier, demand }) {
    const [first, second, result] = [buy, buyB, sell].map((item) =>
      item?.id && !/\bair$/.test(item.id) ? readStack(item) : null,
    )
    if (!first || !result) return []
    const counts = {
      uses: number(uses, 0) | 0,
      most: number(maxUses, 4) | 0,
      xp: number(xp, 1) | 0,
      demand: number(demand, 0) | 0,
    }
    return [{ cost: second ? [first, second] : [first], result, multiplier: number(priceMultiplier, 0), ...counts }]
  }
  const profession = String(VillagerData?.profession).replace(/^minecraft:/, '')
  return {
    profession: PROFESSIONS.includes(profession) ? profession : 'none',
    level: Math.max(1, Math.min(5, number(VillagerData?.level, 1) | 0)),
    xp: number(Xp, 0) | 0,
    offers: Array.isArray(Offers?.Recipes) ? Offers.Recipes.flatMap(readOffer) : undefined,
  }
}

module.exports = {
  JOB_SITES,
  PROFESSIONS,
  careerOf,
  deservesPromotion,
  offersOf,
  priceOf,
  promote,
  readCareer,
  restock,
}
