// Fighting one creature.

const { getCooldown } = require('mineflayer-pvp/lib/Cooldown')
const { hold, spareTool } = require('../../hands/holding')
const { isClear, stride, wayAway } = require('../../motion/footwork')
const { towards } = require('../../motion/goals')
const { SPRINT_FOOD } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { canSee, creaturesWithin, distanceTo, isAlive, isMonster, isPrey, metadataOf } = require('../../world/creatures')
const { ownStacks } = require('../../world/items/inventory')
const { EYE_HEIGHT, feetIn } = require('../../world/terrain/sight')

const REACH = 3
/** A bot backs away from a monster that is nearer than this, since its own reach is the longer. */
const GUARD = 2.8
/** Further off than this, the way to the target is planned. */
const DUEL = 6
/** Prey runs, so it is run after by sight from further off. */
const CHASE = 14
/** A creature that was hit takes no such hit for 10 ticks. */
const IMMUNE_TICKS = 11
const TICK_MS = 50
const DETOUR_SECONDS = 6
const IDLE_TICKS = 60
const MAX_APPROACHES = 8
const MAX_MISSES = 12
const WEAPONS = ['sword', 'axe', 'pickaxe', 'shovel'].flatMap((kind) =>
  ['netherite', 'diamond', 'iron', 'stone', 'golden', 'wooden'].map((material) => `${material}_${kind}`),
)

/** When each bot last struck, since the weapon's charge outlasts a fight.
 * @type {WeakMap<object, number>} */
const struckAt = new WeakMap()

/** @type {(bot: Bot, target: Entity) => boolean} */
const isFarOff = (bot, target) => distanceTo(bot, target) > (isPrey(target) ? CHASE : DUEL)

/**
 * Whether the target's box is in reach of the bot's eyes.
 * @param {Task} task
 * @param {Entity} target
 */
function canStrike({ bot, terrain }, target) {
  const { x, y, z } = bot.entity.position.offset(0, EYE_HEIGHT, 0).subtract(target.position)
  const half = target.width / 2
  const gaps = [Math.abs(x) - half, Math.max(-y, y - target.height), Math.abs(z) - half]
  return Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) <= REACH && canSee(bot, terrain, target)
}

/**
 * Strikes at full charge from the edge of reach, until the target is dead or has to be sought.
 * @param {Task} task
 * @param {Entity} target
 * @param {() => boolean} isOver
 * @returns {Promise<'over' | 'away' | 'unharmed'>}
 */
function duel(task, target, isOver) {
  const { bot } = task
  let idle = 0
  let misses = 0
  let health = metadataOf(bot, target, 'health')

  function step() {
    if (isOver()) return 'over'
    if (isFarOff(bot, target) || ++idle > IDLE_TICKS) return 'away'
    const monsters = creaturesWithin(bot, DUEL).filter((other) => other === target || isMonster(other))
    const hostile = !isPrey(target) || monsters.some((other) => other !== target)
    // Whichever monster has come closest is struck first.
    const victim = monsters.find((monster) => canStrike(task, monster))
    const { position, height } = victim ?? target
    bot.lookAt(position.offset(0, height * 0.85, 0), true)

    const charge = Math.max(getCooldown(bot.heldItem?.name ?? '') + 1, IMMUNE_TICKS) * TICK_MS
    if (victim && performance.now() - (struckAt.get(bot) ?? -Infinity) >= charge) {
      struckAt.set(bot, performance.now())
      bot.attack(victim)
      idle = 0
      const now = metadataOf(bot, target, 'health')
      misses = now === health ? misses + Number(victim === target) : 0
      health = now
      if (misses > MAX_MISSES) return 'unharmed'
    }

    const toward = target.position.minus(bot.entity.position)
    toward.y = 0
    toward.normalize()
    if (hostile && monsters.some((monster) => distanceTo(bot, monster) < GUARD && canStrike(task, monster))) {
      const threats = monsters.map((monster) => monster.position)
      stride(bot, wayAway(task, threats))
    } else if (victim && (hostile || distanceTo(bot, target) < 2)) stride(bot, undefined)
    else if (isClear(task, toward)) stride(bot, toward)
    else if (victim) stride(bot, undefined)
    else return 'away'
    const hurries = !hostile && !victim && bot.food > SPRINT_FOOD && task.body.rules.sprint
    bot.setControlState('sprint', hurries)
  }

  return task.eachTick(step)
}

/**
 * Fights until the target is dead.
 * @param {TaskFailing<'got_away'>} task
 * @param {Entity} target
 * @param {number} range how far the target may get away
 * @param {() => boolean} isEnough ends the fight early
 * @returns {Promise<boolean>} whether the server showed its death; false if it merely vanished
 */
async function fight(task, target, range, isEnough = () => false) {
  const { bot, body } = task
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
  bot.on('entityDead', onDead)
  try {
    const carried = ownStacks(bot).map((item) => item.name)
    const weapon = WEAPONS.find((kind) => carried.includes(kind))
    if (weapon) await hold(task, weapon)
    else if (bot.heldItem && !carried.includes(bot.heldItem.name)) spareTool(bot)
    for (let fruitless = 0; !isOver(); ) {
      if (distanceTo(bot, target) > range) throw giveUp('got_away', `Lost ${name}, who is over ${range} blocks away.`)
      const struckBefore = struckAt.get(bot)
      const end = isFarOff(bot, target) ? 'away' : await duel(task, target, isOver)
      if (end === 'unharmed') throw giveUp('refused', `The server lets no blow harm ${name}.`)
      if (end === 'over') break
      const place = target.position.clone()
      const hasMoved = () => target.position.distanceTo(place) > Math.max(1.5, distanceTo(bot, target) / 3)
      const goal = towards(place, 2, (cell) => feetIn(cell).distanceTo(place) < 2.2)
      const shouldStop = () => !isAlive(bot, target) || canStrike(task, target) || hasMoved()
      const trip = await travel(task, goal, { detourSeconds: DETOUR_SECONDS, shouldStop })
      fruitless = struckAt.get(bot) !== struckBefore || hasMoved() ? 0 : fruitless + 1
      const barred = (trip === 'no_path' || trip === 'stuck') && !canStrike(task, target)
      if (barred || fruitless > MAX_APPROACHES) throw giveUp('no_path', `There is no way to ${name}.`)
    }
    return died || metadataOf(bot, target, 'health') <= 0
  } finally {
    bot.off('entityDead', onDead)
  }
}

module.exports = { fight }
