const { Failure } = require('../core/task')
const { spot } = require('../core/words')
const { isSubmerged, isUnderWater } = require('../world/breath')
const { cellOf, isInWater } = require('../world/terrain/standing')
const { keyOf } = require('../world/terrain/terrain')
const { shutDoors } = require('./doors')
const { takeBoatBack } = require('./boating')
const { takeBreath } = require('./diving')
const { findPath } = require('./find-path')
const { isSameCell, nearest, towards } = require('./goals')
const { Headway } = require('./headway')
const { equipFor, isOutOfReachAloft } = require('./last-resort')
const { Legs, straightOn } = require('./legs')
const { Policy } = require('./policy')
const { climbDownTrunk } = require('./treetops')
const { Walker } = require('./walker')

const DETOUR_SECONDS = 900
const MAX_LAST_RESORTS = 3
const LANDING_MS = 3000
/** A trip that is no longer than this may stay in a tree. */
const CROWN_BLOCKS = 12
const SURELY_IN_VIEW = 16
const CHUNK_MS = 5000
const TO_AIR_SECONDS = 120
/** A bot that can get this far from where it swims is in no shaft. */
const SHAFT_BLOCKS = 3

/** @typedef {import('./goals').Goal} Goal */

/**
 * The cell that the bot stands or swims in, once it has landed.
 * @param {Task} task
 */
async function settle(task) {
  const { bot, terrain } = task
  await task.until(() => bot.entity.onGround || isInWater(bot, terrain), LANDING_MS)
  const cell = cellOf(terrain, bot.entity.position)
  // A swimmer's head is out before its feet have got to the top block of water.
  const hasSurfaced = terrain.atPoint(cell).water && isUnderWater(terrain, cell) && !isSubmerged(bot, terrain)
  return hasSurfaced ? cell.offset(0, 1, 0) : cell
}

/**
 * Whether the bot cannot walk out of a place that has no door, bed or chest: a cave with a torch in it, or a hollow
 * with a table that the swarm has no record of. A hole of the swarm's own is such a place too, whatever stands by it.
 * @param {Task} task
 * @param {Point} start
 */
async function isShutInCamp(task, start) {
  const { buildings } = new Policy(task)
  const isSelfDug = task.body.marks.isDugBeside(start)
  /** @param {Point} cell */
  const isInside = (cell) => (isSelfDug ? buildings.isOwned(cell) : buildings.isCamp(cell))
  const outside = nearest((cell) => !isInside(cell))
  return isInside(start) && !(await findPath(task, start, outside, DETOUR_SECONDS, new Set()))
}

/**
 * Whether the bot swims between walls that all hold back more water, and has not yet tried to dig out from there.
 * @param {Task} task
 * @param {Point} start
 */
async function isInFloodedShaft(task, start) {
  const tried = task.leeway.floodedShaft
  if (!task.terrain.atPoint(start).water || (tried && isSameCell(tried, start))) return false
  task.leeway.floodedShaft = undefined
  const outside = nearest(({ x, z }) => Math.hypot(x - start.x, z - start.z) >= SHAFT_BLOCKS)
  return !(await findPath(task, start, outside, DETOUR_SECONDS, new Set()))
}

/** @type {<T>(task: Task, leeway: Task['leeway'], trip: () => Promise<T>) => Promise<T>} */
async function withLeeway(task, leeway, trip) {
  const before = task.leeway
  task.leeway = leeway
  try {
    return await trip()
  } finally {
    task.leeway = before
  }
}

/**
 * Gets the bot to rest in a cell of the goal, planning again when the world changes or a move fails.
 * @param {Task} task
 * @param {Goal} goal
 * @param {object} [options]
 * @param {number} [options.detourSeconds] how much more than the goal's estimate a path may take
 * @param {() => boolean} [options.shouldStop] ends the trip early
 * @returns {Promise<'arrived' | 'stopped' | 'no_path' | 'stuck'>}
 */
async function travel(task, goal, { detourSeconds = DETOUR_SECONDS, shouldStop = () => false } = {}) {
  await task.body.memory.climbDown?.(task)
  if (task.mayDig) await takeBoatBack(task)
  return withLeeway(task, {}, () => makeWay(task, goal, detourSeconds, shouldStop))
}

