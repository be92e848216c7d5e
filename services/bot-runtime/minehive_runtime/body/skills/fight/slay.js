// Hunting monsters for what they drop. Every monster but the quarry is left to the bot's reflexes.

const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { towards, within } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { canSee, distanceTo, isAlive, isInSight } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { shoots } = require('../../world/foes')
const { contentOf } = require('../../world/items/drops')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { Wilds } = require('../../world/structures/wilds')
const { feetIn } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { walkLeg } = require('../go/scouting')
const { climbToSurface } = require('../go/shafts')
const { makeRoom } = require('../store/jettison')
const { gearUp } = require('./gear')
const { fight } = require('./melee')
const { DEEPEST, chooseQuarry, isInTheWild } = require('./quarry')

/** Between these, monsters spawn under a clear sky. */
const [NIGHTFALL, DAYBREAK] = [13_000, 23_000]
/** With less of the day left, a cave is not worth the trip. */
const CAVE_TICKS = 2400
/** A bot with less health starts no fight. */
const FIT = { enderman: 18, other: 13 }
/** From here on it is a fight, and no longer a trip. */
const ENGAGED = 6
/** So it is from further off with an archer or a creeper, which nobody should run up to. */
const FACED = 13
/** The quarry is chosen anew once it has moved this far. */
const STRAYED = 8
const CHASE_RANGE = 32
const DETOUR_SECONDS = 45
const LOOK_MS = 1000
const LOOT_MS = 500
const LOOT_RANGE = 16
/** Monsters spawn 24 blocks away or more, so a bot that has seen none for this long moves on. */
const RESTLESS_MS = 30_000
const BEAT_BLOCKS = 40
const LOST = ['no_path', 'stuck', 'got_away', 'refused']

/** @param {Bot} bot */
const isDark = ({ time, thunderState }) =>
  (time.timeOfDay >= NIGHTFALL && time.timeOfDay < DAYBREAK) || thunderState > 0.9

/** @param {Entity} monster */
const isTouchy = (monster) => shoots(monster) || monster.name === 'creeper'

/** @param {Bot} bot */
const awaitsNight = (bot) => !isDark(bot) && bot.time.doDaylightCycle

/** @type {(instead: () => unknown) => (error: unknown) => void} for failures that say only that one way did not work */
const orElse = (instead) => (error) => {
  if (!(error instanceof Failure) || !LOST.includes(error.code)) throw error
  instead()
}

/** @type {(task: Task, quarry: Entity) => Promise<boolean>} whether the bot is upon it; false if it has moved off */
async function stalk(task, quarry) {
  const { bot, terrain } = task
  const place = quarry.position.clone()
  const isUpon = () => distanceTo(bot, quarry) <= (isTouchy(quarry) ? FACED : ENGAGED) && canSee(bot, terrain, quarry)
  const shouldStop = () => isUpon() || !isAlive(bot, quarry) || quarry.position.distanceTo(place) > STRAYED
  /** @param {Point} cell */
  const isEnd = (cell) => feetIn(cell).distanceTo(place) < ENGAGED - 2 && isInSight(terrain, feetIn(cell), quarry)
  const trip =
    isUpon() || (await travel(task, towards(place, ENGAGED - 2, isEnd), { detourSeconds: DETOUR_SECONDS, shouldStop }))
  if (trip === 'no_path' || trip === 'stuck') throw new Failure(trip, `There is no way to the ${quarry.name}.`)
  return isAlive(bot, quarry) && (isUpon() || trip === 'arrived')
}

/** @type {(task: TaskOf<'slay'>, quarry: Entity) => Promise<void>} */
async function kill(task, quarry) {
  const { body } = task
  const wilds = new Wilds(body)
  body.awareness.threats.hunted = quarry
  try {
    // Once it is no longer the quarry, the bot runs from a creeper, and away from what is built.
    const hasLeftTheWild = () => quarry.name === 'creeper' && !isInTheWild(body, wilds, quarry.position)
    if (!(await stalk(task, quarry))) return
    if (await fight(task, quarry, CHASE_RANGE, hasLeftTheWild, { staysAshore: true })) await task.sleep(LOOT_MS)
  } finally {
    body.awareness.threats.hunted = null
  }
}

/**
 * Also what the bot's reflexes or the morning sun have killed.
 * @type {(task: Task, item: string, tried: WeakSet<Entity>) => Promise<void>}
 */
