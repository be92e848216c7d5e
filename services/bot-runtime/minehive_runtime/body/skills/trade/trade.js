// Reading a villager's offers, and taking one.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { left } = require('../../hands/clicks')
const { catchUp } = require('../../hands/effects')
const { emptyHand } = require('../../hands/holding')
const { contents, ownSlots, requireOpen } = require('../../hands/moving-items')
const { canSee, creaturesWithin, isAlive } = require('../../world/creatures')
const { countItems, roomFor } = require('../../world/items/inventory')
const { feetIn } = require('../../world/terrain/sight')
const { againstTrading, careerOf, hasTrade, isMerchant, readOffer, rememberOffers } = require('../../world/villagers')
const { reach } = require('../go/go')
const { makeRoom } = require('../store/jettison')
const { ENTITY_REACH, clickEntity } = require('../use/use')

const RESULT = 2
const IN_SIGHT = 16
const BESIDE = 1.2
/** A click with one of these does something else than open the window. */
const MEDDLING = /^(name_tag|lead|\w+_spawn_egg)$/

/** @typedef {TaskOf<'browse'>} Dealing */

/** @type {(task: Dealing, job: Args.Browse) => Promise<Entity>} */
async function findMerchant(task, { villager, near }) {
  const { bot, body } = task
  const inView = () => creaturesWithin(bot, Infinity).find(({ id, uuid }) => id === villager || uuid === villager)
  if (near && !inView()) await reach(task, () => feetIn(near), `the villager at ${spot(near)}`, IN_SIGHT)
  const merchant = inView()
  if (!merchant && near) throw new Failure('gone', `The villager that was at ${spot(near)} is not there now.`)
  if (!merchant || !isMerchant(merchant))
    throw new Failure('not_seen', `No villager in sight has the id ${villager}. !entities lists those nearby.`)
  const reason = task.permit && againstTrading(body, merchant)
  if (reason)
    throw new Failure('not_allowed', `The villager ${reason}, so the bot trades with it only on a direct order.`)
  return merchant
}

/** @type {(task: Dealing, merchant: Entity) => Promise<Reports.Offer[]>} with its window left open */
async function openCounter(task, merchant) {
  const { bot, body, terrain } = task
  const name = `the ${careerOf(bot, merchant).profession.replace('_', ' ')} at ${spot(merchant.position)}`
  if (MEDDLING.test(bot.heldItem?.name ?? '')) await emptyHand(task)
  await reach(task, () => merchant.position.clone(), name, ENTITY_REACH)
  if (!canSee(bot, terrain, merchant)) await reach(task, () => merchant.position.clone(), name, BESIDE)
  if (!isAlive(bot, merchant)) throw new Failure('gone', `The bot has lost sight of ${name}.`)
  /** @type {Reports.Offer[]} */
  let offers = []
  /** @param {{trades: object[]}} list */
  const onList = ({ trades }) => {
    offers = trades.map((trade, position) => readOffer(bot, trade, position))
  }
  bot._client.on('trade_list', onList)
  try {
    if (await body.windows.open(task, () => clickEntity(bot, merchant))) await catchUp(task)
  } finally {
    bot._client.off('trade_list', onList)
  }
  const why = hasTrade(bot, merchant) ? 'It may be asleep, or trading with somebody else' : 'It has no trade'
  if (offers.length === 0) throw task.failure('no_offers', `Got no offers from ${name}. ${why}.`)
  rememberOffers(bot, merchant, offers)
  return offers
}

/** @param {Reports.Offer} offer */
function told({ index, costs, item, count, enchantments = {}, left: stock }) {
  const magic = Object.entries(enchantments).map((pair) => pair.join(' '))
  const ware = `${count} ${item}${magic.length > 0 ? ` (${magic.join(', ')})` : ''}`
  return `${index}: ${amounts(costs)} for ${ware}, ${stock > 0 ? `${stock} left` : 'sold out'}`
}

