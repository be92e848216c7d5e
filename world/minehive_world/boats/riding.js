// Putting a boat down, getting in, steering and getting out.

const { Vec3 } = require('vec3')
const { aim } = require('../blocks/buckets')
const { boxAt, grown, lookVector, overlap } = require('../geometry')
const { withCount } = require('../inventory/stacks')
const { slide } = require('../physics')
const { translated } = require('../protocol/text')
const { Boat, HULL_HEIGHT, HULL_WIDTH, hullAt } = require('./boat')
const { isSunken } = require('./floating')

const SEATS = 2
/** Whoever gets out cannot get in again for this long. */
const BOARDING_TICKS = 60
/** A rider's feet are this far under the hull's. */
const SEAT_DEPTH = 0.6 - HULL_HEIGHT / 3
/** How far a boat may go in a tick, and how far from the server's own result a move may end. */
const [FARTHEST_MOVE, TOLERANCE] = [10, 0.25]

/** @type {(player: Player, slot: number) => void} on the water or the ground that they look at */
function putBoat(player, slot) {
  const { world, inventory } = player
  const stack = inventory.slots[slot]
  const hit = aim(player, (block) => (block.fluid ? [[0, 0, 0, 1, block.depth / 9, 1], ...block.shapes] : block.shapes))
  if (!hit || !stack) return
  const hull = hullAt(hit.point)
  const isTaken = [...world.players, ...world.mobs, ...world.boats].some(({ box }) => overlap(box, hull))
  if (isTaken || !world.terrain.hasRoomFor(hull)) return
  new Boat(world, { type: stack.name, position: hit.point.toArray(), yaw: player.yaw })
  if (player.gameMode !== 'creative') inventory.slots[slot] = withCount(stack, stack.count - 1)
}

/** @param {Boat} boat */
function carryRiders({ riders, position, yaw }) {
  for (const [seat, rider] of riders.entries()) {
    const ahead = riders.length === 1 ? 0 : [0.2, -0.6][seat]
    rider.position = position.plus(lookVector(yaw, 0).scaled(ahead)).offset(0, -SEAT_DEPTH, 0)
    Object.assign(rider, { fallDistance: 0, onGround: false })
  }
}

/** @type {(player: Player, boat: Boat) => void} */
function board(player, boat) {
  const isBusy = player.sneaking || player.bed || player.boat || player.world.age < player.boardsAt
  if (isBusy || boat.riders.length >= SEATS || isSunken(boat)) return
  player.teleport(boat.position.offset(0, -SEAT_DEPTH, 0), boat.yaw)
  boat.seat([...boat.riders, player])
}

/** @type {(player: Player, boat: Boat) => Vec3} on dry ground the way they look, or else on top of the boat */
function landingPlace({ world: { terrain }, yaw }, boat) {
  const deck = boat.position.offset(0, HULL_HEIGHT, 0)
  const look = lookVector(yaw, 0)
  const reach = (HULL_WIDTH * Math.SQRT2 + 0.6) / 2 / Math.max(Math.abs(look.x), Math.abs(look.z))
  const ahead = deck.plus(look.scaled(reach))
  if (terrain.blockAt(ahead.offset(0, -1, 0)).fluid === 'water') return deck
  const floors = [0, -1, -2].flatMap((down) => {
    const y = Math.floor(ahead.y) + down
    return terrain
      .blockAt(new Vec3(ahead.x, y, ahead.z))
      .shapes.map((shape) => new Vec3(ahead.x, y + shape[4], ahead.z))
  })
  return floors.find((feet) => feet.y < Math.floor(ahead.y) + 1 && terrain.hasRoomFor(boxAt(feet, 0.6, 1.8))) ?? deck
}

/** @param {Player} player */
function disembark(player) {
  if (!player.boat) return
  player.boardsAt = player.world.age + BOARDING_TICKS
  player.teleport(landingPlace(player, player.boat))
}

/**
 * Takes the steering client's word for where its boat is, if the server can make the same move.
 * @param {Player} player
 * @param {{x: number, y: number, z: number, yaw: number, pitch: number}} move
 * @param {Vec3} tickStart where the boat was when the tick began
 */
function steer(player, { x, y, z, yaw, pitch }, tickStart) {
  const { boat, world } = player
  if (![x, y, z, yaw, pitch].every(Number.isFinite))
    return player.kick(translated('multiplayer.disconnect.invalid_vehicle_movement'))
  if (boat?.riders[0] !== player || player.awaitedTeleport !== null) return
  const target = new Vec3(x, y, z)
  if (target.distanceTo(tickStart) > FARTHEST_MOVE) return boat.setBack()
  const step = target.minus(boat.position).offset(0, -1e-6, 0)
  const trial = { position: boat.position, box: boat.box, onGround: false }
  slide(trial, step, world.terrain.obstaclesIn(grown(boat.box, Math.hypot(step.x, step.z), Math.abs(step.y))))
  const fitsAt = (/** @type {Vec3} */ place) => world.terrain.hasRoomFor(grown(hullAt(place), -0.0625, -0.0625))
  if (fitsAt(boat.position) && (trial.position.xzDistanceTo(target) > TOLERANCE || !fitsAt(target)))
    return boat.setBack()
  Object.assign(boat, { position: target, yaw, onGround: trial.onGround })
  carryRiders(boat)
}

module.exports = { putBoat, board, carryRiders, disembark, steer }
