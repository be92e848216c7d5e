const { Vec3 } = require('vec3')

/** @typedef {number[]} Box the low corner's x, y and z, then the high corner's */

/** Steps to a block's neighbours, in the order of the protocol's face ids. */
const FACES = [
  { name: 'down', axis: 'y', step: new Vec3(0, -1, 0) },
  { name: 'up', axis: 'y', step: new Vec3(0, 1, 0) },
  { name: 'north', axis: 'z', step: new Vec3(0, 0, -1) },
  { name: 'south', axis: 'z', step: new Vec3(0, 0, 1) },
  { name: 'west', axis: 'x', step: new Vec3(-1, 0, 0) },
  { name: 'east', axis: 'x', step: new Vec3(1, 0, 0) },
]

/** The four sides, clockwise from where a yaw of 0 looks. */
const SIDES = [FACES[3], FACES[4], FACES[2], FACES[5]]

/** @type {(name: string, quarterTurns?: number) => (typeof FACES)[number]} */
const sideOf = (name, quarterTurns = 0) => SIDES[(SIDES.findIndex((side) => side.name === name) + quarterTurns) & 3]

// Boxes that merely touch must not count as overlapping because of rounding.
const EPSILON = 1e-7

/** @type {(feet: Vec3, width: number, height: number) => Box} */
const boxAt = ({ x, y, z }, width, height) => [
  x - width / 2,
  y,
  z - width / 2,
  x + width / 2,
  y + height,
  z + width / 2,
]

/** @type {(box: Box, sideways: number, vertically: number) => Box} */
const grown = (box, sideways, vertically) => [
  box[0] - sideways,
  box[1] - vertically,
  box[2] - sideways,
  box[3] + sideways,
  box[4] + vertically,
  box[5] + sideways,
]

/** @type {(box: Box, by: number[]) => Box} */
const shifted = (box, by) => [
  box[0] + by[0],
  box[1] + by[1],
  box[2] + by[2],
  box[3] + by[0],
  box[4] + by[1],
  box[5] + by[2],
]

/** @type {(a: Box, b: Box, axis: number) => boolean} */
const overlapOn = (a, b, axis) => a[axis] < b[axis + 3] - EPSILON && b[axis] < a[axis + 3] - EPSILON

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => overlapOn(a, b, 0) && overlapOn(a, b, 1) && overlapOn(a, b, 2)

/** @type {(point: Vec3, block: Vec3) => number} */
const distanceToBlock = (point, block) => point.distanceTo(point.max(block).min(block.offset(1, 1, 1)))

/** @type {(point: Vec3, box: Box) => number} */
const distanceToBox = (point, box) =>
  point.distanceTo(point.max(new Vec3(box[0], box[1], box[2])).min(new Vec3(box[3], box[4], box[5])))

/** @type {(yaw: number, pitch: number) => Vec3} from degrees, as the protocol counts them */
function lookVector(yaw, pitch) {
  const [turn, tilt] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180]
  return new Vec3(-Math.sin(turn) * Math.cos(tilt), -Math.sin(tilt), Math.cos(turn) * Math.cos(tilt))
}

/** @type {(from: Vec3, to: Vec3) => number} */
const yawTowards = (from, to) => (Math.atan2(from.x - to.x, to.z - from.z) * 180) / Math.PI

/** @type {(from: Vec3, to: Vec3) => number} */
const pitchTowards = (from, to) => (Math.atan2(from.y - to.y, from.xzDistanceTo(to)) * 180) / Math.PI

/** @type {(yaw: number, goal: number, most: number) => number} by the shorter way, and by at most so many degrees */
function turnedTowards(yaw, goal, most) {
  const turn = ((((goal - yaw) % 360) + 540) % 360) - 180
  return yaw + Math.max(-most, Math.min(most, turn))
}

/**
 * How far a box gets along one axis before an obstacle stops it.
 * @param {Box} box
 * @param {Box[]} obstacles
 * @param {number} axis
 * @param {number} wanted
 */
function freeTravel(box, obstacles, axis, wanted) {
  let travel = wanted
  for (const other of obstacles) {
    if (!overlapOn(box, other, (axis + 1) % 3) || !overlapOn(box, other, (axis + 2) % 3)) continue
    const ahead = other[axis] - box[axis + 3]
    const behind = other[axis + 3] - box[axis]
    if (wanted > 0 && ahead > -EPSILON) travel = Math.min(travel, ahead)
    if (wanted < 0 && behind < EPSILON) travel = Math.max(travel, behind)
  }
  return travel
}

/** Where a chunk goes in a table of recent ones, which holds any square of 32 by 32. */
const chunkSlot = (/** @type {number} */ chunkX, /** @type {number} */ chunkZ) => ((chunkX & 31) << 5) | (chunkZ & 31)
const CHUNK_SLOTS = 1024

/** A string that has been used as a key is not put together and hashed again. */
const recentKeys = Array.from({ length: CHUNK_SLOTS }, () => ({ chunkX: 0, chunkZ: 0, key: '0,0' }))

/** @type {(chunkX: number, chunkZ: number) => string} */
function chunkKey(chunkX, chunkZ) {
  const recent = recentKeys[chunkSlot(chunkX, chunkZ)]
  if (recent.chunkX !== chunkX || recent.chunkZ !== chunkZ)
    Object.assign(recent, { chunkX, chunkZ, key: `${chunkX},${chunkZ}` })
  return recent.key
}

/** @type {(position: Vec3) => string} */
const chunkKeyAt = ({ x, z }) => chunkKey(Math.floor(x / 16), Math.floor(z / 16))

module.exports = {
  FACES,
  SIDES,
  sideOf,
  boxAt,
  grown,
  shifted,
  overlap,
  distanceToBlock,
  distanceToBox,
  lookVector,
  yawTowards,
  pitchTowards,
  turnedTowards,
  freeTravel,
  CHUNK_SLOTS,
  chunkSlot,
  chunkKey,
  chunkKeyAt,
}
