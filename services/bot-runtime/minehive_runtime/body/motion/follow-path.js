// Carries out a path, checking each move against the world as it is by then.

const { breakBlock } = require('../hands/digging')
const { takesEffect } = require('../hands/effects')
const { hold } = require('../hands/holding')
const { useOn } = require('../hands/placing')
const { memoryOf } = require('../world/memory')
const { rulesOf } = require('../world/rules')
const { TOP_FACE } = require('../world/terrain/sight')
const { isInWater } = require('../world/terrain/standing')
const { keyOf } = require('../world/terrain/terrain')
const { isToShut, openDoor, shutDoors } = require('./doors')
const { climbLadder } = require('./ladders')
const { moveBetween } = require('./moves')
const { Policy, SCAFFOLD, SPRINT_FOOD } = require('./policy')
const { steer } = require('./steering')

const TICKS_PER_MOVE = 50
const STEP_HEIGHT = 0.6
const SAND_FALL_MS = 700
const PICKUP_MS = 900
/** The middle of what an open door or a ladder leaves of its cell lies this far off the cell's own. */
const DOOR_SWERVE = 0.094

/**
 * @typedef {import('../core/task').Task} Task
 * @typedef {import('../world/terrain/terrain').Point} Point
 * @typedef {import('./moves').Move} Move
 * @typedef {'arrived' | 'stopped' | 'changed' | {stumbled: Point}} Walk
 */

/** @param {Move} move */
const needsWork = (move) => move.tower || move.ladder || move.digs.length > 0 || move.door !== undefined

/**
 * @param {Task} task
 * @param {Point} from
 * @param {Move} planned
 */
function asItIsNow(task, from, planned) {
  return moveBetween(from, planned, new Policy(task))
}

/**
 * Whether a bot can keep its speed through `move` without overshooting `next`.
 * @param {Point} from
 * @param {Point} move
 * @param {Point} next
 */
function flowsOn(from, move, next) {
  const straight = next.x - move.x === move.x - from.x && next.z - move.z === move.z - from.z
  if (move.y === from.y) return straight || next.y === move.y
  if (move.y > from.y) return straight && next.y >= move.y
  return straight && move.y === from.y - 1 && next.y === move.y
}

/**
 * Walks, jumps, drops and swims through cells that need no work, and comes to rest in the last.
 * @param {Task} task
 * @param {Point} start
 * @param {(Point | Move)[]} cells
 * @param {() => boolean} shouldStop
 * @returns {Promise<Walk>}
 */
function run(task, start, cells, shouldStop) {
  const { bot, terrain } = task
  let index = 0
  let ticks = 0

  /** @returns {Walk | undefined} */
  function step() {
    const [from, cell, next] = [cells[index - 1] ?? start, cells[index], cells[index + 1]]
    const { position, velocity, onGround } = bot.entity
    const swimming = isInWater(bot, terrain)
    const wet = terrain.atPoint(cell).water
    const flowing = next !== undefined && flowsOn(from, cell, next)
    const distance = Math.hypot(cell.x + 0.5 - position.x, cell.z + 0.5 - position.z)
    const rise = (wet ? cell.y : cell.y - 1 + terrain.at(cell.x, cell.y - 1, cell.z).top) - position.y
    if ((onGround || swimming) && shouldStop()) return 'stopped'

    const level = flowing || wet ? rise < 0.3 && rise > -1.3 : onGround && Math.abs(rise) < STEP_HEIGHT
    const resting = distance < 0.19 && Math.hypot(velocity.x, velocity.z) < 0.04
    if (level && (next ? distance < (flowing ? 0.45 : 0.3) : resting)) {
      if (!next) return 'arrived'
      const move = asItIsNow(task, cell, /** @type {Move} */ (next))
      if (!move || needsWork(move)) return 'changed'
      index++
      ticks = 0
      return step()
    }
    if (++ticks > TICKS_PER_MOVE || distance > 3 || (onGround && !swimming && rise > 1.3)) return { stumbled: cell }

    const { leaf } = terrain.atPoint(cell)
    steer(bot, { x: cell.x - leaf.x * DOOR_SWERVE, y: cell.y, z: cell.z - leaf.z * DOOR_SWERVE }, !flowing)
    const wading = wet && rise <= 0 && terrain.at(cell.x, cell.y - 1, cell.z).floor
    bot.setControlState('jump', swimming ? !wading : onGround && rise > STEP_HEIGHT && distance < 1.25)
    const flat = flowing && from.y === cell.y && next.y === cell.y
    bot.setControlState('sprint', flat && !swimming && bot.food > SPRINT_FOOD && rulesOf(task.body).sprint)
  }

  return task.eachTick(step)
}

