// How a boat moves while nobody steers it.

const { Vec3 } = require('vec3')
const { grown } = require('../geometry')
const { slide, slipperinessUnder } = require('../physics')
const { HULL_HEIGHT } = require('./boat')

/** @typedef {import('./boat').Boat} Boat */

const GRAVITY = 0.04
/** It floats with this share of its hull under water. */
const DRAUGHT = 0.65
const SUNKEN = { lift: 0.01, drag: 0.45 }

/** @param {Boat} boat */
const isSunken = ({ world, position }) => world.terrain.isUnderWater(position.offset(0, HULL_HEIGHT + 0.001, 0))

/** @type {(boat: Boat) => number} the share of its hull that is under water */
function depthOf({ world: { terrain }, position }) {
  const { x, y, z } = position.floored()
  return terrain.isUnderWater(position) ? (terrain.fluidSurface(x, y, z) - position.y) / HULL_HEIGHT : 0
}

/** @param {Boat} boat */
function float(boat) {
  const { terrain } = boat.world
  const lift = isSunken(boat) ? SUNKEN.lift : depthOf(boat)
  const drag = isSunken(boat)
    ? SUNKEN.drag
    : lift === 0 && boat.onGround
      ? slipperinessUnder(terrain, boat.position)
      : 0.9
  const { x, y, z } = boat.velocity
  const rise = lift > 0 ? (y - GRAVITY + (lift * GRAVITY) / DRAUGHT) * 0.75 : y - GRAVITY
  const wanted = new Vec3(x * drag, rise, z * drag)
  boat.velocity = slide(boat, wanted, terrain.obstaclesIn(grown(boat.box, Math.hypot(x, z), Math.abs(rise))))
  if (lift > 0 || depthOf(boat) === 0) return
  // One that falls into water stops at the surface.
  const place = boat.position.floored()
  while (terrain.blockAt(place.offset(0, 1, 0)).fluid === 'water') place.y++
  const surface = terrain.fluidSurface(place.x, place.y, place.z)
  boat.position = new Vec3(boat.position.x, Math.max(boat.position.y, surface - HULL_HEIGHT + 0.101), boat.position.z)
  boat.velocity.y = 0
}

module.exports = { float, isSunken }
