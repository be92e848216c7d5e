// Buckets and bottles. The server works out what one hits from where the bot looks.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { towards } = require('../../motion/goals')
const { steer } = require('../../motion/steering')
const { settle, travel } = require('../../motion/travel')
const { SOURCES, isStill, refills } = require('../../senses/survey/sources')
const { countItems } = require('../../world/items/inventory')
const { occupies } = require('../../world/players')
const { EYE_HEIGHT, REACH, canPointAt, feetIn } = require('../../world/terrain/sight')
const { repeat } = require('./repeating')
const { reachWorksite } = require('./worksites')

/** Just under the top of a source block. */
const SURFACE = 0.85
const RAY_STEP = 0.04
const AT_REST = 0.01
const CENTRING_TICKS = 30
/** Water fills a gap within a quarter of a second. */
const REFILL_MS = 1000
/** It is worth so many blocks of walking to take no water that is the last in its place. */
const LAST_RESORT = 64

/** @type {(block: Point) => Vec3} */
const surfaceOf = (block) => feetIn(block).offset(0, SURFACE, 0)

/**
 * Whether only air and liquids lie between a player's eyes and a point. Even grass would catch the click.
 * @type {(terrain: Terrain, feet: Vec3, point: Vec3) => boolean}
 */
function hasClearShot(terrain, feet, point) {
  const eye = feet.offset(0, EYE_HEIGHT, 0)
  const ray = point.minus(eye)
  if (ray.norm() > REACH) return false
  const steps = Math.ceil(ray.norm() / RAY_STEP)
  for (let step = 1; step < steps; step++) {
    const passed = ray
      .scaled(step / steps)
      .add(eye)
      .floor()
    const { air, name, text } = terrain.atPoint(passed)
    if (air || name === 'water' || name === 'lava') continue
    return passed.equals(point.floored()) && (name === 'powder_snow' || text.includes('waterlogged'))
  }
  return true
}

/**
 * Goes to dry ground with a clear view of a point.
 * @param {Task} task
 * @param {Vec3} point
 * @param {string} bucket
 * @returns {Promise<boolean>} whether the bot now points the bucket there
 */
async function aimBucket(task, point, bucket) {
  const { bot, terrain } = task
  const target = point.floored()
  const goal = towards(point, 2, (cell) => {
    const feet = feetIn(cell)
    if (feet.xzDistanceTo(point) > 2.5 || cell.y < target.y || occupies(feet, target)) return false
    return terrain.canStand(cell.x, cell.y, cell.z) && canPointAt(terrain, cell, point)
  })
  if ((await travel(task, goal)) !== 'arrived') return false
  await hold(task, bucket)
  bot.lookAt(point, true)
  await task.tick()
  return true
}

/**
 * Uses a bucket or a bottle on a point that is in view from the middle of the bot's cell.
 * @type {(task: Task, vessel: string, point: Vec3) => Promise<boolean>} whether one was filled or emptied
 */
async function useAt(task, vessel, point) {
  const { bot, terrain } = task
  const cell = await settle(task)
  const isAimed = () => hasClearShot(terrain, bot.entity.position, point)
  let ticks = 0
  await task.eachTick(() => {
    const { velocity } = bot.entity
    if ((Math.hypot(velocity.x, velocity.z) < AT_REST && isAimed()) || ticks++ > CENTRING_TICKS) return true
    steer(bot, cell, true)
    return undefined
  })
  await hold(task, vessel)
  bot.lookAt(point, true)
  await task.tick()
  if (!isAimed()) return false
  const had = countItems(bot)[vessel]
  bot.activateItem()
  return takesEffect(task, () => (countItems(bot)[vessel] ?? 0) < had, 1)
}

/**
 * Where a bucket or a bottle can be filled. A bottle takes nothing away, and on a direct order any block will do.
 * @type {(task: Task, block: string, vessel: string, isOrder: boolean) => import('./worksites').Worksite}
 */
function fillingSite({ terrain }, block, vessel, isOrder) {
  const source = SOURCES[block]
  const isFree = vessel !== 'bucket' || isOrder
  return {
    names: [block],
    isReady: source.isReady,
    against: isFree ? (policy, cell) => policy.againstTaking(cell) : source.against,
    suits: (cell, target) => cell.y > target.y && hasClearShot(terrain, feetIn(cell), surfaceOf(target)),
    // Two that draw side by side would drain a small pond.
    apart: 3,
    detour: (cell) => (isFree && block === 'water' && !refills(terrain, cell) ? LAST_RESORT : 0),
  }
}

/** @type {(task: Task, block: string, vessel: string, near?: Point) => Promise<void>} */
async function fill(task, block, vessel, near) {
  if (!countItems(task.bot)[vessel]) throw new Failure('needs_tool', `Taking ${block} needs an empty ${vessel}.`)
  const source = await reachWorksite(task, fillingSite(task, block, vessel, !task.permit && !near), near)
  if (!(await useAt(task, vessel, surfaceOf(source))))
    throw new Failure('refused', `The server did not let the bot take the ${block} at ${spot(source)}.`)
  if (block === 'water') await task.until(() => isStill(task.terrain.atPoint(source), block), REFILL_MS)
}

/** @type {Skill<'scoop', {enough: number}>} */
async function scoop(task, job) {
  const { block, vessel, near } = job
  if (!(block in SOURCES)) throw new Failure('unknown', `No ${vessel} can be filled with ${block}.`)
  return repeat(task, job, { once: () => fill(task, block, vessel, near), turns: vessel })
}

module.exports = { REFILL_MS, aimBucket, fill, hasClearShot, surfaceOf, useAt, skills: { scoop } }