/**
 * @param {Task} task
 * @param {Goal} goal
 * @param {number} detourSeconds
 * @param {() => boolean} shouldStop
 * @returns {ReturnType<typeof travel>}
 */
async function makeWay(task, goal, detourSeconds, shouldStop) {
  // A trip that is worth only a short detour is not worth digging dirt or cutting a tree for.
  const isEarnest = detourSeconds >= DETOUR_SECONDS
  let lastResorts = isEarnest ? MAX_LAST_RESORTS : 0
  let [hasBreathed, hasLookedUp] = [false, false]
  const { leeway } = task
  const legs = new Legs(task, goal, detourSeconds, isEarnest)
  /** @param {Point} end */
  const findMore = async (end) => (await legs.from(end))?.path
  const headway = new Headway(goal)
  while (!headway.isStuck) {
    const start = await settle(task)
    const ahead = straightOn(goal, start)
    const isLeaving = goal.point && Math.hypot(goal.point.x - start.x, goal.point.z - start.z) > CROWN_BLOCKS
    if (isEarnest && isLeaving && (await climbDownTrunk(task, start, shouldStop))) {
      if (shouldStop()) return 'stopped'
      headway.noteChange()
      continue
    }
    if (ahead === goal && lastResorts > 0 && !hasLookedUp) {
      hasLookedUp = true
      if ((await isOutOfReachAloft(task, start, goal)) && (await equipFor(task, start, goal, shouldStop))) continue
    }
    const { path, isLast } = (await legs.from(start)) ?? {}
    await shutDoors(task, [start, ...(path ?? []).slice(0, 1)])
    if (!path && isUnderWater(task.terrain, start) && !leeway.isGasping) {
      // With full lungs there may be a way.
      if (hasBreathed || !(await swimToAir(task))) return 'no_path'
      hasBreathed = true
      continue
    }
    if (!path) {
      if (await isShutInCamp(task, start)) leeway.breakingOut = start
      else if (await isInFloodedShaft(task, start)) leeway.floodedShaft = start
      else if (lastResorts-- <= 0 || !(await equipFor(task, start, ahead, shouldStop))) return 'no_path'
      headway.noteChange()
      continue
    }
    const walker = new Walker(() => new Policy(task), start, path, shouldStop, isLast ? undefined : findMore)
    const walk = await walker.walk()
    if (walk === 'stopped' || (walk === 'arrived' && isLast)) return walk
    if (walk === 'stumbled') legs.stumbles.add(keyOf(walker.to))
    headway.noteWalk(start, await settle(task), walk)
  }
  return 'stuck'
}

/**
 * Takes the quickest way to air, through ice or ground if need be, and breathes.
 * @param {Task} task
 * @returns {Promise<boolean>} false if there is none
 */
async function swimToAir(task) {
  const { bot, terrain } = task
  const air = nearest((cell) => !isUnderWater(terrain, cell))
  const swim = () => makeWay(task, air, TO_AIR_SECONDS, () => false)
  if ((await withLeeway(task, { ...task.leeway, isGasping: true }, swim)) !== 'arrived')
    return !isSubmerged(bot, terrain)
  await takeBreath(task, await settle(task))
  return true
}

/**
 * Walks towards a place until the server has sent the land around it.
 * @param {Task} task
 * @param {Point} point
 * @param {number} [margin] how far around it
 */
async function bringIntoView(task, point, margin = 1) {
  const { x, y, z } = point
  const isInView = () =>
    [-margin, margin].every((dx) =>
      [-margin, margin].every((dz) => task.terrain.atPoint({ x: x + dx, y, z: z + dz }).template),
    )
  if (isInView()) return
  const goal = towards(point, SURELY_IN_VIEW, (cell) => Math.hypot(cell.x - x, cell.z - z) < SURELY_IN_VIEW)
  const trip = await travel(task, goal, { shouldStop: isInView })
  if (trip === 'no_path' || trip === 'stuck' || !(await task.until(isInView, CHUNK_MS))) {
    throw new Failure('no_path', `There is no way to ${spot(point)}; stopped at ${spot(task.bot.entity.position)}.`)
  }
}

module.exports = { bringIntoView, settle, swimToAir, travel }
