// Fighting blazes at their spawner. A blaze shoots 3 s after it has seen a player and dies in 2, so the bot waits close by.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { reaches } = require('../../hands/set-block')
const { nearest, towards } = require('../../motion/goals')
const { digDirt } = require('../../motion/last-resort')
const { steerExactly } = require('../../motion/steering')
const { bringIntoView, settle, travel } = require('../../motion/travel')
const { canSee, isInSight, reasonToSpare } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { foesWithin } = require('../../world/foes')
const { contentOf, inPickupBox } = require('../../world/items/drops')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { ALL_AROUND } = require('../../world/terrain/clusters')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { makeRoom } = require('../store/jettison')
const { leaveCover, ownCover } = require('./cover')
const { gearUp } = require('./gear')
const { SHOT_RANGE, eatUp, isHurt, isUnderFire, isWatched, recover, standFast } = require('./holding-out')
const { fight, takeWeapon } = require('./melee')

/** A spawner works while a player is within 16 blocks. */
const [POST, BATTLEFIELD, OUT_OF_RANGE] = [4, 12, 24]
/** A blaze that hovers higher over the bot's feet than this, or has sunk lower, is waited for. */
const HIGHEST = 4
/** A leap stays within this of the spawner's level. */
const DECK = 1.5
/** Longer than a spawner ever rests. */
const SILENCE_MS = 90_000
/** What could not be got at is tried again after this long. */
const RETRY_MS = 3000
/** How far a bot moves from the middle of its cell to get at a drop. */
const [LEAN, LEANING_TICKS] = [0.2, 20]
const ERRAND_SECONDS = 10
/** Fire or a partner's walls may bar the way for so long. */
const BARRED_MS = 45_000
/** Unlike walls of cobblestone, those of netherrack shut no partner in if their builder dies. */
const COVER_BLOCKS = 14
const WITHDRAWAL_MS = 90_000
const ARMS = [
  { label: 'shield', pattern: /^shield$/ },
  { label: 'axe or sword', pattern: /_(axe|sword)$/ },
]
const LOST = ['no_path', 'stuck', 'got_away', 'refused']

/** What each bot at a spawner still lacks of its share, which is less than 0 if it has picked up more.
 * @type {WeakMap<BotBody, {cause: string, lacking: () => number}>} */
const shares = new WeakMap()

/**
 * Bots that fight for one goal stay until they have enough between them, so that none is left there alone.
 * @type {(body: BotBody, cause: string) => boolean}
 */
function hasPartyEnough(body, cause) {
  const party = [body, ...body.siblings]
    .flatMap((each) => shares.get(each) ?? [])
    .filter((each) => each.cause === cause)
  return party.reduce((sum, { lacking }) => sum + lacking(), 0) <= 0
}

class Siege {
  /** Until when each foe or drop is left alone.
   * @type {WeakMap<Entity, number>} */
  #putOff = new WeakMap()
  #task
  #middle

  /**
   * @param {TaskOf<'besiege'>} task
   * @param {Point} spawner
   */
  constructor(task, spawner) {
    this.#task = task
    this.#middle = feetIn(spawner)
  }

  get distance() {
    return this.#task.bot.entity.position.distanceTo(this.#middle)
  }

  /** How far it goes for a foe. From under the deck there is mostly no way to one, and trying only holds it up. */
  get range() {
    const isOnDeck = Math.abs(this.#task.bot.entity.position.y - this.#middle.y) <= DECK
    return isOnDeck && this.distance <= OUT_OF_RANGE ? BATTLEFIELD : POST
  }

  /** @param {Entity} entity */
  #isOpen(entity) {
    return performance.now() > (this.#putOff.get(entity) ?? 0)
  }

  /** @param {Entity} foe */
  #isLevel(foe) {
    return Math.abs(foe.position.y - this.#task.bot.entity.position.y) <= HIGHEST
  }

  /** @param {number} range */
  #foeWithin(range) {
    const { bot, body, terrain } = this.#task
    return foesWithin(bot, range).find(
      (foe) => this.#isOpen(foe) && this.#isLevel(foe) && !reasonToSpare(body, foe) && canSee(bot, terrain, foe),
    )
  }

  /** @param {number} range */
  #isPressed(range) {
    return isUnderFire(this.#task) || this.#foeWithin(range) !== undefined
  }

