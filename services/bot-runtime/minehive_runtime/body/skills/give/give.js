const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { toss } = require('../../hands/clicks')
const { withinTicks } = require('../../hands/effects')
const { nearest, towards, within } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { contentOf, inPickupBox } = require('../../world/items/drops')
const { allStacks, countItems, isEmpty, sum, surplus, tally } = require('../../world/items/inventory')
const { findPlayer, otherPlayers, requirePlayer } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { getThrough, isEitherDeep } = require('./burrowing')
const { hasStirred, isGoodForCatching } = require('./meeting')
const { Toss } = require('./toss')
const { aimToss } = require('./trajectory')

const TOSSES = 3
const MEETING_ATTEMPTS = 6
const TOSS_RANGE = 4
const NEARBY = 6
const SPAN = Array.from({ length: 2 * TOSS_RANGE + 1 }, (_, index) => index - TOSS_RANGE)
const AROUND_CATCHER = SPAN.flatMap((x) => SPAN.flatMap((y) => SPAN.map((z) => [x, y, z])))
/** A catcher is ready after standing still this long: briefly on a good spot, longer on one that it may be leaving. */
const READY_MS = 200
const STAYING_MS = 2500
const SPAWN_TICKS = 10

/**
 * Walks up to the player and waits for it to hold still.
 * @param {Task} task
 * @param {string} player
 */
async function meet(task, player) {
  const { bot, body, terrain } = task
  let place = requirePlayer(body, player)
  let since = performance.now()
  for (;;) {
    const now = requirePlayer(body, player)
    if (hasStirred(place, now)) [place, since] = [now, performance.now()]
    const distance = () => bot.entity.position.xzDistanceTo(requirePlayer(body, player))
    if (distance() > NEARBY) {
      const shouldStop = () => distance() <= TOSS_RANGE || requirePlayer(body, player).distanceTo(now) > distance() / 2
      const goal = towards(now, TOSS_RANGE, (cell) => feetIn(cell).xzDistanceTo(now) <= TOSS_RANGE)
      const trip = await travel(task, goal, { shouldStop })
      if (trip === 'no_path' || trip === 'stuck') throw new Failure('no_path', `There is no way to ${player}.`)
      continue
    }
    const good = isEitherDeep(task, now) || isGoodForCatching(terrain, cellOf(terrain, now), otherPlayers(bot, player))
    if (performance.now() - since > (good ? READY_MS : STAYING_MS)) return now
    await task.sleep(50)
  }
}

/**
 * Finds a place and an aim from which only the player gets the items. In close quarters the giver's own reach is
 * not counted, and it backs away after the toss.
 * @param {Task} task
 * @param {string} player
 */
async function takeAim(task, player) {
  const { bot, body, terrain } = task
  for (let attempt = 0; attempt < MEETING_ATTEMPTS; ) {
    await getThrough(task, player)
    const catcher = await meet(task, player)
    const shouldStop = () => requirePlayer(body, player).xzDistanceTo(catcher) > 0.3
    /** @type {(feet: Vec3, cramped: boolean) => import('./trajectory').Aim | undefined} */
    const aimFrom = (feet, cramped) =>
      aimToss(terrain, feet, catcher, [...otherPlayers(bot, player), ...(cramped ? [] : [feet])])
    const here = bot.entity.onGround && aimFrom(bot.entity.position, false)
    if (here) return here

    // The middle of a cell may do where the bot's exact place does not; then it tries another.
    const tried = attempt > 0 ? cellOf(terrain, bot.entity.position) : null
    /** @param {Point} cell */
    const isStand = (cell) => {
      const feet = feetIn(cell)
      if (feet.xzDistanceTo(catcher) > TOSS_RANGE || !terrain.canStand(cell.x, cell.y, cell.z)) return false
      return !(tried && feetIn(tried).equals(feet)) && aimFrom(feet, false) !== undefined
    }
    // A search for a place that does not exist takes seconds, as for a player who stands on a chest.
    const hasStand = AROUND_CATCHER.some(([x, y, z]) => isStand(catcher.floored().offset(x, y, z)))
    const trip = hasStand
      ? await travel(task, towards(catcher, 2, isStand), { shouldStop, detourSeconds: 30 })
      : 'no_path'
    const cramped = trip === 'no_path' || trip === 'stuck'
    if (cramped) await travel(task, within(catcher, 1.5), { shouldStop })
    if (shouldStop()) continue
    await task.until(() => Math.hypot(bot.entity.velocity.x, bot.entity.velocity.z) < 0.01, 500)
    const aim =
      aimFrom(bot.entity.position, false) ?? (cramped || attempt > 0 ? aimFrom(bot.entity.position, true) : undefined)
    if (aim) return aim
    if (cramped) break
    attempt++
  }
  throw new Failure('no_path', `Found no place from which a toss reaches ${player} and nobody else.`)
}

