// Holding out at a spawner of blazes.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { nearest, towards } = require('../../motion/goals')
const { bringIntoView, travel } = require('../../motion/travel')
const { canSee, creaturesWithin, isInSight, reasonToSpare } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { foesWithin } = require('../../world/foes')
const { contentOf } = require('../../world/items/drops')
const { countItems, ownStacks, roomFor, surplus } = require('../../world/items/inventory')
const { feetIn } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { makeRoom } = require('../store/jettison')
const { fight } = require('./melee')
const { Parry, takeShield } = require('./parrying')

/** A spawner works while a player is within 16 blocks. */
const [POST, BATTLEFIELD, OUT_OF_RANGE] = [4, 16, 18]
const ARMS_LENGTH = 4
/** A blaze that hovers higher over the bot's feet than this is waited for. */
const HIGHEST = 4
/** A fireball and its flames take 9. */
const [HURT, HEALED] = [11, 17]
const HEALING_FOOD = 18
const WATCH_TICKS = 10
/** Longer than a spawner ever rests. */
const SILENCE_MS = 90_000
const RETREAT_SECONDS = 20
const LOST = ['no_path', 'stuck', 'got_away', 'refused']

/** @type {(task: Task) => Entity[]} */
const blazesAround = ({ bot, body }) =>
  creaturesWithin(bot, 2 * BATTLEFIELD).filter((each) => each.name === 'blaze' && !reasonToSpare(body, each))

/** @type {(task: Task, foe: Entity) => boolean} */
const isLevel = ({ bot }, foe) => Math.abs(foe.position.y - bot.entity.position.y) <= HIGHEST

/** @param {Task} task whether it has eaten enough to heal, or has something to eat */
const canHeal = ({ bot }) =>
  bot.food >= HEALING_FOOD || ownStacks(bot).some(({ name }) => bot.registry.foodsByName[name])

/** @type {(task: Task) => Promise<unknown>} for a moment, and behind the shield for as long as shots come */
function standFast(task) {
  const parry = new Parry(task)
  let ticks = 0
  return task
    .eachTick(() => {
      const fire = parry.source()
      if (fire && parry.block(fire)) return ++ticks > 6 * WATCH_TICKS ? true : undefined
      return ++ticks > WATCH_TICKS ? true : undefined
    })
    .finally(() => parry.lower())
}

/** @type {(task: Task) => boolean} whether it had better stop walking */
const isUnderFire = (task) => countItems(task.bot).shield > 0 && new Parry(task).source() !== undefined

/** @type {(task: TaskOf<'besiege'>, spawner: Vec3) => Promise<void>} */
async function recover(task, spawner) {
  const { bot, terrain } = task
  /** @param {Point} cell */
  const isSheltered = (cell) =>
    feetIn(cell).distanceTo(spawner) > OUT_OF_RANGE ||
    !blazesAround(task).some((blaze) => isInSight(terrain, feetIn(cell), blaze))
  while (bot.health < HEALED && canHeal(task)) {
    if (foesWithin(bot, ARMS_LENGTH).some((foe) => canSee(bot, terrain, foe)) && bot.health > HURT) return
    const shelter = nearest((cell) => terrain.canStand(cell.x, cell.y, cell.z) && isSheltered(cell))
    await travel(task, shelter, { detourSeconds: RETREAT_SECONDS, shouldStop: () => isUnderFire(task) })
    await standFast(task)
  }
  if (bot.health <= HURT)
    throw task.failure('too_hurt', 'The bot is too badly hurt to fight on, and has nothing to eat.')
}

/** @type {(task: TaskOf<'besiege'>, foe: Entity) => Promise<void>} */
async function engage(task, foe) {
  const { bot } = task
  try {
    await fight(task, foe, 2 * BATTLEFIELD, () => bot.health <= HURT || !isLevel(task, foe))
  } catch (error) {
    if (!(error instanceof Failure) || !LOST.includes(error.code)) throw error
  }
}

/** @type {Skill<'besiege', {since: Items}>} */
async function besiege(task, { item, count, spawner, since }) {
  const { bot, body, terrain } = task
  const before = since ?? (await body.windows.confirm(task))
  const gained = () => surplus(countItems(bot), before)
  const got = () => gained()[item] ?? 0
  task.report(
    () => ({ gained: gained() }),
    () => ({ count: count - got(), since: countItems(bot) }),
  )
  await takeShield(task)
  await bringIntoView(task, spawner)
  const middle = feetIn(spawner)
  const post = towards(
    middle,
    POST,
    (cell) => feetIn(cell).distanceTo(middle) <= POST && Math.abs(cell.y - spawner.y) <= 1,
  )
  /** @type {Set<Entity>} */
  const tried = new Set()
  /** @param {Entity} drop */
  const isLoot = (drop) =>
    contentOf(drop)?.name === item && drop.position.distanceTo(middle) < BATTLEFIELD && !tried.has(drop)
  /** @param {Entity} foe */
  const isFair = (foe) =>
    isLevel(task, foe) && !body.awareness.isShunned(foe) && !reasonToSpare(body, foe) && canSee(bot, terrain, foe)
  const nextFoe = () => foesWithin(bot, BATTLEFIELD).find(isFair)
  const needsShield = () => isUnderFire(task) || bot.health <= HURT || nextFoe() !== undefined

  for (let heardAt = performance.now(); got() < count; await task.tick()) {
    if (terrain.atPoint(spawner).name !== 'spawner')
      throw new Failure('gone', `The spawner at ${spot(spawner)} is gone.`)
    await makeRoom(task, { [item]: 1 })
    if (roomFor(bot, item) === 0) throw new Failure('inventory_full', `There is no room for ${item}.`)
    const isAtPost = bot.entity.position.distanceTo(middle) <= POST + 1
    if (!isAtPost || blazesAround(task).length > 0) heardAt = performance.now()
    const [foe, loot] = [nextFoe(), entitiesOf(bot, 'item').find(isLoot)]
    if (bot.health <= HURT) await recover(task, middle)
    else if (foe) await engage(task, foe)
    else if (isUnderFire(task)) await standFast(task)
    else if (loot) await fetchDrops(task, [loot]).finally(() => tried.add(loot))
    else if (!isAtPost) {
      const trip = await travel(task, post, { shouldStop: needsShield })
      if (trip === 'no_path' || trip === 'stuck')
        throw new Failure('no_path', `There is no way to the spawner at ${spot(spawner)}.`)
    } else if (performance.now() - heardAt > SILENCE_MS)
      throw new Failure(
        'gone',
        `No blaze comes from the spawner at ${spot(spawner)}. Is it lit up, or the game peaceful?`,
      )
    else await standFast(task)
  }
  await body.windows.confirm(task)
  return `Gained ${amounts(gained())}.`
}

module.exports = { skills: { besiege } }
