// Shooting at a monster.

const { Vec3 } = require('vec3')
const { hold } = require('../../hands/holding')
const { aimAt, isSafeShot } = require('../../world/ballistics')
const { canSee, distanceTo, isAlive } = require('../../world/creatures')
const { foesWithin, isFoe, sizeOf } = require('../../world/foes')
const { ownStacks } = require('../../world/items/inventory')
const { EYE_HEIGHT } = require('../../world/terrain/sight')

/** A bot draws only with every foe beyond the first, and gives the shot up for one within the second. */
const [ROOM_TO_DRAW, TOO_NEAR] = [7, 4]
/** A full draw takes 20 on the server's clock. */
const DRAW_TICKS = 22
const LEAD_TICKS = 6
/** One dodges every arrow, and a miss at the other comes down anywhere. */
const NO_MARK = /^(enderman|phantom)$/
const BREAKABLE = /(item_frame|painting|armor_stand|boat|raft|minecart|end_crystal)$/
const HOTBAR_SLOTS = 9

/**
 * @param {Task} task
 * @param {Entity} target
 * @param {Vec3} drift how far it moves in a tick
 * @returns {Vec3 | null} the arrow's velocity; null if anyone but a foe is near its path, before the target or behind
 */
function lineOfFire({ bot, terrain }, target, drift) {
  const bow = bot.entity.position.offset(0, EYE_HEIGHT - 0.1, 0)
  const gap = target.position.offset(0, sizeOf(bot, target).height * 0.6, 0).minus(bow)
  const { velocity } = aimAt(gap.plus(drift.scaled(aimAt(gap).ticks)))
  const bystanders = Object.values(bot.entities)
    .filter((other) => other !== bot.entity && other !== target)
    .filter((other) => (isAlive(bot, other) ? !isFoe(bot, other) : BREAKABLE.test(other.name ?? '')))
    .map(({ position, height }) => position.offset(0, height / 2, 0))
  /** @param {Vec3} point */
  const isSolid = (point) => terrain.atPoint(point).floor && terrain.atPoint(point).ground
  return canSee(bot, terrain, target) && isSafeShot(bow, velocity, bystanders, isSolid) ? velocity : null
}

/** @type {(task: Task, target: Entity) => boolean} */
function canShoot(task, target) {
  const { bot } = task
  const carried = ownStacks(bot).map(({ name }) => name)
  if (!carried.includes('bow') || !carried.includes('arrow')) return false
  if (!isFoe(bot, target) || NO_MARK.test(target.name ?? '') || distanceTo(bot, target) < ROOM_TO_DRAW) return false
  const isPressed = foesWithin(bot, ROOM_TO_DRAW).some((foe) => canSee(bot, task.terrain, foe))
  return !isPressed && lineOfFire(task, target, new Vec3(0, 0, 0)) !== null
}

/**
 * Draws, and lets go only if the line of fire is still clear.
 * @param {Task} task
 * @param {Entity} target
 */
async function shoot(task, target) {
  const { bot, terrain } = task
  await hold(task, 'bow')
  /** @type {Vec3[]} */
  const trail = []
  let hasShot = false
  bot.activateItem()
  try {
    hasShot = await task.eachTick(() => {
      if (!isAlive(bot, target) || foesWithin(bot, TOO_NEAR).some((foe) => canSee(bot, terrain, foe))) return false
      trail.push(target.position.clone())
      const { x, z } = target.position.minus(trail.at(-1 - LEAD_TICKS) ?? target.position)
      const velocity = lineOfFire(task, target, new Vec3(x, 0, z).scaled(1 / LEAD_TICKS))
      if (!velocity) return false
      // The server shoots along the look of the tick before.
      if (trail.length > DRAW_TICKS) {
        bot.deactivateItem()
        return true
      }
      bot.lookAt(bot.entity.position.offset(0, EYE_HEIGHT, 0).plus(velocity), true)
    })
  } finally {
    // Letting go would shoot, whereas a change of hand only ends the draw.
    if (!hasShot) bot.setQuickBarSlot(((bot.quickBarSlot ?? 0) + 1) % HOTBAR_SLOTS)
    bot.usingHeldItem = false
  }
}

module.exports = { canShoot, shoot }
