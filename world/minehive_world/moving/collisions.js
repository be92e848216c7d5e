// Whether a player's move is possible. As in vanilla, the server makes the move itself and compares.

const { boxAt, grown, overlap, shifted } = require('../geometry')
const { travel } = require('../physics')
const { isAllAir, shapesIn } = require('./shapes')

/**
 * @typedef {import('./shapes').Blocks} Blocks
 * @typedef {{position: Vec3, onGround: boolean, sneaking: boolean, swimming: boolean}} Mover
 */

const [WIDTH, STANDING, CROUCHING, LYING, STEP_HEIGHT] = [0.6, 1.8, 1.5, 0.6, 0.6].map(Math.fround)
/** How far from the server's own result a move may end, over the ground. Its height is not compared. */
const TOLERANCE = 0.25
const GRAZE = 1e-5
/** A player who sinks more slowly than this in a move is not falling. */
const SLOWEST_FALL = -0.03125

/** @type {(terrain: Blocks, mover: Mover, space: Box) => Box[][]} */
const metBy = (terrain, { position, sneaking }, space) => shapesIn(terrain, space, { feetY: position.y, sneaking })

/** @type {(box: Box, by: number[]) => Box} all the space that a box passes through */
const swept = (box, by) => box.map((edge, i) => edge + (i < 3 ? Math.min : Math.max)(0, by[i % 3]))

/** @type {(step: number[]) => number} */
const stride = ([x, , z]) => Math.hypot(x, z)

/**
 * A player who does not fit crouches or crawls, unless even that is too tall.
 * @type {(terrain: Blocks, mover: Mover) => Box}
 */
function bodyOf(terrain, mover) {
  const wanted = mover.swimming ? LYING : mover.sneaking ? CROUCHING : STANDING
  const poses = [wanted, CROUCHING, LYING].map((height) => boxAt(mover.position, WIDTH, height))
  return poses.find((box) => metBy(terrain, mover, box).length === 0) ?? poses[0]
}

/** @type {(box: Box, obstacles: Box[], wanted: number[]) => number[]} up or down first, then the longer way */
const advance = (box, obstacles, wanted) =>
  travel(box, obstacles, wanted, Math.abs(wanted[0]) < Math.abs(wanted[2]) ? [1, 2, 0] : [1, 0, 2])

/**
 * How much of a move a player makes, stepping onto the lowest ledge that gets them further.
 * @type {(terrain: Blocks, mover: Mover, box: Box, wanted: number[]) => number[]}
 */
function replay(terrain, mover, box, wanted) {
  const moved = advance(box, metBy(terrain, mover, swept(box, wanted)).flat(), wanted)
  const lands = wanted[1] < 0 && moved[1] !== wanted[1]
  if (!(lands || mover.onGround) || (moved[0] === wanted[0] && moved[2] === wanted[2])) return moved
  const base = lands ? shifted(box, [0, moved[1], 0]) : box
  const obstacles = metBy(
    terrain,
    mover,
    swept(swept(base, [wanted[0], STEP_HEIGHT, wanted[2]]), [0, -GRAZE, 0]),
  ).flat()
  const ledges = obstacles.flatMap((other) => [other[1], other[4]]).map((y) => Math.fround(y - base[1]))
  for (const rise of [...new Set(ledges)].sort((a, b) => a - b)) {
    if (rise < 0 || rise > STEP_HEIGHT || rise === Math.fround(moved[1])) continue
    const stepped = advance(base, obstacles, [wanted[0], rise, wanted[2]])
    if (stride(stepped) > stride(moved)) return [stepped[0], stepped[1] + base[1] - box[1], stepped[2]]
  }
  return moved
}

/**
 * @param {Blocks} terrain
 * @param {Mover} mover
 * @param {Vec3} target
 * @returns {'into a block' | 'through a block' | null} what is wrong with the move. The second is vanilla's "moved wrongly".
 */
function faultOf(terrain, mover, target) {
  if (target.equals(mover.position)) return null
  const box = bodyOf(terrain, mover)
  const wanted = target.minus(mover.position).toArray()
  const moved = replay(terrain, mover, box, wanted)
  // Whoever is inside a block already may move on in it.
  const before = grown(box, -GRAZE, -GRAZE)
  const entered = shapesIn(terrain, shifted(before, wanted), { ...mover, feetY: box[1] + moved[1] })
  if (entered.some((shape) => !shape.some((part) => overlap(part, before)))) return 'into a block'
  const missed = Math.hypot(wanted[0] - moved[0], wanted[2] - moved[2])
  return missed > TOLERANCE && metBy(terrain, mover, box).length === 0 ? 'through a block' : null
}

/**
 * Whether a move leaves a player in the air without falling. Any block nearby counts as a hold, even a flower.
 * @type {(terrain: Blocks, mover: Mover, target: Vec3) => boolean}
 */
function floats(terrain, mover, target) {
  if (target.y - mover.position.y < SLOWEST_FALL) return false
  const surroundings = swept(grown(boxAt(target, WIDTH, STANDING), 0.0625, 0.0625), [0, -0.55, 0])
  if (!isAllAir(terrain, surroundings)) return false
  const underfoot = swept(boxAt(mover.position, WIDTH, 0), [0, -0.0784, 0])
  return metBy(terrain, mover, underfoot).length === 0
}

module.exports = { faultOf, floats }
