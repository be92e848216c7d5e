const { Vec3 } = require('vec3')
const { trackFall } = require('../living/hazards')
const { exhaustByMove } = require('../living/hunger')
const { translated } = require('../protocol/text')

/** Vanilla sends back a player who moves further than this in one packet. */
const LONGEST_STEP = 10
/** The speed that gravity gives in one tick. */
const RESTING_FALL = -0.0784

/**
 * @param {import('../player').Player} player
 * @param {{x?: number, y?: number, z?: number, yaw?: number, pitch?: number, flags: {onGround: boolean}}} packet
 */
function move(player, packet) {
  const { x, y, z, yaw, pitch, flags } = { ...player.position, yaw: player.yaw, pitch: player.pitch, ...packet }
  if (![x, y, z, yaw, pitch].every(Number.isFinite)) {
    return player.kick(translated('multiplayer.disconnect.invalid_player_movement'))
  }
  // Until it confirms a teleport, the client is still reporting from the old place.
  if (player.awaitedTeleport !== null || !player.isAlive || player.bed) return
  const position = new Vec3(x, y, z)
  if (position.distanceTo(player.position) > LONGEST_STEP) return player.teleport(player.position)
  const step = position.minus(player.position)
  const jumped = player.onGround && !flags.onGround && step.y > 0
  player.position = position
  player.turn(yaw, pitch)
  player.onGround = flags.onGround
  player.lastStride = Math.hypot(step.x, step.z)
  // Vanilla does not know how fast a player walks, so every hit that reports a velocity stops them.
  if (!player.jolted) player.velocity = new Vec3(0, flags.onGround ? RESTING_FALL : step.y, 0)
  exhaustByMove(player, step, jumped)
  trackFall(player, step.y)
}

/** @type {import('../host').Plugin} */
module.exports = (world) => {
  world.on('join', (player) => {
    for (const name of ['position', 'position_look', 'look', 'flying'])
      player.on(name, (packet) => move(player, packet))
    player.on('teleport_confirm', ({ teleportId }) => {
      if (teleportId === player.awaitedTeleport) player.awaitedTeleport = null
    })
    player.on('entity_action', ({ actionId }) => {
      if (actionId === 'start_sneaking' || actionId === 'stop_sneaking') player.sneaking = actionId === 'start_sneaking'
      if (actionId === 'start_sprinting' || actionId === 'stop_sprinting')
        player.sprinting = actionId === 'start_sprinting'
    })
  })
}
