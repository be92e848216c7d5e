// How arrows fly.

const { Vec3 } = require('vec3')

const [FULL_SPEED, DRAG, GRAVITY] = [3, 0.99, 0.05]
/** Servers may not tell of creatures that are further off than this, so no arrow may fly further. */
const KNOWN_BLOCKS = 48
const STEPS_PER_TICK = 6
/** Whoever is nearer than this to an arrow's path is in the line of fire, and sprinting adds to it with each tick. */
const [BERTH, BERTH_PER_TICK] = [1.5, 0.28]
/** A shot that would pass nearer than this is worth a step aside. */
const NEAR_MISS = 1.3

/**
 * The velocity with which a fully drawn bow hits a point.
 * @param {Vec3} gap from the bow to the point
 */
function aimAt(gap) {
  const ticks = Math.log(1 - (gap.norm() * (1 - DRAG)) / FULL_SPEED) / Math.log(DRAG)
  const drop = (GRAVITY * ticks * (ticks - 1)) / 2
  return { ticks, velocity: gap.offset(0, drop, 0).unit().scaled(FULL_SPEED) }
}

/**
 * Whether an arrow that misses its mark still comes down without passing near a bystander.
 * @param {Vec3} start
 * @param {Vec3} velocity
 * @param {Vec3[]} bystanders the middles of their bodies
 * @param {(point: Vec3) => boolean} isSolid
 */
function isSafeShot(start, velocity, bystanders, isSolid) {
  let [point, speed] = [start, velocity]
  for (let tick = 0; point.distanceTo(start) < KNOWN_BLOCKS; tick++) {
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      point = point.plus(speed.scaled(1 / STEPS_PER_TICK))
      if (bystanders.some((other) => other.distanceTo(point) < BERTH + BERTH_PER_TICK * tick)) return false
      if (isSolid(point)) return true
    }
    speed = speed.scaled(DRAG).offset(0, -GRAVITY, 0)
  }
  return false
}

/**
 * @param {Vec3} start where a shot began
 * @param {Vec3} velocity
 * @param {Vec3} feet
 * @returns {{aside: Vec3, ticks: number} | null} the shorter way out of its line and how long it flies, if it comes near
 */
function approachOf(start, velocity, feet) {
  const speed = Math.hypot(velocity.x, velocity.z)
  if (speed < 0.1) return null
  const along = new Vec3(velocity.x / speed, 0, velocity.z / speed)
  const across = new Vec3(-along.z, 0, along.x)
  const gap = feet.minus(start)
  const miss = gap.dot(across)
  if (gap.dot(along) <= 0 || Math.abs(miss) > NEAR_MISS) return null
  return { aside: across.scaled(miss < 0 ? -1 : 1), ticks: gap.dot(along) / speed }
}

module.exports = { aimAt, approachOf, isSafeShot }
