const { Vec3 } = require('vec3')
const { chance } = require('../chance')
const { grown, lookVector, overlap, yawTowards } = require('../geometry')
const { isOnClimbable, trackFall } = require('../living/hazards')
const { slide, slipperinessUnder } = require('../physics')
const { findPath } = require('./paths')

const GRAVITY = 0.08
const JUMP = 0.42
/** The most speed on a ladder or wall, level or downwards, and the speed that pushing against it gives upwards. */
const CLIMBING = { most: 0.15, up: 0.2 }
const TICKS_PER_PLACE = 60
/** A rabbit's leap, and the ticks that it sits between two. */
const HOPS = { strolling: { lift: 0.2, rest: 10 }, fleeing: { lift: 0.3, rest: 1 }, climbing: 0.5, push: 0.1 }

/** @type {(mob: Mob, goal: Vec3, pace: number) => void} */
function walkTo(mob, goal, pace) {
  mob.path = findPath(mob.world.terrain, mob, goal)
  mob.pace = pace
  mob.pathDeadline = mob.world.age + TICKS_PER_PLACE
}

/**
 * Turns a mob to the next place of its path, and returns that place.
 * @param {Mob} mob
 */
function steer(mob) {
  const { path, position, world } = mob
  if (world.age > mob.pathDeadline || !mob.isAlive) path.length = 0
  const hops = mob.type === 'rabbit'
  // A hop cannot be steered, and may pass several places.
  while (hops && path.length > 1 && path[1].distanceTo(position) < path[1].distanceTo(path[0]) + 0.5) {
    path.shift()
    mob.pathDeadline = world.age + TICKS_PER_PLACE
  }
  const nearEnough = hops && path.length === 1 ? 1.5 : 0.4
  if (path.length > 0 && path[0].xzDistanceTo(position) < nearEnough && Math.abs(path[0].y - position.y) < 1) {
    path.shift()
    mob.pathDeadline = world.age + TICKS_PER_PLACE
  }
  if (path.length === 0) return null
  mob.yaw = yawTowards(position, path[0])
  mob.pitch = 0
  mob.walkAhead(mob.pace)
  return path[0]
}

/**
 * A rabbit moves only by leaps. Adds the next to its velocity, if it is due.
 * @param {Mob} mob
 * @param {Vec3 | null} next
 * @param {Vec3} velocity
 * @returns {boolean} whether it is on the move
 */
function hop(mob, next, velocity) {
  const { lift, rest } = mob.pace < mob.species.panicPace ? HOPS.strolling : HOPS.fleeing
  if (!mob.onGround) {
    mob.nextHopAt = mob.world.age + 1 + rest
    return true
  }
  if (!next || mob.world.age < mob.nextHopAt) return false
  velocity.y = next.y - mob.position.y > 0.5 ? HOPS.climbing : lift
  if (Math.hypot(velocity.x, velocity.z) < HOPS.push) velocity.add(lookVector(mob.yaw, 0).scaled(HOPS.push))
  return true
}

/**
 * The velocity after a tick of walking, jumping and paddling.
 * @param {Mob} mob
 * @param {Vec3 | null} next
 * @param {number} grip
 */
function propelled(mob, next, grip) {
  const { species, position, fluid } = mob
  const velocity = mob.velocity.clone()
  const floats = fluid && mob.isAlive && !species.hasGills && !species.is('undead')
  const climbs = next && next.y - position.y > species.stepHeight && next.xzDistanceTo(position) < 1.1
  if (mob.type === 'rabbit' && !fluid) {
    if (!hop(mob, next, velocity)) return velocity
  } else if (climbs && mob.onGround && !fluid) velocity.y = JUMP
  else if (fluid && (climbs || (floats && chance(0.8)))) velocity.y += 0.04
  if (!mob.stride) return velocity
  const worth = mob.onGround && !fluid ? mob.stride.speed * (0.6 / grip) ** 3 : 0.02
  return velocity.plus(mob.stride.input.scaled(0.98 * worth))
}

/**
 * One tick of a mob's movement.
 * @param {Mob} mob
 */
function moveMob(mob) {
  const { terrain, age } = mob.world
  const next = steer(mob)
  const isResting =
    !mob.stride && mob.onGround && !mob.fluid && mob.velocity.y <= 0 && !mob.velocity.x && !mob.velocity.z
  // A resting mob looks for the ground only every fourth tick.
  if (isResting && (age + mob.id) % 4 !== 0) return

  const grip = mob.onGround ? slipperinessUnder(terrain, mob.position) : 1
  const wanted = propelled(mob, next, grip)
  const isWalking = mob.stride !== null
  mob.stride = null
  const isClimbing = !mob.fluid && (mob.species.climbsWalls ? mob.isAgainstWall : isOnClimbable(mob))
  if (isClimbing) {
    const held = (/** @type {number} */ speed) => Math.max(-CLIMBING.most, Math.min(CLIMBING.most, speed))
    wanted.set(held(wanted.x), Math.max(-CLIMBING.most, wanted.y), held(wanted.z))
    mob.fallDistance = 0
  }
  const reach = grown(mob.box, Math.hypot(wanted.x, wanted.z), Math.abs(wanted.y))
  reach[4] += mob.species.stepHeight
  const before = mob.position
  const { x, y, z } = slide(mob, wanted, terrain.obstaclesIn(reach), mob.species.stepHeight)
  mob.isAgainstWall = x !== wanted.x || z !== wanted.z
  const slowed = (/** @type {number} */ speed, /** @type {number} */ drag) =>
    Math.abs(speed) < 0.003 ? 0 : speed * drag
  if (mob.fluid) {
    const drag = mob.fluid === 'water' ? 0.8 : 0.5
    const isAtBank = isWalking && mob.isAgainstWall
    mob.velocity = new Vec3(slowed(x, drag), isAtBank ? 0.3 : y * drag - GRAVITY / 16, slowed(z, drag))
  } else {
    const rise = isClimbing && mob.isAgainstWall ? CLIMBING.up : y
    const flutter = mob.type === 'chicken' && y < 0 ? 0.6 : 1
    mob.velocity = new Vec3(slowed(x, grip * 0.91), (rise - GRAVITY) * 0.98 * flutter, slowed(z, grip * 0.91))
  }
  trackFall(mob, mob.position.y - before.y)
}

/**
 * One tick of flying or swimming, where nothing pulls a mob down.
 * @param {Mob} mob
 * @param {number} drag the share of its speed that it keeps
 */
function drift(mob, drag) {
  const wanted = mob.velocity
  const reach = grown(mob.box, Math.hypot(wanted.x, wanted.z), Math.abs(wanted.y))
  const kept = slide(mob, wanted, mob.world.terrain.obstaclesIn(reach))
  mob.isAgainstWall = kept.x !== wanted.x || kept.z !== wanted.z
  Object.assign(mob, { velocity: kept.scaled(drag), fallDistance: 0, stride: null })
}

/**
 * Nudges a mob away from those it overlaps.
 * @param {Mob} mob
 * @param {Creature[]} crowd
 */
function jostle(mob, crowd) {
  for (const other of crowd) {
    const [dx, dz] = [mob.position.x - other.position.x, mob.position.z - other.position.z]
    const gap = Math.max(Math.abs(dx), Math.abs(dz))
    if (gap > 2.1 || gap < 0.01 || !overlap(mob.box, other.box)) continue
    const push = 0.05 / Math.sqrt(gap)
    mob.velocity = mob.velocity.offset(dx * push, 0, dz * push)
  }
}

module.exports = { JUMP, walkTo, moveMob, drift, jostle }
