// Single steps without a planned path, for when there is no time for one.

const { Vec3 } = require('vec3')
const { cellOf } = require('../world/terrain/standing')
const { Policy } = require('./policy')

const WAYS = Array.from({ length: 8 }, (_, n) => new Vec3(Math.cos((n * Math.PI) / 4), 0, Math.sin((n * Math.PI) / 4)))
/** A key is pressed when the way lies within 67.5 degrees of its direction. */
const KEY_SHARE = Math.sin(Math.PI / 8)

/**
 * Whether the bot can take a stride this way without meeting a wall, a drop, water or a hazard.
 * @param {Task} task
 * @param {Vec3} way of length 1
 */
function isClear(task, way) {
  const { bot, terrain } = task
  const policy = new Policy(task)
  const { y } = cellOf(terrain, bot.entity.position)
  const across = new Vec3(-way.z * 0.3, 0, way.x * 0.3)
  return [0.7, 1.4].every((stride) => {
    const middle = way.scaled(stride).add(bot.entity.position)
    return [middle.plus(across), middle.minus(across)].every((point) => {
      const { x, z } = point.floored()
      const isLower = () =>
        terrain.canStand(x, y - 1, z) && terrain.at(x, y + 1, z).open && terrain.at(x, y - 2, z).name !== 'farmland'
      return (terrain.canStand(x, y, z) || isLower()) && !policy.shuns(x, y, z)
    })
  })
}

/**
 * @param {Task} task
 * @param {Vec3[]} threats
 * @returns {Vec3 | undefined} the clear way that leads furthest from the nearest threat, if any leads away
 */
function wayAway(task, threats) {
  const feet = task.bot.entity.position
  /** @param {Vec3} point */
  const gap = (point) => Math.min(...threats.map((threat) => threat.xzDistanceTo(point)))
  return WAYS.filter((way) => gap(feet.plus(way)) > gap(feet))
    .sort((a, b) => gap(feet.plus(b)) - gap(feet.plus(a)))
    .find((way) => isClear(task, way))
}

/**
 * Walks in a direction without turning the head.
 * @param {Bot} bot
 * @param {Vec3 | undefined} way none to stand still
 */
function stride(bot, way) {
  const { yaw } = bot.entity
  const ahead = way ? -way.x * Math.sin(yaw) - way.z * Math.cos(yaw) : 0
  const right = way ? way.x * Math.cos(yaw) - way.z * Math.sin(yaw) : 0
  bot.setControlState('forward', ahead > KEY_SHARE)
  bot.setControlState('back', ahead < -KEY_SHARE)
  bot.setControlState('right', right > KEY_SHARE)
  bot.setControlState('left', right < -KEY_SHARE)
}

module.exports = { isClear, stride, wayAway }
