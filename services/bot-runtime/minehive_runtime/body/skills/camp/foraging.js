// What an idle bot may take for itself: a little wood and meat, from the wild.

const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { catchUp } = require('../../hands/effects')
const { Policy } = require('../../motion/policy')
const { settle } = require('../../motion/travel')
const { animalTarget, blockTarget } = require('../../world/claims/claims')
const { creaturesWithin, isPrey, reasonToSpare } = require('../../world/creatures')
const { watchDrops } = require('../../world/items/drops')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { isOfSwarm } = require('../../world/players')
const { Wilds } = require('../../world/structures/wilds')
const { clusterAt } = require('../../world/terrain/clusters')
const { Daylight } = require('../../world/terrain/daylight')
const { findNearest } = require('../../world/terrain/scan')
const { keyOf } = require('../../world/terrain/terrain')
const { hunt } = require('../fight/attack')
const { fetchDrops } = require('../gather/fetch-drops')
const { approach, mine } = require('../gather/mining')
const { walkLeg } = require('../go/scouting')
const { lightly } = require('../tidy/walking-lightly')

/** A search leads this far out, in about 20 s, and brings as much land again into view. */
const [SEARCH_BLOCKS, SEARCH_LEGS] = [90, 5]
/** Running makes hungry, so only a bot that is fed searches, and not often. */
const [SEARCH_FOOD, SEARCH_PAUSE_MS] = [17, 60_000]
/** Each search turns by the golden angle, so that none repeats an earlier one. */
const TURN = 2.4
/** The rest of the tree is felled later, which for a giant would be an afternoon's climbing. */
const MOST_LOGS = 12
/** The highest log that is worth cutting from the ground. */
const OVERHEAD = 3
const DETOUR_SECONDS = 30
const MOST_MISSES = 3
/** So many grown animals of a kind are left within this many blocks, so that they can be bred. */
const [PAIR, HERD_BLOCKS] = [2, 24]
/** A person this near to an animal may be leading it home. */
const HERDER_BLOCKS = 12
const LOOT_MS = 750

/**
 * @template {TaskOf<'cutWood'> | TaskOf<'huntSpare'>} T
 * @param {T} task
 * @returns {Promise<() => Items>} what the bot has gained since
 */
async function setOut(task) {
  const { bot, body, terrain } = task
  if (body.marks.isPosted && !new Daylight(terrain).reaches(await settle(task))) {
    throw new Failure('not_allowed', 'The bot stays indoors or under ground, where it was sent.')
  }
  const before = await body.windows.confirm(task)
  const gained = () => surplus(countItems(bot), before)
  task.report(() => ({ gained: gained() }))
  return gained
}

/** When each bot last searched, and which way.
 * @type {WeakMap<BotBody, {at: number, angle: number}>} */
const lastSearch = new WeakMap()

/**
 * @template T
 * @param {Task} task
 * @param {boolean} searches
 * @param {() => Promise<T | undefined> | T | undefined} look
 * @returns {Promise<T | undefined>} what it has found from here, or else on a walk
 */
async function seek(task, searches, look) {
  const { bot, body } = task
  let found = await look()
  const last = lastSearch.get(body) ?? { at: -Infinity, angle: bot.entity.id * TURN }
  const isRested = bot.food >= SEARCH_FOOD && performance.now() - last.at > SEARCH_PAUSE_MS
  if (found || !searches || !isRested || body.marks.isPosted) return found
  const angle = last.angle + TURN
  lastSearch.set(body, { at: performance.now(), angle })
  const toward = bot.entity.position.offset(SEARCH_BLOCKS * Math.cos(angle), 0, SEARCH_BLOCKS * Math.sin(angle))
  for (let leg = 0; leg < SEARCH_LEGS && !found; leg++) {
    if ((await lightly(task, () => walkLeg(task, toward))) !== 'arrived') break
    found = await look()
  }
  return found
}

