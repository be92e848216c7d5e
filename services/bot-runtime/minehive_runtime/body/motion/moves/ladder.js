// A whole ladder is one move, from standing to standing, so that a bot never comes to rest on a rung.

const { SIDES } = require('../../world/terrain/terrain')
const { TICKS_PER_MOVE, run } = require('../running')
const { steer } = require('../steering')
const walk = require('./walk')

/** Seconds for each block. */
const [UP, DOWN] = [0.43, 0.34]
const TICKS_PER_BLOCK = 12
/** From this far below its exit, a bot that leans that way is stopped by the floor there, and climbs on. */
const LEAN_FROM = 0.6
/** Further from the wall than this, a bot does not stand on a ladder's upper edge. */
const OFF_THE_EDGE = 0.15

/** @type {(exits: import('.').Exits, x: number, y: number, z: number) => boolean} whether a body fits, beside ladders */
const fitsIn = (exits, x, y, z) => [y, y + 1].every((y) => exits.at(x, y, z).open || exits.at(x, y, z).ladder)

/**
 * To a ladder's foot, up from there and off to the side, or into one from above. The lowest rung may be missing.
 * @type {import('.').Move['offer']}
 */
function offer(exits, x, z) {
  const { from } = exits
  const isAtFoot = exits.at(x, from.y, z).ladder || exits.at(x, from.y + 1, z).ladder
  if (isAtFoot && exits.at(x, from.y - 1, z).floor && fitsIn(exits, x, from.y, z)) exits.add(x, from.y, z, walk.SECONDS)

  for (let y = from.y + 2; exits.at(from.x, y - 1, from.z).ladder && fitsIn(exits, from.x, y, from.z); y++) {
    const canStepOff = exits.at(x, y - 1, z).floor && exits.at(x, y, z).open && exits.at(x, y + 1, z).open
    if (canStepOff && exits.mayPass(from.x, from.z, y, from.y)) exits.add(x, y, z, walk.SECONDS + (y - from.y) * UP)
  }

  if (!exits.at(x, from.y - 1, z).ladder || !fitsIn(exits, x, from.y, z)) return
  let y = from.y - 1
  while (exits.at(x, y - 1, z).ladder) y--
  if (exits.at(x, y - 1, z).open) y--
  if (exits.at(x, y - 1, z).floor && exits.mayPass(x, z, from.y, y))
    exits.add(x, y, z, walk.SECONDS + (from.y - y) * DOWN)
}

/** @type {import('.').Move['perform']} */
function perform(walker, to) {
  const { task, from } = walker
  const { bot, terrain } = task
  if (to.y === from.y) return run(walker)
  const isUp = to.y > from.y
  const { x, z } = isUp ? from : to
  const ground = to.y - 1 + terrain.at(to.x, to.y - 1, to.z).top
  const [lowest, highest] = isUp ? [from.y + 1, to.y - 1] : [to.y + 1, from.y - 1]
  let ticksLeft = TICKS_PER_MOVE + Math.abs(to.y - from.y) * TICKS_PER_BLOCK
  return task.eachTick(() => {
    const { position, onGround } = bot.entity
    const isOver = Math.hypot(to.x + 0.5 - position.x, to.z + 0.5 - position.z) < 0.4
    if (onGround && isOver && Math.abs(position.y - ground) < 0.3) return 'arrived'
    const { leaf } = terrain.at(x, Math.min(highest, Math.max(lowest, Math.floor(position.y))), z)
    // Whoever pushes against anything on a ladder climbs, and whoever does not slides down.
    if (!isUp) steer(bot, { x: x - leaf.x * OFF_THE_EDGE, y: to.y, z: z - leaf.z * OFF_THE_EDGE }, true)
    else steer(bot, position.y > ground - LEAN_FROM ? to : { x: x + leaf.x, y: to.y, z: z + leaf.z }, true)
    bot.setControlState('jump', isUp && position.y < from.y + 1)
    return --ticksLeft > 0 ? undefined : 'stumbled'
  })
}

module.exports = { directions: SIDES, offer, perform }
