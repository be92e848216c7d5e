const { Vec3 } = require('vec3')
const { FACES, freeTravel, grown, overlap, shifted } = require('./geometry')

/**
 * @typedef {import('./dropped-item').DroppedItem} DroppedItem
 * @typedef {import('./terrain/terrain').Terrain} Terrain
 */

const GRAVITY = 0.04
const DRAG = 0.98
/** @type {Record<string, number>} */
const SLIPPERINESS = { ice: 0.98, packed_ice: 0.98, frosted_ice: 0.98, blue_ice: 0.989, slime_block: 0.8 }

/**
 * One tick of an item's flight.
 * @param {DroppedItem} item
 * @param {Terrain} terrain
 */
function moveItem(item, terrain) {
  const { x, y, z } = item.velocity
  // A resting item looks for the ground only every fourth tick.
  if (item.onGround && x * x + z * z < 1e-5 && (item.age + item.id) % 4 !== 0) return

  const floats = terrain.blockAt(item.position.offset(0, 0.1, 0)).name === 'water'
  let velocity = floats ? new Vec3(x * 0.99, y + (y < 0.06 ? 0.0005 : 0), z * 0.99) : new Vec3(x, y - GRAVITY, z)
  const wasOnGround = item.onGround
  const obstacles = terrain.obstaclesIn(grown(item.box, Math.hypot(x, z), Math.abs(velocity.y)))
  if (obstacles.some((obstacle) => overlap(obstacle, item.box))) {
    velocity = wayOut(item.position, velocity, terrain)
    item.position = item.position.plus(velocity)
    item.onGround = false
  } else {
    velocity = slide(item, velocity, obstacles)
  }

  const ground = item.onGround ? (SLIPPERINESS[terrain.blockAt(item.position.offset(0, -0.5, 0)).name] ?? 0.6) : 1
  const slowed = new Vec3(velocity.x * DRAG * ground, velocity.y * DRAG, velocity.z * DRAG * ground)
  item.jolted ||= slowed.distanceSquared(item.velocity) > 0.01 || item.onGround !== wasOnGround
  item.velocity = slowed
}

/**
 * Moves the item as far as it gets, and returns the velocity that it keeps.
 * @param {DroppedItem} item
 * @param {Vec3} velocity
 * @param {import('./geometry').Box[]} obstacles
 */
function slide(item, velocity, obstacles) {
  const wanted = velocity.toArray()
  const moved = [0, 0, 0]
  for (const axis of [1, 0, 2]) moved[axis] = freeTravel(shifted(item.box, moved), obstacles, axis, wanted[axis])
  item.position = item.position.offset(moved[0], moved[1], moved[2])
  item.onGround = wanted[1] < 0 && moved[1] !== wanted[1]
  const [x, y, z] = wanted.map((speed, axis) => (speed === moved[axis] ? speed : 0))
  return new Vec3(x, y, z)
}

/**
 * An item inside a block heads for the nearest open side, or else upwards.
 * @param {Vec3} position
 * @param {Vec3} velocity
 * @param {Terrain} terrain
 */
function wayOut(position, velocity, terrain) {
  const centre = position.offset(0, 0.125, 0)
  const offCentre = centre.minus(centre.floored().offset(0.5, 0.5, 0.5))
  const [step = FACES[1].step] = FACES.slice(1)
    .map((face) => face.step)
    .filter((side) => !terrain.blockAt(centre.plus(side)).fullCube)
    .sort((a, b) => offCentre.dot(b) - offCentre.dot(a))
  const across = velocity.minus(step.scaled(velocity.dot(step)))
  return across.scaled(0.75).plus(step.scaled(0.1 + Math.random() * 0.2))
}

module.exports = { moveItem }
