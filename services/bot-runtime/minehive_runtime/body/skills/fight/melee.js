// Fighting one creature.

const { getCooldown } = require('mineflayer-pvp/lib/Cooldown')
const { hold, spareTool } = require('../../hands/holding')
const { isClear, stride, wayAway } = require('../../motion/footwork')
const { towards } = require('../../motion/goals')
const { SPRINT_FOOD } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { canSee, creaturesWithin, distanceTo, isAlive, isPrey, metadataOf } = require('../../world/creatures')
const { foesWithin, isFoe, isSwelling, shoots, sizeOf } = require('../../world/foes')
const { ownStacks } = require('../../world/items/inventory')
const { EYE_HEIGHT, feetIn } = require('../../world/terrain/sight')
const { isInWater } = require('../../world/terrain/standing')
const { canShoot, shoot } = require('./archery')
const { Parry, dodge } = require('./parrying')
const { retreat } = require('./retreat')

const REACH = 3
/** A bot backs away from a monster that is nearer than this, since its own reach is the longer. */
const GUARD = 2.8
/** Further off than this, the way to the target is planned. */
const DUEL = 6
/** Prey, archers, phantoms and creepers are faced from further off. */
const CHASE = 14
/** A creeper swells within 3 blocks and calms down beyond 7. A bot waits for its weapon's charge between the two. */
const [CREEPER_GUARD, CREEPER_CALMS] = [4.5, 7.5]
/** A sword's sweep catches whoever is about this near to both the bot and its victim. */
const [SWEEP_FROM_BOT, SWEEP_FROM_VICTIM] = [3.5, 2]
/** After this many draws that did no harm, the bow is put away. */
const MAX_DRAWS = 4
/** A creature that was hit takes no such hit for 10 ticks. */
const IMMUNE_TICKS = 11
const TICK_MS = 50
const DETOUR_SECONDS = 6
/** A way is estimated at a run, and swimming takes far longer. */
const SWIM_DETOUR_SECONDS = 60
const IDLE_TICKS = 60
const MAX_APPROACHES = 8
const MAX_MISSES = 12
const WEAPONS = ['sword', 'axe', 'pickaxe', 'shovel'].flatMap((kind) =>
  ['netherite', 'diamond', 'iron', 'stone', 'golden', 'wooden'].map((material) => `${material}_${kind}`),
)

/** A blow sends a blaze drifting off, so few and heavy ones are best. With a leap, two of an axe kill it. */
const AGAINST_BLAZES = ['netherite', 'diamond', 'iron', 'stone'].map((material) => `${material}_axe`)
const AXE_DAMAGE = 9
/** A bot comes this much nearer before it falls again. */
const LEAP = 1.2

/** When each bot last struck, since the weapon's charge outlasts a fight.
 * @type {WeakMap<object, number>} */
const struckAt = new WeakMap()

/** @type {(target: Entity) => boolean} */
const flies = ({ name }) => name === 'phantom'

/** @type {(bot: Bot, target: Entity) => boolean} */
const isFarOff = (bot, target) =>
  distanceTo(bot, target) >
  (isPrey(target) || shoots(target) || flies(target) || target.name === 'creeper' ? CHASE : DUEL)

/**
 * Whether the target's box is in reach of the bot's eyes.
 * @param {Task} task
 * @param {Entity} target
 * @param {number} [reach]
 */
function canStrike({ bot, terrain }, target, reach = REACH) {
  const { x, y, z } = bot.entity.position.offset(0, EYE_HEIGHT, 0).subtract(target.position)
  const { width, height } = sizeOf(bot, target)
  const half = width / 2
  const gaps = [Math.abs(x) - half, Math.max(-y, y - height), Math.abs(z) - half]
  return Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) <= reach && canSee(bot, terrain, target)
}

/** @type {(task: Task, target: Entity) => boolean} a blow that is struck while falling does half as much again */
function isWorthALeap({ bot, terrain }, target) {
  const hasHeadroom = !bot.entity.onGround || terrain.atPoint(bot.entity.position.offset(0, 2.5, 0)).open
  return target.name === 'blaze' && hasHeadroom && !(metadataOf(bot, target, 'health') <= AXE_DAMAGE)
}

/** @type {(task: Task) => Entity[]} the creepers that are about to blow up */
const swelling = ({ bot }) => foesWithin(bot, CREEPER_CALMS).filter((foe) => isSwelling(bot, foe))

/**
 * Sprints from the creepers that swell, since a fuse leaves no time to plan a way.
 * @param {Task} task
 * @returns {boolean} whether the ground is clear for it
 */
function bolt(task) {
  const { bot, body } = task
  const blasts = swelling(task).map(({ position }) => position)
  const way = wayAway(task, blasts)
  if (!way) return false
  bot.look(Math.atan2(-way.x, -way.z), 0, true)
  stride(bot, way)
  bot.setControlState('sprint', bot.food > SPRINT_FOOD && body.rules.sprint)
  return true
}

