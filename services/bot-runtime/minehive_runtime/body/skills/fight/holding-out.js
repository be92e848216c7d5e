// Staying alive among blazes: the shield, meals, and getting out of their sight to heal.

const { HARMFUL_FOODS, LAST_RESORT_FOODS } = require('../../core/constants.json')
const { nearest } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { isBurning } = require('../../senses/hazards')
const { canSee, isInSight } = require('../../world/creatures')
const { foesWithin } = require('../../world/foes')
const { SLOTS, ownStacks } = require('../../world/items/inventory')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { eatItem } = require('../use/eating')
const { addCover, coverSites, isCovered } = require('./cover')
const { Parry } = require('./parrying')

/** A volley and its flames take about 10 from a bot in armour. */
const [HURT, HEALED] = [12, 18]
const FLAMES = 3
/** A bot heals from the first of these food levels on, and at the second eight times as fast. */
const [HEALING_FOOD, FULL] = [18, 20]
/** A blaze shoots from the first of these distances, and from the second it may drift into sight during a meal. */
const [SHOT_RANGE, ROAMING] = [48, 16]
const MOST_VOLLEYS = 2
const ARMS_LENGTH = 3
const WATCH_TICKS = 5
/** Twice as long as a volley lasts. */
const BLOCKING_TICKS = 50
const TO_COVER_SECONDS = 3
const RETREAT_SECONDS = 20

/** @type {(task: Task) => boolean} */
const isHurt = ({ bot }) => bot.health - (isBurning(bot) ? FLAMES : 0) <= HURT

/** @type {(task: Task) => boolean} whether it had better stand behind its shield */
const isUnderFire = (task) =>
  task.bot.inventory.slots[SLOTS.offHand]?.name === 'shield' && new Parry(task).source() !== undefined

/** @type {(task: Task) => string | undefined} the most filling. Only a hurt bot takes what is needed or sickening. */
function mealFor(task) {
  const { bot, needed } = task
  const edible = ownStacks(bot)
    .flatMap(({ name }) => (HARMFUL_FOODS.includes(name) ? [] : (bot.registry.foodsByName[name] ?? [])))
    .sort((a, b) => b.foodPoints - a.foodPoints)
    .map(({ name }) => name)
  const everyday = edible.find((name) => !LAST_RESORT_FOODS.includes(name) && !needed?.includes(name))
  return everyday ?? (isHurt(task) ? edible[0] : undefined)
}

/** @type {(task: Task) => Promise<boolean>} whether it had use for a meal, and had one */
async function eatUp(task) {
  const { bot } = task
  const meal = bot.food < (bot.health < HEALED ? FULL : HEALING_FOOD - 3) ? mealFor(task) : undefined
  if (meal) await eatItem(task, meal)
  return meal !== undefined
}

/** @type {(task: Task) => Promise<unknown>} for a moment, or behind the shield for as long as a volley lasts */
function standFast(task) {
  const parry = new Parry(task)
  let ticks = 0
  return task
    .eachTick(() => {
      const fire = parry.source()
      const isBlocking = fire !== undefined && parry.block(fire)
      return ++ticks > (isBlocking ? BLOCKING_TICKS : WATCH_TICKS) ? true : undefined
    })
    .finally(() => parry.lower())
}

/** @type {(task: Task, range: number) => boolean} */
const isWatched = ({ bot, terrain }, range) => foesWithin(bot, range).some((foe) => canSee(bot, terrain, foe))

/**
 * One move towards safety: a block of its walls, to a place for them, or else round a corner.
 * @param {Task} task
 * @param {() => boolean} shouldStop
 * @returns {Promise<'moved' | 'hidden' | 'cornered'>}
 */
async function hide(task, shouldStop) {
  const { bot, terrain } = task
  const [isSite, here] = [coverSites(task), cellOf(terrain, bot.entity.position)]
  if (isSite(here) && (await addCover(task))) return 'moved'
  if (isWatched(task, ARMS_LENGTH)) return 'cornered'
  const toSite = isSite(here) || (await travel(task, nearest(isSite), { detourSeconds: TO_COVER_SECONDS, shouldStop }))
  if (toSite === 'arrived' || toSite === 'stopped') return 'moved'
  if (!isWatched(task, SHOT_RANGE)) return 'hidden'
  const foes = foesWithin(bot, SHOT_RANGE)
  /** @param {Point} cell */
  const isHidden = (cell) =>
    terrain.canStand(cell.x, cell.y, cell.z) && !foes.some((foe) => isInSight(terrain, feetIn(cell), foe))
  const trip = await travel(task, nearest(isHidden), { detourSeconds: RETREAT_SECONDS, shouldStop })
  return trip === 'stopped' ? 'moved' : 'hidden'
}

/**
 * Gets out of sight, eats and waits.
 * @param {Task} task
 * @returns {Promise<'healed' | 'cornered' | 'starved'>} `cornered` by a foe that has to be beaten off first
 */
async function recover(task) {
  const { bot } = task
  for (let volleys = 0; bot.health < HEALED || isBurning(bot); await task.tick()) {
    if (bot.food < HEALING_FOOD && !mealFor(task) && !isBurning(bot)) return isHurt(task) ? 'starved' : 'healed'
    const isExposed = !isCovered(task) && (foesWithin(bot, ROAMING).length > 0 || isWatched(task, SHOT_RANGE))
    // A shield does not last through fire without end.
    const mustBlock = () => volleys < MOST_VOLLEYS && isUnderFire(task)
    if (isExposed && mustBlock()) {
      await standFast(task)
      volleys = isUnderFire(task) ? volleys + 1 : 0
      continue
    }
    const state = isExposed ? await hide(task, mustBlock) : 'hidden'
    if (state === 'cornered') return state
    if (state === 'hidden' && !(await eatUp(task))) await standFast(task)
  }
  return 'healed'
}

module.exports = { SHOT_RANGE, eatUp, isHurt, isUnderFire, isWatched, recover, standFast }