  /** @param {Entity} foe */
  async #engage(foe) {
    const task = this.#task
    const wasHurt = isHurt(task)
    try {
      await fight(task, foe, OUT_OF_RANGE, () => isUnderFire(task) || isHurt(task) !== wasHurt || !this.#isLevel(foe))
    } catch (error) {
      if (!(error instanceof Failure) || !LOST.includes(error.code)) throw error
      this.#putOff.set(foe, performance.now() + RETRY_MS)
    }
  }

  /** Fire that has been lit beside the bot bars its way, and a blow may push it in. */
  async #putOutFire() {
    const { bot, terrain } = this.#task
    const cell = cellOf(terrain, bot.entity.position)
    const fire = ALL_AROUND.map((step) => cell.offset(step.x, step.y, step.z)).find(
      (each) => terrain.atPoint(each).name === 'fire',
    )
    const isLoose = fire && terrain.at(fire.x, fire.y - 1, fire.z).name.startsWith('nether_brick')
    return Boolean(isLoose && (await breakBlock(this.#task, fire)))
  }

  /**
   * Does what cannot wait.
   * @param {number} range of the foes that it goes for
   * @returns {Promise<boolean>} false if there was nothing
   */
  async defend(range) {
    const task = this.#task
    const { bot, terrain } = task
    await gearUp(task)
    const cell = cellOf(terrain, bot.entity.position)
    const foe = this.#foeWithin(range)
    if (isUnderFire(task)) await standFast(task)
    else if (ownCover(task).some((block) => reaches(cell, block)) && !(foe && terrain.hasRoom(cell, 2)))
      await leaveCover(task, () => this.#isPressed(range))
    else if (foe) await this.#engage(foe)
    else return (await this.#putOutFire()) || (!isWatched(task, BATTLEFIELD) && eatUp(task))
    return true
  }

  /** @type {(goal: import('../../motion/goals').Goal, range: number, detourSeconds?: number) => Promise<boolean>} */
  async #advance(goal, range, detourSeconds) {
    const task = this.#task
    const wasHurt = isHurt(task)
    const shouldStop = () => isHurt(task) !== wasHurt || this.#isPressed(range)
    const trip = await travel(task, goal, { detourSeconds, shouldStop })
    return trip === 'arrived' || trip === 'stopped'
  }

  /** @param {string} item */
  async pickUp(item) {
    const { bot, body } = this.#task
    const drop = entitiesOf(bot, 'item').find(
      (each) =>
        contentOf(each)?.name === item &&
        this.#isOpen(each) &&
        each.position.distanceTo(this.#middle) < OUT_OF_RANGE &&
        !body.awareness.litter.isSomebodys(each),
    )
    if (!drop) return false
    const goal = towards(drop.position, 1, (cell) => inPickupBox(feetIn(cell), drop.position, LEAN))
    const hasWay = await this.#advance(goal, BATTLEFIELD / 2, ERRAND_SECONDS)
    if (hasWay && (!drop.isValid || this.#isPressed(BATTLEFIELD / 2))) return true
    this.#putOff.set(drop, performance.now() + RETRY_MS)
    let ticks = 0
    // A rod may lie on a railing, or beyond. Nobody who sneaks falls off an edge.
    await this.#task.eachTick(() => {
      if (!hasWay || !drop.isValid || ++ticks > LEANING_TICKS || this.#isPressed(POST)) return true
      bot.setControlState('sneak', true)
      if (!inPickupBox(bot.entity.position, drop.position, -LEAN)) steerExactly(bot, drop.position)
      else bot.setControlState('forward', false)
    })
    return true
  }

  /** @type {(cell: Point, within: number) => boolean} near the spawner, with no railing or rock between */
  #isPost(cell, within) {
    const [feet, middle] = [feetIn(cell), this.#middle]
    const distance = feet.distanceTo(middle)
    if (distance > within || Math.abs(cell.y - middle.y) > 1) return false
    for (let out = 1; out < distance; out += 0.5) {
      const { x, z } = middle.plus(feet.minus(middle).scaled(out / distance)).floor()
      const isOwnCell = x === cell.x && z === cell.z
      if (!isOwnCell && [0, 1].some((up) => this.#task.terrain.at(x, middle.y + up, z).solid)) return false
    }
    return true
  }

  get isAtPost() {
    const { bot, terrain } = this.#task
    return this.#isPost(cellOf(terrain, bot.entity.position), POST + 1)
  }

  /** @returns {Promise<boolean>} false if there is no way */
  takePost() {
    return this.#advance(
      towards(this.#middle, POST, (cell) => this.#isPost(cell, POST)),
      this.range,
    )
  }

  /** Takes its walls down, and goes where the spawner rests and no blaze sees it. An idle bot would be shot. */
  async withdraw() {
    const task = this.#task
    const { bot, terrain } = task
    /** @param {Point} cell */
    const isSafe = (cell) =>
      feetIn(cell).distanceTo(this.#middle) > OUT_OF_RANGE &&
      !foesWithin(bot, SHOT_RANGE).some((foe) => isInSight(terrain, feetIn(cell), foe))
    const away = nearest(isSafe, (cell) => OUT_OF_RANGE - feetIn(cell).distanceTo(this.#middle))
    for (const end = performance.now() + WITHDRAWAL_MS; performance.now() < end; await task.tick()) {
      if (isHurt(task) && (await recover(task)) === 'healed') continue
      if (await this.defend(POST)) continue
      const [block] = ownCover(task)
      if (block) {
        const beside = towards(block, 2, (cell) => reaches(cell, block))
        if (!(await this.#advance(beside, POST, ERRAND_SECONDS))) task.body.memory.cover.shift()
      } else if (isSafe(cellOf(terrain, bot.entity.position)) || !(await this.#advance(away, POST, 6 * ERRAND_SECONDS)))
        return
    }
  }
}

/** @type {Skill<'besiege', {enough: number}>} */
async function besiege(task, { item, count, spawner, enough }) {
  const { bot, body, terrain } = task
  let before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  task.keep.add(item)
  task.report(
    () => ({ gained: gained() }),
    () => ({ enough }),
  )
  before = await body.windows.confirm(task)
  enough ??= (before[item] ?? 0) + count
  body.memory.spawner = spawner
  await gearUp(task)
  await bringIntoView(task, spawner)
  const siege = new Siege(task, spawner)
  const isInReach = () => siege.distance < OUT_OF_RANGE || isWatched(task, SHOT_RANGE)
  // It is not worth climbing down from a fortress's bridge for.
  const isOnGround = terrain.atPoint((await settle(task)).offset(0, -1, 0)).ground
  if (body.rules.dig && isOnGround) await digDirt(task, COVER_BLOCKS, spawner, isInReach)
  const where = `the spawner at ${spot(spawner)}`
  const cause = `${task.permit?.goal} ${item} ${where}`
  const share = { cause, lacking: () => Number(enough) - (countItems(bot)[item] ?? 0) }

  /** @returns {Promise<Failure | undefined>} why it gave up */
  async function holdOut() {
    let barredAt = Infinity
    for (let heardAt = performance.now(); !hasPartyEnough(body, cause); await task.tick()) {
      if (terrain.atPoint(spawner).name !== 'spawner') return new Failure('gone', `There is no longer ${where}.`)
      const lost = ARMS.find(({ pattern }) => !Object.keys(countItems(bot)).some((name) => pattern.test(name)))
      if (lost) return new Failure('needs_tool', `The bot has no ${lost.label} to fight blazes with.`)
      await makeRoom(task, { [item]: 1 })
      if (roomFor(bot, item) === 0) return new Failure('inventory_full', `There is no room for ${item}.`)
      const { isAtPost } = siege
      if (!isAtPost || foesWithin(bot, BATTLEFIELD).length > 0) heardAt = performance.now()
      if (isHurt(task) && (await recover(task)) === 'starved')
        return task.failure('too_hurt', 'The bot is too badly hurt to fight on, and has nothing to eat.')
      if ((await siege.defend(siege.range)) || (await siege.pickUp(item))) continue
      if (performance.now() - heardAt > SILENCE_MS)
        return new Failure('gone', `No blaze comes from ${where}. Is it lit up, or the game peaceful?`)
      await takeWeapon(task, 'blaze')
      if (isAtPost) await standFast(task)
      else if (await siege.takePost()) barredAt = Infinity
      else {
        barredAt = Math.min(barredAt, performance.now())
        if (performance.now() - barredAt > BARRED_MS) return new Failure('no_path', `There is no way to ${where}.`)
        await task.until(() => isUnderFire(task), RETRY_MS)
      }
    }
  }

  shares.set(body, share)
  let failure
  try {
    failure = await holdOut()
    if (failure) shares.delete(body)
    await siege.withdraw()
  } finally {
    shares.delete(body)
  }
  await body.windows.confirm(task)
  if (failure) throw failure
  return `Gained ${amounts(gained())}.`
}

module.exports = { skills: { besiege } }
