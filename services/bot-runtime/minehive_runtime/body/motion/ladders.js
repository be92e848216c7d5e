// A whole ladder is one move, from standing to standing, so that a bot never comes to rest on a rung.

const { steer } = require('./steering')

/** Seconds for each block. */
const [UP, DOWN] = [0.43, 0.34]
const TICKS_PER_BLOCK = 12
const SPARE_TICKS = 50
/** From this far below its exit, a bot that leans that way is stopped by the floor there, and climbs on. */
const LEAN_FROM = 0.6
/** Further from the wall than this, a bot does not stand on a ladder's upper edge. */
const OFF_THE_EDGE = 0.15

/**
 * @typedef {import('../world/terrain/terrain').Point} Point
 * @typedef {(x: number, y: number, z: number) => import('../world/terrain/terrain').State} At
 * @typedef {{y: number, seconds: number}} Landing
 */

/** @type {(at: At, x: number, y: number, z: number) => boolean} whether a body fits there, beside ladders */
const fitsIn = (at, x, y, z) => [at(x, y, z), at(x, y + 1, z)].every(({ open, ladder }) => open || ladder)

/**
 * Where a bot at the foot of a ladder can step off into the column beside it. The lowest rung may be missing.
 * @type {(at: At, from: Point, x: number, z: number) => Landing[]}
 */
function waysUp(at, from, x, z) {
  const landings = []
  for (let y = from.y + 2; at(from.x, y - 1, from.z).ladder && fitsIn(at, from.x, y, from.z); y++) {
    if (at(x, y - 1, z).floor && at(x, y, z).open && at(x, y + 1, z).open) {
      landings.push({ y, seconds: (y - from.y) * UP })
    }
  }
  return landings
}

/**
 * Where a bot lands that steps into the column beside it and slides down a ladder there.
 * @type {(at: At, from: Point, x: number, z: number) => Landing[]}
 */
function waysDown(at, from, x, z) {
  if (!at(x, from.y - 1, z).ladder || !fitsIn(at, x, from.y, z)) return []
  let y = from.y - 1
  while (at(x, y - 1, z).ladder) y--
  if (at(x, y - 1, z).open) y--
  return at(x, y - 1, z).floor ? [{ y, seconds: (from.y - y) * DOWN }] : []
}

/**
 * @param {import('../core/task').Task} task
 * @param {Point} from
 * @param {Point} to
 * @returns {Promise<boolean>} whether the bot stands there
 */
function climbLadder(task, from, to) {
  const { bot, terrain } = task
  const isUp = to.y > from.y
  const { x, z } = isUp ? from : to
  const ground = to.y - 1 + terrain.at(to.x, to.y - 1, to.z).top
  const [lowest, highest] = isUp ? [from.y + 1, to.y - 1] : [to.y + 1, from.y - 1]
  let ticksLeft = SPARE_TICKS + Math.abs(to.y - from.y) * TICKS_PER_BLOCK
  return task.eachTick(() => {
    const { position, onGround } = bot.entity
    const isOver = Math.hypot(to.x + 0.5 - position.x, to.z + 0.5 - position.z) < 0.4
    if (onGround && isOver && Math.abs(position.y - ground) < 0.3) return true
    const { leaf } = terrain.at(x, Math.min(highest, Math.max(lowest, Math.floor(position.y))), z)
    // Whoever pushes against anything on a ladder climbs, and whoever does not slides down.
    if (!isUp) steer(bot, { x: x - leaf.x * OFF_THE_EDGE, y: to.y, z: z - leaf.z * OFF_THE_EDGE }, true)
    else steer(bot, position.y > ground - LEAN_FROM ? to : { x: x + leaf.x, y: to.y, z: z + leaf.z }, true)
    bot.setControlState('jump', isUp && position.y < from.y + 1)
    return --ticksLeft > 0 ? undefined : false
  })
}

module.exports = { climbLadder, fitsIn, waysDown, waysUp }
