const { Vec3 } = require('vec3')
const { float, isSunken } = require('../boats/floating')
const { carryRiders, disembark, steer } = require('../boats/riding')
const { MIN_Y } = require('../game')
const { grown } = require('../geometry')
const { isAllAir } = require('../moving/shapes')
const { translated } = require('../protocol/text')

/** @typedef {import('../boats/boat').Boat} Boat */

/** A boat that is under water for this long throws its riders out. */
const MOST_SUNK_TICKS = 60
const [MOST_HOVERING_TICKS, SLOWEST_FALL] = [80, -0.03125]
const LAVA_DAMAGE = 4
const VOID_Y = MIN_Y - 64

/** @type {(boat: Boat, rise: number) => void} */
function checkHovering(boat, rise) {
  const hovers = rise >= SLOWEST_FALL && isAllAir(boat.world.terrain, grown(boat.box, 0.0625, 0.6125))
  boat.hoveringTicks = hovers ? boat.hoveringTicks + 1 : 0
  if (boat.hoveringTicks > MOST_HOVERING_TICKS) boat.riders[0].kick(translated('multiplayer.disconnect.flying'))
}

/** @type {(boat: Boat, rise: number) => void} */
function tickBoat(boat, rise) {
  const { world } = boat
  boat.damage = Math.max(0, boat.damage - 1)
  boat.rockingTicks = Math.max(0, boat.rockingTicks - 1)
  boat.sunkTicks = isSunken(boat) ? boat.sunkTicks + 1 : 0
  for (const rider of boat.riders)
    if (rider.sneaking || !rider.isAlive || boat.sunkTicks >= MOST_SUNK_TICKS) disembark(rider)
  if (boat.riders.length === 0) float(boat)
  else {
    boat.velocity = new Vec3(0, 0, 0)
    carryRiders(boat)
    checkHovering(boat, rise)
  }
  if (world.terrain.blockAt(boat.position).fluid === 'lava') boat.hit(LAVA_DAMAGE)
  else if (boat.position.y < VOID_Y) world.remove(boat)
}

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Boat, Vec3>} */
  const tickStarts = new WeakMap()
  const startOf = (/** @type {Boat} */ boat) => tickStarts.get(boat) ?? boat.position

  world.on('join', (player) => {
    player.on('vehicle_move', (move) => steer(player, move, player.boat ? startOf(player.boat) : player.position))
    player.on('steer_boat', ({ leftPaddle, rightPaddle }) => {
      if (player.boat?.riders[0] === player) player.boat.paddles = { left: leftPaddle, right: rightPaddle }
    })
  })
  world.on('remove', (entity) => {
    if (entity.kind === 'boat') entity.riders.forEach(disembark)
  })
  world.on('leave', disembark)
  world.on('tick', () => {
    for (const boat of world.boats) {
      if (world.isTicking(boat.position)) tickBoat(boat, boat.position.y - startOf(boat).y)
      tickStarts.set(boat, boat.position)
    }
  })
}