/** @type {(task: Task, radius: number, missed: Set<number>) => Promise<Point | undefined>} low in a small wild tree */
async function findLog(task, radius, missed) {
  const { bot, body, terrain } = task
  const [policy, wilds, daylight] = [new Policy(task), new Wilds(body), new Daylight(terrain)]
  /** @param {Point} log */
  const accepts = (log) => {
    const { x, y, z } = log
    const height = y - daylight.skyline(x, z)
    if (height < 0 || height > OVERHEAD || missed.has(keyOf(log)) || !policy.isSafeToBreak(x, y, z)) return false
    const isTaken = body.claims.others.some(({ target: { low } }) => low && Math.hypot(low.x - x, low.z - z) < 3)
    if (isTaken || roomFor(bot, terrain.atPoint(log).name) === 0 || !wilds.include(log)) return false
    const isSmall = clusterAt(terrain, log, () => true).size <= MOST_LOGS
    return isSmall && policy.buildings.judgeLog(log) === 'tree' && !policy.againstTaking(log)
  }
  return (await findNearest(task, { wants: ({ log }) => log, radius, limit: 1, accepts }))[0]
}

/** @type {Skill<'cutWood'>} */
async function cutWood(task, { radius, searches }) {
  const { body, terrain } = task
  const gained = await setOut(task)
  /** @type {Set<number>} */
  const missed = new Set()
  while (missed.size < MOST_MISSES) {
    const log = await seek(task, searches, () => findLog(task, radius, missed))
    if (!log) throw new Failure('none_nearby', `There is no small wild tree within ${radius} blocks.`)
    const { name } = terrain.atPoint(log)
    if (body.claims.rival(blockTarget(name, log))) continue
    body.claims.set(blockTarget(name, log))
    const trip = await lightly(task, () => approach(task, log, { detourSeconds: DETOUR_SECONDS }))
    const drops = trip === 'arrived' && terrain.atPoint(log).name === name ? await mine(task, log) : null
    await lightly(task, () => fetchDrops(task, drops ?? []))
    await body.windows.confirm(task)
    if (gained()[name]) return `Gained ${amounts(gained())}.`
    missed.add(keyOf(log))
  }
  throw new Failure('no_path', 'The bot could not get at the trees nearby.')
}

/**
 * The pair that stays is told by the animals' ids, so bots that hunt side by side agree on it without a word.
 * @type {(herd: Entity[], animal: Entity) => boolean}
 */
function isSurplus(herd, animal) {
  /** @param {Entity} other */
  const outranks = (other) =>
    other.name === animal.name && other.id < animal.id && other.position.distanceTo(animal.position) <= HERD_BLOCKS
  return herd.filter(outranks).length >= PAIR
}

/** @type {(task: Task, radius: number) => Entity | undefined} */
function findPrey({ bot, body, terrain }, radius) {
  const wilds = new Wilds(body)
  const creatures = creaturesWithin(bot, radius)
  const people = creatures.filter(({ username }) => username && !isOfSwarm(body, username))
  // Raw chicken sickens.
  const herd = creatures.filter((one) => isPrey(one) && one.name !== 'chicken' && !reasonToSpare(body, one))
  return herd.find((animal) => {
    const cell = animal.position.floored()
    if (!isSurplus(herd, animal) || body.awareness.isShunned(animal) || terrain.atPoint(cell).water) return false
    const isLed = people.some(({ position }) => position.distanceTo(animal.position) < HERDER_BLOCKS)
    const isFree = !isLed && !body.claims.rival(animalTarget(animal)) && !body.rules.againstChanging(cell)
    return isFree && wilds.include(cell)
  })
}

/** @type {Skill<'huntSpare'>} */
async function huntSpare(task, { radius, searches }) {
  const { bot, body } = task
  const gained = await setOut(task)
  if (bot.inventory.emptySlotCount() === 0) throw new Failure('inventory_full', 'There is no room for meat.')
  const prey = await seek(task, searches, () => findPrey(task, radius))
  if (!prey) throw new Failure('none_nearby', `No wild herd within ${radius} blocks can spare an animal.`)
  const loot = watchDrops(bot, () => prey.position, 2)
  try {
    if (!(await lightly(task, () => hunt(task, prey)))) throw task.failure('got_away', `The ${prey.name} got away.`)
    if (!(await task.until(() => loot.seen.length > 0, LOOT_MS))) await catchUp(task)
  } finally {
    loot.close()
  }
  await lightly(task, () => fetchDrops(task, loot.seen))
  await body.windows.confirm(task)
  return `Killed a wild ${prey.name} and gained ${amounts(gained())}.`
}

module.exports = { isSurplus, skills: { cutWood, huntSpare } }