/**
 * Tosses the items and steps out of their way.
 * @param {Task} task
 * @param {import('./trajectory').Aim} aim
 * @param {Items} items
 * @param {(toss: Toss, thrown: Items) => void} onThrown
 */
async function throwItems(task, aim, items, onThrown) {
  const { bot } = task
  bot.look(aim.yaw, aim.pitch, true)
  await task.tick()
  const before = countItems(bot)
  const flight = new Toss(task.body, items, aim.landing)
  task.check()
  task.unknown = items
  await task.body.windows.clickThrough(task, toss(allStacks(bot), items))
  flight.wasAnswered()
  const thrown = surplus(before, countItems(bot))
  task.unknown = thrown
  if (isEmpty(thrown)) throw new Failure('refused', 'The server did not allow the toss.')
  onThrown(flight, thrown)
  await withinTicks(task, () => isEmpty(surplus(thrown, flight.appeared())), SPAWN_TICKS)
  if (inPickupBox(bot.entity.position, aim.landing, 0.2)) {
    const away = nearest((cell) => !inPickupBox(feetIn(cell), aim.landing, 1))
    await travel(task, away, { detourSeconds: 5, shouldStop: () => flight.lying().length === 0 })
  }
}

/**
 * @param {import('./toss').Pickup[]} pickups by others than the catcher
 * @param {Entity[]} lying
 */
function whereabouts(pickups, lying) {
  const takers = [...new Set(pickups.map(({ by }) => by))]
  const parts = [
    ...takers.map((taker) => `${taker} picked up ${amounts(tally(pickups.filter(({ by }) => by === taker)))}`),
    ...lying.map(
      (drop) => `${contentOf(drop)?.count} ${contentOf(drop)?.name} lay on the ground at ${spot(drop.position)}`,
    ),
  ]
  return parts.join(' and ') || 'the rest vanished'
}

/** @type {Skill<'give', {thrown: boolean}>} */
async function give(task, { player, items, near, thrown }) {
  const { bot, body } = task
  /** @type {Items} */
  let tossed = {}
  /** @type {Items} */
  let received = {}
  /** What others were seen to pick up.
   * @type {Items} */
  let intercepted = {}
  let flight = thrown ? Toss.lastOf(body) : undefined
  const owed = () => surplus(items, received)
  task.report(
    () => ({ tossed, received: surplus(items, owed()), ...(!isEmpty(intercepted) && { intercepted }) }),
    () => ({ items: owed(), thrown: flight !== undefined }),
  )
  task.keep = new Set(Object.keys(items))
  task.isPatient = true
  task.unknown = flight?.items ?? {}
  if (player === body.name) throw new Failure('not_seen', `${player} cannot hand items to itself.`)
  /** @param {Entity} drop */
  const hasMissed = (drop) => {
    const feet = findPlayer(body, player)
    return !feet || !inPickupBox(feet, drop.position, -0.2)
  }
  const missing = surplus(items, await body.windows.confirm(task))
  if (!flight && !isEmpty(missing)) throw new Failure('missing_items', `The inventory lacks ${amounts(missing)}.`)
  const isSeen = () => findPlayer(body, player) !== undefined
  if (near && !isSeen() && Object.hasOwn(bot.players, player)) {
    await travel(task, within(feetIn(near), NEARBY), { shouldStop: isSeen })
  }

  for (let round = 1; !isEmpty(owed()); round++) {
    if (!flight) {
      await throwItems(task, await takeAim(task, player), owed(), (begun, batch) => {
        flight = begun
        // What came back and is thrown again counts once.
        tossed = { ...batch, ...tossed }
      })
    }
    const isToFetch = (/** @type {Entity} */ drop) => round < TOSSES && hasMissed(drop)
    const { pickups, lying } = await /** @type {Toss} */ (flight).outcome(task, isToFetch)
    flight = undefined
    received = sum(received, tally(pickups.filter(({ by }) => by === player)))
    const astray = pickups.filter(({ by }) => by !== player)
    intercepted = sum(intercepted, tally(astray.filter(({ by }) => by !== bot.username)))
    // What still lies there may yet be picked up.
    task.unknown = surplus(task.unknown, tally(pickups))
    await body.windows.confirm(task)
    const cameBack = isEmpty(surplus(owed(), tally(astray.filter(({ by }) => by === bot.username))))
    if (!isEmpty(owed()) && (!cameBack || round === TOSSES)) {
      throw task.failure('not_received', `${player} did not get ${amounts(owed())}: ${whereabouts(astray, lying)}.`)
    }
  }
  return `Gave ${isEmpty(items) ? 'it all' : amounts(items)} to ${player}.`
}

module.exports = { give, skills: { deliver: give, give } }