/**
 * Whether a sword's sweep at the victim would also catch somebody who is no foe.
 * @param {Task} task
 * @param {Entity} victim
 */
function wouldSweep({ bot, permit }, victim) {
  if ((isPrey(victim) && !permit?.spares_sources) || !bot.heldItem?.name.endsWith('_sword')) return false
  const reach = SWEEP_FROM_VICTIM + sizeOf(bot, victim).width
  return creaturesWithin(bot, SWEEP_FROM_BOT).some(
    (other) => other !== victim && !isFoe(bot, other) && other.position.xzDistanceTo(victim.position) < reach,
  )
}

/**
 * Whether a monster is nearer than the bot wants it.
 * @param {Task} task
 * @param {Entity} monster
 * @param {boolean} isCharged
 */
function isTooNear(task, monster, isCharged) {
  const { bot } = task
  if (monster.name === 'creeper' && !isCharged) return distanceTo(bot, monster) < CREEPER_GUARD
  const bulk = Math.max(0, sizeOf(bot, monster).width / 2 - 0.3)
  return distanceTo(bot, monster) < GUARD + bulk && canStrike(task, monster)
}

/**
 * Strikes at full charge from the edge of reach, until the target is dead or has to be sought.
 * @param {Task} task
 * @param {Entity} target
 * @param {() => boolean} isOver
 * @param {() => boolean} mustRush whether it is after somebody else, who cannot wait
 * @returns {Promise<'over' | 'away' | 'unharmed' | 'hissing'>}
 */
function duel(task, target, isOver, mustRush) {
  const { bot, terrain } = task
  const parry = new Parry(task)
  let idle = 0
  let misses = 0
  let [airborne, falling] = [0, 0]
  let health = metadataOf(bot, target, 'health')

  /** @param {Entity} victim */
  function strike(victim) {
    struckAt.set(bot, performance.now())
    bot.attack(victim)
    idle = 0
    const now = metadataOf(bot, target, 'health')
    misses = now === health ? misses + Number(victim === target) : 0
    health = now
  }

  function step() {
    if (isOver()) return 'over'
    if (isFarOff(bot, target) || ++idle > IDLE_TICKS) return 'away'
    const monsters = creaturesWithin(bot, DUEL).filter((other) => other === target || isFoe(bot, other))
    const hostile = !isPrey(target) || monsters.some((other) => other !== target)
    // Whichever monster has come closest is struck first.
    const victim = monsters.find((monster) => canStrike(task, monster))
    const isHissing = swelling(task).length > 0
    const fire = mustRush() ? undefined : parry.source()
    // A shield is no use against a potion, nor while something else closes in.
    const mayBlock = !isHissing && target.name !== 'witch' && monsters.every(shoots)
    if (fire && mayBlock && parry.block(fire)) {
      idle = 0
      return
    }
    parry.lower()
    const faced = victim ?? target
    bot.lookAt(faced.position.offset(0, sizeOf(bot, faced).height * 0.85, 0), true)

    const charge = Math.max(getCooldown(bot.heldItem?.name ?? '') + 1, IMMUNE_TICKS) * TICK_MS
    const isCharged = () => performance.now() - (struckAt.get(bot) ?? -Infinity) >= charge
    // A blow from the air does not sweep. The server hears of a jump a tick late, and a landing ruins a field.
    const sweeps = victim !== undefined && wouldSweep(task, victim)
    airborne = bot.entity.onGround ? 0 : airborne + 1
    const isOnField = terrain.atPoint(bot.entity.position.offset(0, -0.5, 0)).name === 'farmland'
    const leaps = isWorthALeap(task, faced) && canStrike(task, faced, REACH + LEAP)
    falling = airborne > 0 && bot.entity.velocity.y < 0 ? falling + 1 : 0
    bot.setControlState('jump', (sweeps || leaps) && isCharged() && !isOnField)
    if (victim && isCharged() && (!sweeps || airborne > 1) && (!leaps || falling > 2)) strike(victim)
    if (misses > MAX_MISSES) return 'unharmed'
    if (isHissing) return bolt(task) ? undefined : 'hissing'

    const toward = target.position.minus(bot.entity.position)
    toward.y = 0
    toward.normalize()
    // A creeper's fuse runs down only slowly, so it is left to walk back by itself.
    const isAwaited =
      target.name === 'creeper' &&
      (!isCharged() || (!mustRush() && task.body.awareness.threats.quarryOf(target) === 'me'))
    const aside = fire && monsters.every(shoots) ? parry.sidestep(fire) : undefined
    if (aside) {
      const slant = aside.plus(toward).unit()
      stride(bot, !victim && isClear(task, slant) ? slant : aside)
    } else if (hostile && monsters.some((monster) => isTooNear(task, monster, isCharged()))) {
      const threats = monsters.map((monster) => monster.position)
      stride(bot, wayAway(task, threats))
    } else if (flies(target) || isAwaited) stride(bot, undefined)
    else if (victim && (hostile || distanceTo(bot, target) < 2)) stride(bot, undefined)
    else if (isClear(task, toward)) stride(bot, toward)
    else if (victim) stride(bot, undefined)
    else return 'away'
    const hurries = (!hostile || shoots(target) || mustRush()) && !victim && !leaps && bot.getControlState('forward')
    bot.setControlState('sprint', hurries && bot.food > SPRINT_FOOD && task.body.rules.sprint)
  }

  return task.eachTick(step).finally(() => parry.lower())
}

