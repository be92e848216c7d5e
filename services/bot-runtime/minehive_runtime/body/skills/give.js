const { toss } = require('../hands/clicks')
const { contentOf, inPickupBox, watchDrops } = require('../hands/drops')
const { allStacks, countItems, isEmpty, surplus, tally } = require('../hands/inventory')
const { nearest, towards, within } = require('../movement/goals')
const { cellOf } = require('../movement/steering')
const { travel } = require('../movement/travel')
const { otherPlayers, requirePlayer } = require('../players')
const { Failure } = require('../task')
const { feetIn } = require('../terrain/sight')
const { amounts, spot } = require('../words')
const { aimToss, handOf } = require('./flight')
const { isGoodForCatching } = require('./meeting')

const TOSSES = 3
const MEETING_ATTEMPTS = 6
const TOSS_RANGE = 4
const NEARBY = 6
/** A catcher is ready after standing still this long: briefly on a good spot, longer on one that it may be leaving. */
const READY_MS = 200
const STAYING_MS = 2500
const SPAWN_MS = 1500
const PICKUP_MS = 10_000

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../hands/inventory').Items} Items
 * @typedef {import('./flight').Aim} Aim
 * @typedef {{by: string, name: string, count: number}} Pickup
 */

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
    // A swimmer bobs, so height counts for less.
    if (now.xzDistanceTo(place) > 0.1 || Math.abs(now.y - place.y) > 0.9) [place, since] = [now, performance.now()]
    const distance = () => bot.entity.position.xzDistanceTo(requirePlayer(body, player))
    if (distance() > NEARBY) {
      const shouldStop = () => distance() <= TOSS_RANGE || requirePlayer(body, player).distanceTo(now) > distance() / 2
      const goal = towards(now, TOSS_RANGE, (cell) => feetIn(cell).xzDistanceTo(now) <= TOSS_RANGE)
      const trip = await travel(task, goal, { shouldStop })
      if (trip === 'no_path' || trip === 'stuck') throw new Failure('no_path', `There is no way to ${player}.`)
      continue
    }
    const good = isGoodForCatching(terrain, cellOf(terrain, now), otherPlayers(bot, player))
    if (performance.now() - since > (good ? READY_MS : STAYING_MS)) return now
    await task.sleep(50)
  }
}

/**
 * Finds a place and an aim from which only the player gets the items. In close quarters the giver's own reach is
 * not counted, and it backs away after the toss.
 * @param {Task} task
 * @param {string} player
 * @returns {Promise<Aim>}
 */
