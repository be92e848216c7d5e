const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { requirePlayer } = require('../../world/players')
const { EYE_HEIGHT } = require('../../world/terrain/sight')

/** @type {Query<'face'>} */
async function face(task, { position, player = '', alike, turn }) {
  const { bot, body } = task
  const gaze = alike
    ? gazeOf(bot, player)
    : gazeTo(bot, position ?? requirePlayer(body, player).offset(0, EYE_HEIGHT, 0))
  if (turn) bot.look(gaze.yaw, gaze.pitch, true)
  const text = position ? `Looked at ${spot(position)}.` : `Looked ${alike ? 'the same way as' : 'at'} ${player}.`
  return { ...gaze, text }
}

/**
 * @param {Bot} bot
 * @param {string} player
 */
function gazeOf(bot, player) {
  const entity = bot.players[player]?.entity
  if (!entity) throw new Failure('not_seen', `${player} is too far away to be seen.`)
  return { yaw: entity.yaw, pitch: entity.pitch }
}

/**
 * @param {Bot} bot
 * @param {Point} point
 */
function gazeTo(bot, point) {
  const feet = bot.entity.position
  const [x, y, z] = [point.x - feet.x, point.y - feet.y - EYE_HEIGHT, point.z - feet.z]
  return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) }
}

module.exports = { queries: { face } }
