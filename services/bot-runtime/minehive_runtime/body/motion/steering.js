// Working the controls for one tick.

const { Vec3 } = require('vec3')

/** How many ticks' worth of its velocity a bot slides on after letting go. */
const GROUND_SLIDE = 2.2
const AIR_SLIDE = 4
/** One tick of walking moves a bot 0.22 in all, so it cannot stop closer than half of that. */
const CLOSE_ENOUGH = 0.12

/**
 * Heads for the middle of a cell.
 * @param {Bot} bot
 * @param {Point} cell
 * @param {boolean} brake whether to come to rest there
 */
function steer(bot, cell, brake) {
  const { position, velocity, onGround } = bot.entity
  const way = new Vec3(cell.x + 0.5 - position.x, 0, cell.z + 0.5 - position.z)
  const slide = new Vec3(velocity.x, 0, velocity.z).scale(onGround ? GROUND_SLIDE : AIR_SLIDE)
  // A bot that runs on needs to cancel only its sideways drift.
  if (!brake) slide.subtract(way.unit().scale(slide.dot(way.unit())))
  const { x, z } = way.minus(slide)
  const push = Math.hypot(x, z) > CLOSE_ENOUGH
  if (push) bot.look(Math.atan2(-x, -z), 0, true)
  bot.setControlState('forward', push)
}

/**
 * Heads for a point without ever coming to rest beside it, as it takes to slip into a hole that is barely wide enough.
 * @type {(bot: Bot, point: {x: number, z: number}) => void}
 */
function steerExactly(bot, { x, z }) {
  const { position, velocity } = bot.entity
  bot.look(Math.atan2(position.x + velocity.x - x, position.z + velocity.z - z), 0, true)
  bot.setControlState('forward', true)
}

/**
 * Keeps the head above deep water, without touching the controls.
 * @param {Bot} bot
 * @param {Terrain} terrain
 */
function treadWater(bot, terrain) {
  const { x, y, z } = bot.entity.position.offset(0, 0.5, 0).floor()
  if (terrain.at(x, y, z).water && (!terrain.at(x, y - 1, z).floor || terrain.at(x, y + 1, z).water)) {
    Object.assign(bot, { jumpQueued: true })
  }
}

module.exports = { steer, steerExactly, treadWater }
