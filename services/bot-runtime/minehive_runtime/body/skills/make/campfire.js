// Cooking on a campfire. What is done falls out onto the ground.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect, withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { bringIntoView } = require('../../motion/travel')
const { origins } = require('../../senses/litter/origins')
const { foodOn, isBurning } = require('../../world/campfires')
const { contentOf } = require('../../world/items/drops')
const { countItems } = require('../../world/items/inventory')
const { middleOf } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { makeRoom } = require('../store/jettison')
const { againstUsing, clickStation, reachStation } = require('../use/stations')
const { countMade, requireItems } = require('./bench')

const PLACES = 4
/** With some to spare. */
const COOKING_TICKS = 640
/** How far from the fire's middle the food appears, and comes to rest. */
const [APPEARS, LANDS] = [1.2, 4]
const SHOWN_MS = 500

/** @typedef {{laid: number}} Memo how many pieces the bot has laid on and not yet fetched */

/** @type {(task: Task, fire: Point) => Promise<void>} */
async function goTo(task, fire) {
  await bringIntoView(task, fire)
  const obstacle = againstUsing(task, fire)
  if (obstacle) throw obstacle
  if (!(await reachStation(task, fire)))
    throw new Failure('no_path', `There is no way to the campfire at ${spot(fire)}.`)
}

/** @type {(task: Task, fire: Point, food: string) => Promise<void>} */
async function layOn(task, fire, food) {
  const { bot, terrain } = task
  const before = foodOn(bot, fire)
  await hold(task, food)
  // On bare ground a potato would be planted.
  if (!isBurning(terrain, fire)) throw new Failure('gone', `No campfire burns at ${spot(fire)}.`)
  const hasWorked = await persist(task, () => {
    clickStation(task, fire)
    return takesEffect(task, () => foodOn(bot, fire) > before, 2)
  })
  if (!hasWorked) throw new Failure('refused', `The campfire at ${spot(fire)} did not take the ${food}.`)
}

/**
 * Waits for the bot's own pieces, which are done before any that somebody adds.
 * @type {(task: Task, fire: Point, item: string, laid: number) => Promise<void>}
 */
async function fetchCooked(task, fire, item, laid) {
  const { bot, body } = task
  const lying = () =>
    Object.values(bot.entities).filter(
      (each) =>
        each.name === 'item' && each.position.distanceTo(middleOf(fire)) < LANDS && contentOf(each)?.name === item,
    )
  let awaited = Math.min(laid, foodOn(bot, fire))
  // These fell out while the bot was called away.
  for (const drop of lying().slice(0, laid - awaited)) body.awareness.litter.accept(drop)
  // The bot may pick a piece up in the very tick in which it appears.
  const end = origins.expect(({ cause, place }) => {
    if (cause !== 'unknown' || awaited === 0 || place.distanceTo(middleOf(fire)) > APPEARS) return false
    awaited--
    return { cause: 'accepted' }
  })
  const isDone = () => awaited === 0 || foodOn(bot, fire) === 0
  const hasEnded = await withinTicks(task, () => isDone() || !isBurning(task.terrain, fire), COOKING_TICKS).finally(end)
  await task.sleep(SHOWN_MS)
  await fetchDrops(
    task,
    lying().filter((drop) => origins.of(drop.uuid ?? '')?.cause === 'accepted'),
  )
  if (!(hasEnded && isDone())) throw new Failure('gone', `The campfire at ${spot(fire)} has stopped cooking.`)
}

/** @type {Skill<'roast', Memo>} */
async function roast(task, { item, count, food, bench: fire, laid = 0 }) {
  const { bot, body } = task
  let leftAtLaying = count
  const left = await countMade(task, { item, count }, () => ({ laid: Math.max(0, laid - (leftAtLaying - left())) }))
  if (!fire) throw new Failure('gone', 'There is no campfire.')
  requireItems(task, count > laid ? { [food]: count - laid } : {})
  await makeRoom(task, { [item]: count })
  for (; left() > 0; laid = 0) {
    await goTo(task, fire)
    leftAtLaying = left()
    if (laid === 0) {
      if (foodOn(bot, fire) > 0) throw task.failure('in_use', `The campfire at ${spot(fire)} holds somebody's food.`)
      for (const most = Math.min(PLACES, left(), countItems(bot)[food] || 1); laid < most; laid++)
        await layOn(task, fire, food)
    }
    await fetchCooked(task, fire, item, laid)
    await body.windows.confirm(task)
    if (left() === leftAtLaying) throw task.failure('not_made', `The bot got no ${item} from the campfire.`)
  }
  return `Cooked ${count} ${food} on the campfire at ${spot(fire)}.`
}

module.exports = { skills: { roast } }