/** @type {Skill<'browse'>} */
async function browse(task, job) {
  const merchant = await findMerchant(task, job)
  const offers = await openCounter(task, merchant)
  task.report(() => ({ offers }))
  return `The ${careerOf(task.bot, merchant).profession} offers ${offers.map(told).join('; ')}.`
}

/** @type {(task: Task, offer: Reports.Offer) => Promise<boolean>} The server lays out the payment when an offer is chosen. */
async function buyOnce(task, { index, item, count }) {
  const { bot, body } = task
  const window = bot.currentWindow
  if (!window) throw new Failure('closed', 'The server closed the window.')
  bot._client.write('select_trade', { slot: index - 1 })
  await body.windows.confirm(task)
  requireOpen(task, window)
  const ware = window.slots[RESULT]
  if (ware?.name !== item || ware.count !== count) return false
  // A shift click would buy as many as the payment covers. The window gives back what is on the cursor when it closes.
  const free = ownSlots(window).find((slot) => !window.slots[slot])
  const carried = () => contents(window, ownSlots(window))[item] ?? 0
  const before = carried()
  if (free === undefined) throw new Failure('inventory_full', `There is no room for more ${item}.`)
  const pile = ownSlots(window).find((slot) => {
    const stack = window.slots[slot]
    return stack?.name === item && stack.count + count <= stack.stackSize
  })
  task.isPatient = true
  await body.windows.clickThrough(task, [left(RESULT), ...(pile === undefined ? [] : [left(pile)]), left(free)])
  return carried() > before
}

/** @type {Skill<'trade'>} */
async function trade(task, { index, count, expected, ...job }) {
  const { bot, body } = task
  let times = 0
  /** @type {Reports.Offer | undefined} */
  let offer
  /** @param {Items} items */
  const inAll = (items) =>
    Object.fromEntries(times ? Object.entries(items).map(([name, each]) => [name, each * times]) : [])
  const moved = () => ({ gained: inAll(offer ? { [offer.item]: offer.count } : {}), spent: inAll(offer?.costs ?? {}) })
  task.report(moved, () => ({ count: count - times }))
  const merchant = await findMerchant(task, job)
  if (expected) await makeRoom(task, { [expected.item]: expected.count * count })
  const held = await body.windows.confirm(task)
  const offers = await openCounter(task, merchant)
  offer = offers[index - 1]
  if (!offer)
    throw new Failure('unknown', `The villager has no offer ${index}. It offers ${offers.map(told).join('; ')}.`)
  const { item, costs } = offer
  const isDearer = Object.entries(costs).some(([name, each]) => each > (expected?.costs[name] ?? 0))
  if (expected && (isDearer || item !== expected.item || offer.count < expected.count))
    throw task.failure('changed', `The villager's offer has changed to ${told(offer)}.`)

  const affordable = Math.min(...Object.entries(costs).map(([name, each]) => Math.floor((held[name] ?? 0) / each)))
  // What is left of the payment has to fit in again, so the room that it makes for a while does not count.
  const room = Math.floor(roomFor(bot, item) / offer.count)
  const [stock, most] = [offer.left, Math.min(count, offer.left, affordable, room)]
  while (times < most && (await buyOnce(task, offer))) offer.left = stock - ++times
  await body.windows.tidy()
  await body.windows.confirm(task)
  const done = times > 0 ? `Bought ${amounts(moved().gained)} for ${amounts(moved().spent)}.` : 'Bought nothing.'
  if (times === count) return done
  if (times === stock) throw task.failure('sold_out', `${done} The villager has sold out until it restocks.`)
  if (times === affordable) {
    const has = Object.fromEntries(Object.keys(costs).map((name) => [name, countItems(bot)[name] ?? 0]))
    throw new Failure('missing_items', `${done} One trade costs ${amounts(costs)}, and the bot has ${amounts(has)}.`)
  }
  if (times === room) throw new Failure('inventory_full', `${done} There is no room for more ${item}.`)
  throw new Failure('refused', `${done} The server did not accept the payment.`)
}

module.exports = { skills: { browse, trade } }
