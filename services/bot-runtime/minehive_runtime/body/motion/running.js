// How the plain moves are walked: one runs into the next at full speed, with a jump or a stroke where it takes one.

const { isUnderWater } = require('../world/breath')
const { isInWater } = require('../world/terrain/standing')
const { keepDepth } = require('./diving')
const { SPRINT_FOOD } = require('./policy')
const { steer } = require('./steering')

const TICKS_PER_MOVE = 50
const STEP_HEIGHT = 0.6
/** The middle of what an open door or a ladder leaves of its cell lies this far off the cell's own. */
const DOOR_SWERVE = 0.094

/**
 * Whether a bot can keep its speed through `cell` without overshooting `next`.
 * @type {(from: Point, cell: Point, next: Point) => boolean}
 */
function flowsOn(from, cell, next) {
  const straight = next.x - cell.x === cell.x - from.x && next.z - cell.z === cell.z - from.z
  if (cell.y === from.y) return straight || next.y === cell.y
  if (cell.y > from.y) return straight && next.y >= cell.y
  return straight && cell.y === from.y - 1 && next.y === cell.y
}

/**
 * Goes to the walker's cell, and on through those that need no work, and comes to rest in the last.
 * @param {import('./walker').Walker} walker
 */
function run(walker) {
  const { task } = walker
  const { bot, terrain } = task
  let ticks = 0

  /** @returns {import('./moves').Progress | undefined} */
  function step() {
    const { from, to: cell, onward: next } = walker
    const { position, velocity, onGround } = bot.entity
    const swimming = isInWater(bot, terrain)
    const wet = terrain.atPoint(cell).water
    const diving = wet && isUnderWater(terrain, cell)
    const flowing = next !== undefined && flowsOn(from, cell, next)
    const distance = Math.hypot(cell.x + 0.5 - position.x, cell.z + 0.5 - position.z)
    const rise = (wet ? cell.y : cell.y - 1 + terrain.at(cell.x, cell.y - 1, cell.z).top) - position.y
    if ((onGround || swimming) && walker.shouldStop()) return 'stopped'

    const above = diving && cell.y <= from.y ? 0.4 : 1.3
    const level = flowing || wet ? rise < 0.3 && rise > -above : onGround && Math.abs(rise) < STEP_HEIGHT
    const resting = distance < 0.19 && Math.hypot(velocity.x, velocity.z) < 0.04
    if (level && (next ? distance < (flowing ? 0.45 : 0.3) : resting)) {
      if (!next) return 'arrived'
      if (!walker.runOn()) return 'changed'
      ticks = 0
      return step()
    }
    if (++ticks > TICKS_PER_MOVE || distance > 3 || (onGround && !swimming && rise > 1.3)) return 'stumbled'

    const { leaf } = terrain.atPoint(cell)
    steer(bot, { x: cell.x - leaf.x * DOOR_SWERVE, y: cell.y, z: cell.z - leaf.z * DOOR_SWERVE }, !flowing)
    const wading = wet && rise <= 0 && terrain.at(cell.x, cell.y - 1, cell.z).floor
    if (diving && swimming) keepDepth(bot, cell.y)
    else bot.setControlState('jump', swimming ? !wading : onGround && rise > STEP_HEIGHT && distance < 1.25)
    const flat = flowing && from.y === cell.y && next.y === cell.y
    bot.setControlState('sprint', flat && !swimming && bot.food > SPRINT_FOOD && task.body.rules.sprint)
  }

  return task.eachTick(step)
}

module.exports = { TICKS_PER_MOVE, run }
