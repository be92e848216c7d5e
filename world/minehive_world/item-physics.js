const { Vec3 } = require('vec3')
const { FACES, grown, overlap } = require('./geometry')
const { slide, slipperinessUnder } = require('./physics')

const GRAVITY = 0.04
const DRAG = 0.98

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

  const ground = item.onGround ? slipperinessUnder(terrain, item.position) : 1
  const slowed = new Vec3(velocity.x * DRAG * ground, velocity.y * DRAG, velocity.z * DRAG * ground)
  item.jolted ||= slowed.distanceSquared(item.velocity) > 0.01 || item.onGround !== wasOnGround
  item.velocity = slowed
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