async function takeAim(task, player) {
  const { bot, body, terrain } = task
  for (let attempt = 0; attempt < MEETING_ATTEMPTS; ) {
    const catcher = await meet(task, player)
    const shouldStop = () => requirePlayer(body, player).xzDistanceTo(catcher) > 0.3
    /** @type {(feet: import('vec3').Vec3, cramped: boolean) => Aim | undefined} */
    const aimFrom = (feet, cramped) =>
      aimToss(terrain, feet, catcher, [...otherPlayers(bot, player), ...(cramped ? [] : [feet])])
    const here = bot.entity.onGround && aimFrom(bot.entity.position, false)
    if (here) return here

    // The middle of a cell may do where the bot's exact place does not; then it tries another.
    const tried = attempt > 0 ? cellOf(terrain, bot.entity.position) : null
    const goal = towards(catcher, 2, (cell) => {
      const feet = feetIn(cell)
      if (feet.xzDistanceTo(catcher) > TOSS_RANGE || !terrain.canStand(cell.x, cell.y, cell.z)) return false
      return !(tried && feetIn(tried).equals(feet)) && aimFrom(feet, false) !== undefined
    })
    const trip = await travel(task, goal, { shouldStop, detourSeconds: 30 })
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
 * Tosses the items and waits, out of their way, until they are picked up.
 * @param {Task} task
 * @param {Aim} aim
 * @param {Items} items
 * @param {{tossed(items: Items): void, pickups: Pickup[]}} record
 * @returns {Promise<import('../hands/drops').Entity[]>} what still lies on the ground
 */
async function tossAndWatch(task, aim, items, record) {
  const { bot, body } = task
  const drops = watchDrops(bot, () => handOf(bot.entity.position), 1.5)
  // A drop merges into a like one that lies where it lands.
  const alike = Object.values(bot.entities).filter(
    (entity) =>
      entity.name === 'item' && items[contentOf(entity)?.name ?? ''] && entity.position.distanceTo(aim.landing) < 2,
  )
  const watched = () => [...drops.seen.filter((drop) => items[contentOf(drop)?.name ?? '']), ...alike]
  const lying = () => watched().filter((drop) => drop.isValid)
  /** @param {{collectedEntityId: number, collectorEntityId: number, pickupItemCount: number}} packet */
  const onCollect = ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
    const drop = watched().find(({ id }) => id === collectedEntityId)
    const collector = bot.entities[collectorEntityId]
    const by = collector?.username ?? collector?.name ?? 'someone'
    if (drop) record.pickups.push({ by, name: contentOf(drop)?.name ?? '', count: pickupItemCount })
  }
  bot._client.on('collect', onCollect)
  try {
    bot.look(aim.yaw, aim.pitch, true)
    await task.tick()
    const before = countItems(bot)
    try {
      await body.windows.click(task, toss(allStacks(bot), items))
    } finally {
      await body.windows.tidy()
      record.tossed(surplus(before, countItems(bot)))
    }
    const thrown = surplus(before, countItems(bot))
    if (isEmpty(thrown)) throw new Failure('refused', 'The server did not allow the toss.')
    await task.until(
      () => isEmpty(surplus(thrown, tally(drops.seen.flatMap((drop) => contentOf(drop) ?? [])))),
      SPAWN_MS,
    )
    drops.close()

    if (inPickupBox(bot.entity.position, aim.landing, 0.2)) {
      const away = nearest((cell) => !inPickupBox(feetIn(cell), aim.landing, 1))
      await travel(task, away, { detourSeconds: 5, shouldStop: () => lying().length === 0 })
    }
    await task.until(() => lying().length === 0, PICKUP_MS)
    return lying()
  } finally {
    drops.close()
    bot._client.off('collect', onCollect)
  }
}

/**
 * @param {Pickup[]} pickups by others than the catcher
 * @param {import('../hands/drops').Entity[]} lying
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

/**
 * Hands items to a player. It is done only once that player has been seen to pick them all up.
 * @param {Task} task
 * @param {{player: string, items: Items}} args
 */
async function give(task, { player, items }) {
  const { bot, body } = task
  /** @type {Items} */
  let tossed = {}
  /** @type {Pickup[]} */
  const pickups = []
  /** @param {string} taker */
  const takenBy = (taker) => tally(pickups.filter(({ by }) => by === taker))
  const owed = () => surplus(items, takenBy(player))
  task.progress = () => ({ tossed, received: surplus(items, owed()) })
  task.keep = new Set(Object.keys(items))
  if (player === body.name) throw new Failure('not_seen', `${player} cannot hand items to itself.`)
  const missing = surplus(items, await body.windows.confirm(task))
  if (!isEmpty(missing)) throw new Failure('missing_items', `The inventory lacks ${amounts(missing)}.`)

  for (let round = 1; ; round++) {
    const batch = owed()
    const earlier = pickups.length
    const record = {
      pickups,
      /** @param {Items} thrown what came back and is thrown again counts once */
      tossed(thrown) {
        tossed = { ...thrown, ...tossed }
      },
    }
    const lying = await tossAndWatch(task, await takeAim(task, player), batch, record)
    await body.windows.confirm(task)
    if (isEmpty(owed())) return `Gave ${amounts(items)} to ${player}.`
    const astray = pickups.slice(earlier).filter(({ by }) => by !== player)
    const cameBack = isEmpty(surplus(owed(), tally(astray.filter(({ by }) => by === bot.username))))
    if (!cameBack || round === TOSSES) {
      throw new Failure('not_received', `${player} did not get ${amounts(owed())}: ${whereabouts(astray, lying)}.`)
    }
  }
}

module.exports = { give }
