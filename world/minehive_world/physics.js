const { Vec3 } = require('vec3')
const { freeTravel, shifted } = require('./geometry')

/** @type {Record<string, number>} */
const SLIPPERINESS = { ice: 0.98, packed_ice: 0.98, frosted_ice: 0.98, blue_ice: 0.989, slime_block: 0.8 }

/** @type {(terrain: Terrain, feet: Vec3) => number} */
const slipperinessUnder = (terrain, feet) => SLIPPERINESS[terrain.blockAt(feet.offset(0, -0.5, 0)).name] ?? 0.6

/**
 * How much of a move a box makes along each axis.
 * @param {Box} box
 * @param {Box[]} obstacles
 * @param {number[]} wanted
 */
function travel(box, obstacles, wanted, axes = [1, 0, 2]) {
  const moved = [0, 0, 0]
  for (const axis of axes) moved[axis] = freeTravel(shifted(box, moved), obstacles, axis, wanted[axis])
  return moved
}

/**
 * Moves a body as far as it gets, and returns the velocity that it keeps.
 * @param {{position: Vec3, box: Box, onGround: boolean}} body
 * @param {Vec3} velocity
 * @param {Box[]} obstacles
 * @param {number} stepHeight the highest ledge that it walks onto
 */
function slide(body, velocity, obstacles, stepHeight = 0) {
  const { box } = body
  const wanted = velocity.toArray()
  let moved = travel(box, obstacles, wanted)
  body.onGround = wanted[1] < 0 && moved[1] !== wanted[1]
  if (stepHeight > 0 && body.onGround && (moved[0] !== wanted[0] || moved[2] !== wanted[2])) {
    const stepped = travel(box, obstacles, [wanted[0], stepHeight, wanted[2]])
    stepped[1] += freeTravel(shifted(box, stepped), obstacles, 1, -stepped[1])
    if (Math.hypot(stepped[0], stepped[2]) > Math.hypot(moved[0], moved[2])) moved = stepped
  }
  body.position = body.position.offset(moved[0], moved[1], moved[2])
  const [x, y, z] = wanted.map((speed, axis) => (speed === moved[axis] ? speed : 0))
  return new Vec3(x, y, z)
}

module.exports = { travel, slide, slipperinessUnder }