async function fetchLoot(task, item, tried) {
  const { bot, body } = task
  const wilds = new Wilds(body)
  const drops = entitiesOf(bot, 'item')
    .filter((drop) => contentOf(drop)?.name === item && !tried.has(drop) && distanceTo(bot, drop) <= LOOT_RANGE)
    .filter((drop) => Math.abs(drop.position.y - bot.entity.position.y) <= ENGAGED)
    .filter((drop) => body.awareness.litter.free().includes(drop) || isInTheWild(body, wilds, drop.position))
  for (const drop of drops) tried.add(drop)
  await fetchDrops(task, drops)
}

/** @type {(task: Task, around: Point) => Promise<void>} */
async function roam(task, around) {
  const heading = Math.random() * 2 * Math.PI
  await walkLeg(task, feetIn(around).offset(BEAT_BLOCKS * Math.cos(heading), 0, BEAT_BLOCKS * Math.sin(heading)))
}

/** @type {(task: TaskOf<'slay'>, job: Args.Slay, isFit: boolean) => Failure} */
function givingUp(task, { item, monster, is_sighted, patience_seconds }, isFit) {
  const { bot } = task
  if (!isFit) return task.failure('too_weak', `The bot is too badly hurt to hunt, and does not heal. Give it food.`)
  if (is_sighted) return new Failure('gone', `There is no wild ${monster} left that the bot can get at.`)
  const hint = isDark(bot) ? 'Monsters may be switched off, or the land lit or built on.' : 'It never gets dark here.'
  return task.failure('none_came', `No wild ${monster} gave ${item} in ${Math.round(patience_seconds)} s. ${hint}`)
}

/** @type {Skill<'slay', {enough: number, wasted: number}>} */
async function slay(task, { enough, wasted = 0, ...job }) {
  const { bot, body } = task
  const { item, monster, near, is_sighted: isSighted } = job
  let before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  const held = () => countItems(bot)[item] ?? 0
  task.keep.add(item)
  task.report(
    () => ({ gained: gained() }),
    () => ({ enough, wasted }),
  )
  before = await body.windows.confirm(task)
  enough ??= (before[item] ?? 0) + job.count
  await gearUp(task)
  /** @type {WeakSet<Entity>} monsters and drops */
  const lost = new WeakSet()
  let seenAt = performance.now()
  let isAtPlace = !isSighted

  /** @param {boolean} isFit */
  async function hunt(isFit) {
    await makeRoom(task, { [item]: 1 })
    if (roomFor(bot, item) === 0) throw new Failure('inventory_full', `There is no room for ${item}.`)
    await fetchLoot(task, item, lost)
    if (held() >= Number(enough)) return
    const isDusk = awaitsNight(bot) && NIGHTFALL - bot.time.timeOfDay < CAVE_TICKS && bot.time.timeOfDay < NIGHTFALL
    const isRestless = performance.now() - seenAt > RESTLESS_MS
    const deepest = isSighted ? Infinity : isDusk || isRestless ? 0 : DEEPEST
    const quarry = isFit && chooseQuarry(task, { monster, deepest, lost })
    if (quarry) {
      await kill(task, quarry).catch(orElse(() => lost.add(quarry)))
      if (!lost.has(quarry)) seenAt = performance.now()
      await fetchLoot(task, item, lost)
      return lost.has(quarry) ? task.sleep(LOOK_MS) : task.tick()
    }
    await task.sleep(LOOK_MS)
    if (!isAtPlace) {
      isAtPlace = true
      await travel(task, within(feetIn(near), CHASE_RANGE / 2))
    } else if (!isSighted && isFit && isRestless) {
      await climbToSurface(task).catch(orElse(() => {}))
      if (isDark(bot)) await roam(task, near)
      seenAt = performance.now()
    }
  }

  while (held() < enough) {
    if (bot.game.difficulty === 'peaceful') throw task.failure('none_came', 'There are no monsters on peaceful.')
    const isFit = bot.health >= (monster === 'enderman' ? FIT.enderman : FIT.other)
    if (wasted > job.patience_seconds) throw givingUp(task, job, isFit)
    const [had, began] = [held(), performance.now()]
    await hunt(isFit)
    if (held() > had) wasted = 0
    else if (isSighted || !awaitsNight(bot)) wasted += (performance.now() - began) / 1000
    if (held() >= enough) await body.windows.confirm(task)
  }
  return `Gained ${amounts(gained())}.`
}

module.exports = { skills: { slay } }