/** @type {(task: Task, foe: string | undefined) => Promise<void>} */
async function takeWeapon(task, foe) {
  const { bot } = task
  const carried = ownStacks(bot).map((item) => item.name)
  const weapon = [...(foe === 'blaze' ? AGAINST_BLAZES : []), ...WEAPONS].find((kind) => carried.includes(kind))
  // A change of hands starts the charge anew, and a blaze leaves no time for a weak blow.
  if (foe === 'blaze' && weapon !== bot.heldItem?.name) struckAt.set(bot, performance.now())
  if (weapon) await hold(task, weapon)
  else if (bot.heldItem && (bot.heldItem.name === 'bow' || !carried.includes(bot.heldItem.name))) spareTool(bot)
}

/**
 * Fights until the target is dead.
 * @param {TaskFailing<'got_away'>} task
 * @param {Entity} target
 * @param {number} range how far the target may get away
 * @param {() => boolean} isEnough ends the fight early
 * @param {{mayShoot?: boolean, staysAshore?: boolean, isShielding?: boolean}} [manner] `isShielding` another player
 * @returns {Promise<boolean>} whether the server showed its death; false if it merely vanished
 */
async function fight(task, target, range, isEnough = () => false, manner = {}) {
  const { mayShoot = false, staysAshore = false, isShielding = false } = manner
  const { bot, body, terrain } = task
  const name = target.username ?? `the ${target.name}`
  /** @type {typeof task.failure} */
  const giveUp = (code, text) => {
    body.awareness.shun(target)
    return task.failure(code, text)
  }
  let died = false
  /** @param {Entity} entity */
  const onDead = (entity) => {
    died ||= entity === target
  }
  const isOver = () => died || !isAlive(bot, target) || isEnough()
  const mustRush = () => isShielding && !body.awareness.threats.isProvoked(target)
  bot.on('entityDead', onDead)
  try {
    let [draws, health] = [0, metadataOf(bot, target, 'health')]
    for (let fruitless = 0; !isOver(); ) {
      if (distanceTo(bot, target) > range) throw giveUp('got_away', `Lost ${name}, who is over ${range} blocks away.`)
      if (swelling(task).length > 0) await retreat(task, swelling(task), CREEPER_CALMS)
      if (metadataOf(bot, target, 'health') < health) [draws, health] = [0, metadataOf(bot, target, 'health')]
      if (mayShoot && draws < MAX_DRAWS && canShoot(task, target)) {
        draws++
        await shoot(task, target)
        continue
      }
      await takeWeapon(task, target.name)
      const struckBefore = struckAt.get(bot)
      const end = isFarOff(bot, target) ? 'away' : await duel(task, target, isOver, mustRush)
      if (end === 'unharmed') throw giveUp('refused', `The server lets no blow harm ${name}.`)
      if (end === 'over' || flies(target)) break
      if (end === 'hissing') continue
      if (staysAshore && terrain.atPoint(target.position.offset(0, 1, 0)).water && !isInWater(bot, terrain)) {
        throw giveUp('no_path', `Did not follow ${name} into the water.`)
      }
      const place = target.position.clone()
      const hasMoved = () => target.position.distanceTo(place) > Math.max(1.5, distanceTo(bot, target) / 3)
      const goal = towards(place, 2, (cell) => feetIn(cell).distanceTo(place) < 2.2)
      const isInDanger = () => (Boolean(body.awareness.threats.incoming) && !mustRush()) || swelling(task).length > 0
      const shouldStop = () => isOver() || canStrike(task, target) || hasMoved() || isInDanger()
      const isAfloat = !isFoe(bot, target) && terrain.atPoint(place).water
      const detourSeconds = isAfloat ? SWIM_DETOUR_SECONDS : DETOUR_SECONDS
      const trip = await travel(task, goal, { detourSeconds, shouldStop })
      if (!mustRush() && !isEnough()) await dodge(task)
      fruitless = struckAt.get(bot) !== struckBefore || hasMoved() ? 0 : fruitless + 1
      const barred = (trip === 'no_path' || trip === 'stuck') && !canStrike(task, target)
      if (isOver()) break
      if (barred || fruitless > MAX_APPROACHES) throw giveUp('no_path', `There is no way to ${name}.`)
    }
    return died || metadataOf(bot, target, 'health') <= 0
  } finally {
    bot.off('entityDead', onDead)
  }
}

module.exports = { fight, takeWeapon }
