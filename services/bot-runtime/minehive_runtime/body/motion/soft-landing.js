// Breaking a fall with a bucket of water, and taking the water back. It belongs to no task: whether the bot stepped off
// on purpose, was pushed, or was stopped in the air, it has a few ticks at most.

const { Failure } = require('../core/task')
const { takesEffect } = require('../hands/effects')
const { hold } = require('../hands/holding')
const { SLOTS, ownStacks } = require('../world/items/inventory')
const { feetIn } = require('../world/terrain/sight')
const { MAX_DROP, Policy } = require('./policy')

const FULL = 'water_bucket'
/** Quicker than anyone sinks in water or slides down a ladder. A fall is this far under way by then. */
const [FALLING_SPEED, FALLEN] = [0.25, 0.25]
/** A bucket reaches 4.5 from the eyes, which is 2.88 below the feet. */
const POUR_FROM = 2.7
/** How far down a falling bot looks. */
const SIGHT = 24
/** How far the water may get before it is taken back. */
const SPLASH = [-2, -1, 0, 1, 2]
const LANDING_MS = 1000

/** @type {(policy: Policy, cell: Point) => boolean} whether water breaks a fall there, and does no harm */
function mayPour(policy, { x, y, z }) {
  const { terrain } = policy
  const floor = terrain.at(x, y - 1, z)
  // Leaves, slabs and the like would soak the water up.
  if (!policy.hasWater || !floor.floor || floor.top < 1 || floor.text.includes('waterlogged')) return false
  /** @type {(x: number, z: number) => boolean} */
  const staysWhole = (x, z) => {
    const [beside, beneath] = [terrain.at(x, y, z), terrain.at(x, y - 1, z)]
    if ((beside.solid && !beside.fitting) || beside.foliage) return true
    const isBare = (beside.air || beside.plant) && !beneath.worked && !beneath.lava
    return isBare && !policy.rules.againstChanging({ x, y, z })
  }
  return SPLASH.every((dx) => SPLASH.every((dz) => staysWhole(x + dx, z + dz))) && policy.mayLeaveBlockIn({ x, y, z })
}

/** @type {(bot: Bot, slot: number, point: Vec3) => void} */
function useBucket(bot, slot, point) {
  const { yaw, pitch } = bot.entity
  bot.setQuickBarSlot(slot)
  bot.lookAt(point, true)
  bot.activateItem()
  bot.look(yaw, pitch, true)
}

/**
 * @param {Task} task
 * @param {number} slot of the hotbar
 * @param {Vec3} point on the ground, right below
 * @returns {Promise<boolean>} whether the water was there, and is back in the bucket
 */
async function pourAndScoop(task, slot, point) {
  const { bot, terrain } = task
  const held = bot.quickBarSlot
  const isWet = () => terrain.atPoint(point).water
  useBucket(bot, slot, point)
  try {
    if (!(await takesEffect(task, isWet))) return false
    await task.until(() => bot.entity.position.y < point.y + 0.5, LANDING_MS)
    useBucket(bot, slot, feetIn(point.floored()).offset(0, 0.5, 0))
    return await takesEffect(task, () => !isWet() && bot.heldItem?.name === FULL, 1)
  } finally {
    if (bot.quickBarSlot === slot) bot.setQuickBarSlot(held)
  }
}

/** @param {unknown} error a silent server, say, of which the job in hand will hear soon enough */
function shrug(error) {
  if (error instanceof Failure) return false
  throw error
}

/** @param {Task} task one that is never stopped */
function catchFalls(task) {
  const { bot, terrain } = task
  let [top, isInHand, hasPoured] = [-Infinity, false, false]
  /** Where the last step ended. The server has not yet heard of this one, and aims from there.
   * @type {Vec3 | undefined} */
  let told

  /** The verdict on where this fall ends, which is too dear to work out on every tick.
   * @type {{cell: Vec3, mayPour: boolean} | undefined} */
  let judged

  /** @param {Vec3} feet */
  function prepare(feet) {
    const bucket = ownStacks(bot).findLast(({ name }) => name === FULL)
    if (!bucket) return
    const cell = feet.floored()
    while (feet.y - cell.y < SIGHT && terrain.at(cell.x, cell.y - 1, cell.z).air) cell.y--
    if (top - cell.y < MAX_DROP + 0.5 || terrain.at(cell.x, cell.y - 1, cell.z).air) return
    if (!judged?.cell.equals(cell)) judged = { cell, mayPour: mayPour(new Policy(task), cell) }
    if (!judged.mayPour) return
    const slot = bucket.slot - SLOTS.hotbar
    if (slot < 0 || bucket.slot >= SLOTS.offHand) {
      if (!isInHand) hold(task, FULL).catch(shrug)
      isInHand = true
    } else if (feet.y - cell.y <= POUR_FROM) {
      hasPoured = true
      task.body.memory.landing = pourAndScoop(task, slot, feet.offset(0, cell.y - feet.y, 0)).catch(shrug)
    }
  }

  bot.on('physicsTick', () => {
    const { position, velocity, onGround } = bot.entity
    const isFalling = !onGround && velocity.y < -FALLING_SPEED
    if (told && !hasPoured) prepare(told)
    told = isFalling ? position.clone() : undefined
    if (isFalling) return
    top = position.y + (onGround ? 0 : FALLEN)
    isInHand = hasPoured = false
    judged = undefined
  })
  bot.on('forcedMove', () => {
    told = undefined
    top = bot.entity.position.y
  })
}

module.exports = { catchFalls, mayPour }
