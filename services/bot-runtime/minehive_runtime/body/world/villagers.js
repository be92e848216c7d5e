// Villagers, and what they were last seen to offer. The bots of a process share that record.

const { enchantmentsOf } = require('../client/mends/enchantments')
const { creaturesWithin, metadataOf, reasonToSpare } = require('./creatures')

/** In the order of the game's registry. */
const PROFESSIONS =
  'unemployed armorer butcher cartographer cleric farmer fisherman fletcher leatherworker librarian mason nitwit shepherd toolsmith weaponsmith'.split(
    ' ',
  )
/** By then it has restocked, or somebody else has bought. */
const REMEMBERED_MS = 600_000
const MOST_REMEMBERED = 1000

/** By UUID, oldest first.
 * @type {Map<string | undefined, {offers: Reports.Offer[], level: number, at: number}>} */
const lastSeen = new Map()

/** @param {Entity} entity */
const isMerchant = ({ name }) => name === 'villager' || name === 'wandering_trader'

/** @type {(bot: Bot, merchant: Entity) => {profession: string, level: number}} */
function careerOf(bot, merchant) {
  if (merchant.name !== 'villager') return { profession: String(merchant.name), level: 1 }
  const { villagerProfession = 0, level = 1 } = metadataOf(bot, merchant, 'villager_data') ?? {}
  return {
    profession: metadataOf(bot, merchant, 'baby') ? 'child' : (PROFESSIONS[villagerProfession] ?? 'unknown'),
    level,
  }
}

/** @type {(bot: Bot, merchant: Entity) => boolean} */
const hasTrade = (bot, merchant) => !/^(unemployed|nitwit|child)$/.test(careerOf(bot, merchant).profession)

/** @type {(body: BotBody, merchant: Entity) => string | null} A trade fixes a novice's offers, and uses up stock. */
function againstTrading(body, merchant) {
  const { x, y, z } = merchant.position.floored()
  return body.rules.keepsOut(x, y, z) ? 'is in a keep-out area' : reasonToSpare(body, merchant)
}

/** @type {(bot: Bot, trade: any, position: number) => Reports.Offer} from an entry of the server's list */
function readOffer(bot, trade, position) {
  /** @param {{itemId: number}} stack */
  const kindOf = ({ itemId }) => bot.registry.items[itemId] ?? { name: 'unknown', stackSize: 1 }
  const { inputItem1: first, inputItem2: second, outputItem: result } = trade
  const surcharge = Math.max(0, Math.floor(Math.fround(first.itemCount * trade.demand * trade.priceMultiplier)))
  const price = Math.max(1, Math.min(kindOf(first).stackSize, first.itemCount + surcharge + trade.specialPrice))
  const costs = { [kindOf(first).name]: price }
  if (second?.itemCount > 0) costs[kindOf(second).name] = (costs[kindOf(second).name] ?? 0) + second.itemCount
  return {
    index: position + 1,
    costs,
    item: kindOf(result).name,
    count: result.itemCount,
    enchantments: enchantmentsOf(bot, result),
    left: trade.tradeDisabled ? 0 : Math.max(0, trade.maximumNbTradeUses - trade.nbTradeUses),
  }
}

/** @type {(bot: Bot, merchant: Entity, offers: Reports.Offer[]) => void} */
function rememberOffers(bot, merchant, offers) {
  lastSeen.delete(merchant.uuid)
  lastSeen.set(merchant.uuid, { offers, level: careerOf(bot, merchant).level, at: performance.now() })
  if (lastSeen.size > MOST_REMEMBERED) lastSeen.delete(lastSeen.keys().next().value)
}

/** @type {(body: BotBody) => Reports.Merchant[]} those in sight that a goal may trade with */
function findMerchants(body) {
  const { bot } = body
  return creaturesWithin(bot, Infinity)
    .filter((one) => isMerchant(one) && hasTrade(bot, one) && !againstTrading(body, one))
    .map((merchant) => {
      const [career, seen] = [careerOf(bot, merchant), lastSeen.get(merchant.uuid)]
      const isCurrent = seen?.level === career.level && performance.now() - seen.at < REMEMBERED_MS
      const offers = isCurrent ? seen.offers : null
      return { uuid: String(merchant.uuid), position: merchant.position.floored(), ...career, offers }
    })
}

module.exports = { againstTrading, careerOf, findMerchants, hasTrade, isMerchant, readOffer, rememberOffers }