/**
 * Jumps and puts a block where the feet were.
 * @param {Task} task
 * @param {Point} cell
 * @param {string} item
 */
async function tower(task, cell, item = SCAFFOLD) {
  const { bot, terrain } = task
  await hold(task, item)
  let ticks = 0
  let ticksClear = 0
  bot.look(bot.entity.yaw, -Math.PI / 2, true)
  const risen = await task.eachTick(() => {
    const clear = bot.entity.position.y >= cell.y + 1
    if (clear && bot.entity.onGround) return true
    // The server hears of each step only after this call, so it knows the bot is clear one tick later.
    ticksClear = clear ? ticksClear + 1 : 0
    if (ticksClear === 2 && !terrain.atPoint(cell).floor) useOn(bot, { ...cell, y: cell.y - 1 }, TOP_FACE)
    bot.setControlState('jump', !clear)
    return ++ticks > TICKS_PER_MOVE ? false : undefined
  })
  // A stalled server may yet put the block there.
  if (!risen && !(await takesEffect(task, () => terrain.atPoint(cell).floor))) task.refused.add(keyOf(cell))
  return risen
}

/**
 * @param {Task} task
 * @param {Point} start
 * @param {Move[]} path
 * @param {() => boolean} wantsToStop
 * @returns {Promise<Walk>}
 */
async function follow(task, start, path, wantsToStop) {
  const memory = memoryOf(task.body)
  memory.route = path
  try {
    return await makeMoves(task, start, path, wantsToStop)
  } finally {
    memory.route = []
  }
}

/** @type {typeof follow} */
async function makeMoves(task, start, path, wantsToStop) {
  const shouldStop = () => memoryOf(task.body).doors.length === 0 && wantsToStop()
  const { spoil } = memoryOf(task.body)
  let index = 0
  /** @type {Walk} */
  let walk = path.length === 0 || needsWork(path[0]) ? await run(task, start, [start], shouldStop) : 'arrived'
  while (walk === 'arrived' && index < path.length) {
    if (shouldStop()) return 'stopped'
    const from = path[index - 1] ?? start
    // The rock to climb on may still be on its way down from the ceiling.
    const isPaidFor = () => new Policy(task).rubble > 0
    if (path[index].pile === 'rock' && (path[index - 1]?.rubble ?? 0) > 0) await task.until(isPaidFor, PICKUP_MS)
    const move = asItIsNow(task, from, path[index])
    if (!move) return 'changed'
    const [dig] = move.digs
    if (move.door) {
      await openDoor(task, move.door)
    } else if (dig) {
      const loosens = task.terrain.at(dig.x, dig.y + 1, dig.z).falls
      const rock = new Policy(task).spoilOf(task.terrain.atPoint(dig))
      if ((await breakBlock(task, dig, true)) && rock) spoil.add(rock)
      if (loosens) await task.sleep(SAND_FALL_MS)
    } else if (move.ladder) {
      if (!(await climbLadder(task, from, move))) return { stumbled: move }
      index++
    } else if (move.tower) {
      const item = move.pile === 'rock' ? new Policy(task).rocks[0].item : SCAFFOLD
      if (!(await tower(task, { x: from.x, y: from.y, z: from.z }, item))) return { stumbled: move }
      spoil.spend(item)
      index++
    } else {
      let end = index + 1
      while (end < path.length && !needsWork(path[end]) && !isToShut(task, path[end - 2] ?? start)) end++
      walk = await run(task, from, path.slice(index, end), shouldStop)
      index = end
      if (walk === 'arrived') await shutDoors(task, path.slice(end - 1, end + 1))
    }
  }
  return walk
}

module.exports = { follow, tower }
