const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { nearest, towards } = require('../../motion/goals')
const { SCAFFOLD } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { contentOf, watchDrops } = require('../../world/items/drops')
const { countItems, isEmpty, roomFor, surplus } = require('../../world/items/inventory')
const { findPlayer, otherPlayers } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { makeRoom } = require('../store/jettison')
const { isEitherDeep, waitInRock } = require('./burrowing')
const { isGoodForCatching } = require('./meeting')
const { handOf } = require('./trajectory')

/** The catcher walks towards the giver until this close; the rest is the giver's part. */
const NEARBY = 8
const DETOUR_SECONDS = 45
/** How long a catcher that found no better place waits before it looks again. */
const RETRY_MS = 5000
/** How long after a lost toss the giver may still toss again. */
const SECOND_TOSS_MS = 12_000
const BACK_OFF_MS = 2000

/**
 * Makes one move that helps the meeting along, if one is needed.
 * @param {Task} task
 * @param {string} player
 * @param {() => boolean} isTossed
 * @returns {Promise<boolean>} false if the bot found no way
 */
async function takePosition(task, player, isTossed) {
  const { bot, body, terrain } = task
  const giver = findPlayer(body, player)
  if (giver && isEitherDeep(task, giver)) return waitInRock(task, player, giver, isTossed)
  const distance = () => findPlayer(body, player)?.xzDistanceTo(bot.entity.position) ?? 0
  /** @param {Point} cell */
  const isGood = (cell) => isGoodForCatching(terrain, cell, otherPlayers(bot, player))
  let goal = nearest(isGood)
  let shouldStop = isTossed
  if (giver && distance() > NEARBY) {
    goal = towards(giver, NEARBY - 1, (cell) => feetIn(cell).xzDistanceTo(giver) < NEARBY - 1)
    const hasMoved = () => (findPlayer(body, player)?.distanceTo(giver) ?? 0) > distance() / 2
    shouldStop = () => isTossed() || distance() < NEARBY - 1 || hasMoved()
  } else if (isGood(await settle(task))) {
    return true
  }
  const trip = await travel(task, goal, { shouldStop, detourSeconds: DETOUR_SECONDS })
  if (trip === 'arrived' && shouldStop === isTossed) {
    // Two catchers on one spot choose the same next one, for ever, unless one of them waits longer.
    const here = await settle(task)
    await task.until(() => isTossed() || isGood(here), Math.random() * BACK_OFF_MS)
  }
  return trip === 'arrived' || trip === 'stopped'
}

/** @type {Skill<'receive'>} */
async function receive(task, { player, items, since }) {
  const { bot, body } = task
  let before = since ?? countItems(bot)
  const owed = () => surplus(items, surplus(countItems(bot), before))
  task.report(
    () => ({ gained: surplus(items, owed()) }),
    () => ({ items: owed(), since: countItems(bot) }),
  )
  task.keep = new Set(Object.keys(items))
  const now = await body.windows.confirm(task)
  before = since ?? now
  await makeRoom(task, owed())
  const crowded = Object.keys(owed()).find((name) => roomFor(bot, name) < owed()[name])
  if (crowded) throw new Failure('inventory_full', `There is no room for ${items[crowded]} ${crowded}.`)

  const giverHand = () => {
    const feet = findPlayer(body, player)
    return feet && handOf(feet)
  }
  // Other players are seen a few ticks late, hence the wide radius.
  const drops = watchDrops(bot, giverHand, 2)
  /** @param {Entity} entity */
  const isNear = (entity) => entity.name === 'item' && entity.position.distanceTo(bot.entity.position) < 2 * NEARBY
  if (since) drops.seen.push(...Object.values(bot.entities).filter(isNear))
  const lying = () =>
    drops.seen.filter(
      (drop) => drop.isValid && items[contentOf(drop)?.name ?? ''] && body.awareness.litter.accept(drop, player),
    )
  const isTossed = () => lying().length > 0 || isEmpty(owed())
  let giveUpAt = Infinity
  try {
    while (!isEmpty(owed())) {
      if (!Object.hasOwn(bot.players, player)) throw new Failure('not_seen', `${player} is not on the server.`)
      if (performance.now() > giveUpAt) {
        throw task.failure('not_received', `${player} tossed, but ${amounts(owed())} did not arrive.`)
      }
      if (lying().length > 0) {
        const fetched = lying()
        await fetchDrops(task, fetched)
        drops.seen.splice(0, Infinity, ...drops.seen.filter((drop) => !fetched.includes(drop)))
        await body.windows.confirm(task)
        giveUpAt = performance.now() + SECOND_TOSS_MS
      } else {
        await task.until(isTossed, (await takePosition(task, player, isTossed)) ? 100 : RETRY_MS)
      }
    }
  } finally {
    drops.close()
    // Dirt from the hive that its goal has no use for is for climbing on.
    if (task.needed?.includes(SCAFFOLD) ?? true) body.memory.keptDirt += surplus(items, owed())[SCAFFOLD] ?? 0
  }
  return `Received ${amounts(items)} from ${player}.`
}

module.exports = { skills: { receive } }
