const { Vec3 } = require('vec3')
const { keyOf } = require('./terrain')

const EYE_HEIGHT = 1.62
/** A survival player's 4.5, less what a bot may stand off the middle of its cell. */
const REACH = 4.3
const RAY_STEP = 0.1
/** In the protocol's order. */
const FACES = [
  new Vec3(0, -1, 0),
  new Vec3(0, 1, 0),
  new Vec3(0, 0, -1),
  new Vec3(0, 0, 1),
  new Vec3(-1, 0, 0),
  new Vec3(1, 0, 0),
]
const TOP_FACE = 1

/** @param {Point} cell */
function middleOf({ x, y, z }) {
  return new Vec3(x + 0.5, y + 0.5, z + 0.5)
}

/**
 * Where a player's feet are when it stands in the middle of a cell.
 * @param {Point} cell
 */
function feetIn({ x, y, z }) {
  return new Vec3(x + 0.5, y, z + 0.5)
}

/**
 * @param {Point} block
 * @param {number} face
 */
function middleOfFace(block, face) {
  return middleOf(block).plus(FACES[face].scaled(0.5))
}

/**
 * The face of a block that is turned most towards a player.
 * @param {Vec3} feet
 * @param {Point} block
 */
function nearestFace(feet, block) {
  const toEye = feet.offset(0, EYE_HEIGHT, 0).minus(middleOf(block))
  const alignments = FACES.map((normal) => normal.dot(toEye))
  return alignments.indexOf(Math.max(...alignments))
}

/**
 * How a player in `cell` can get at a block. The player's own two cells count as clear, since it digs its way there.
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Point} block
 * @returns {Vec3[] | null} the leaves in the way, nearest first; null if the block is hidden or out of reach
 */
function lineTo(terrain, cell, block) {
  const eye = feetIn(cell).offset(0, EYE_HEIGHT, 0)
  /** @type {Vec3[] | null} */
  let best = null
  for (const [face, normal] of FACES.entries()) {
    const ray = middleOfFace(block, face).minus(eye)
    if (ray.dot(normal) >= 0 || ray.norm() > REACH) continue
    const leaves = leavesAlong(terrain, cell, eye, ray)
    if (leaves && (!best || leaves.length < best.length)) best = leaves
  }
  return best
}

/**
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Vec3} eye
 * @param {Vec3} ray
 * @param {Vec3} [target] a cell that the ray may enter, whatever it holds
 * @returns {Vec3[] | null} null if anything but leaves is in the way
 */
function leavesAlong(terrain, cell, eye, ray, target) {
  /** @type {Map<number, Vec3>} */
  const leaves = new Map()
  const steps = Math.ceil(ray.norm() / RAY_STEP)
  for (let step = 1; step < steps; step++) {
    const passed = eye.plus(ray.scaled(step / steps)).floor()
    if (passed.x === cell.x && passed.z === cell.z && (passed.y === cell.y || passed.y === cell.y + 1)) continue
    if (target?.equals(passed)) break
    const state = terrain.atPoint(passed)
    if (state.foliage) leaves.set(keyOf(passed), passed)
    else if (!state.open && !state.water) return null
  }
  return [...leaves.values()]
}

/**
 * Whether a player in `cell` has a point within reach and in plain view.
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Vec3} point
 */
function canPointAt(terrain, cell, point) {
  const eye = feetIn(cell).offset(0, EYE_HEIGHT, 0)
  return (
    eye.distanceTo(point) <= REACH && leavesAlong(terrain, cell, eye, point.minus(eye), point.floored())?.length === 0
  )
}

module.exports = { EYE_HEIGHT, FACES, REACH, TOP_FACE, canPointAt, feetIn, lineTo, middleOf, middleOfFace, nearestFace }
