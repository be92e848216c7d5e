// Where a tossed item comes to rest, by vanilla's rules.

const { Vec3 } = require('vec3')
const { inPickupBox } = require('../../world/items/drops')
const { EYE_HEIGHT } = require('../../world/terrain/sight')

const SPEED = 0.3
const LIFT = 0.1
const GRAVITY = 0.04
const DRAG = 0.98
const GROUND_DRAG = 0.588
const HALF_WIDTH = 0.125
const PICKUP_DELAY_TICKS = 40
/** The server adds up to 0.1 upward or downward and 0.02 sideways. These are [up, forward, across]. */
const JITTERS = [
  [0, 0, 0],
  [0.085, 0.012, 0.012],
  [0.085, 0.012, -0.012],
  [-0.085, -0.012, 0.012],
  [-0.085, -0.012, -0.012],
]
/** Radians above the horizon. */
const PITCHES = [-80, -65, -52, -40, -30, -20, -10, 0, 15, 30].map((degrees) => (degrees * Math.PI) / 180)

/** @typedef {{yaw: number, pitch: number, landing: Vec3}} Aim in mineflayer's angles */

/** @param {Vec3} feet */
const handOf = (feet) => feet.offset(0, EYE_HEIGHT - 0.3, 0)

/**
 * @param {Terrain} terrain
 * @param {Vec3} item
 * @returns {number} the top of the block that the item is stuck in, or -Infinity
 */
function obstacleTop(terrain, item) {
  let top = -Infinity
  for (let y = Math.floor(item.y); y <= item.y + 2 * HALF_WIDTH; y++) {
    for (let x = Math.floor(item.x - HALF_WIDTH); x <= item.x + HALF_WIDTH; x++) {
      for (let z = Math.floor(item.z - HALF_WIDTH); z <= item.z + HALF_WIDTH; z++) {
        const state = terrain.at(x, y, z)
        if (state.top > 0 && y + state.top > item.y) top = Math.max(top, y + state.top)
      }
    }
  }
  return top
}

/**
 * @param {Terrain} terrain
 * @param {Vec3} start
 * @param {Vec3} velocity
 * @returns {Vec3 | null} where the item is when it can first be picked up; null if it burns
 */
function fly(terrain, start, velocity) {
  const item = start.clone()
  for (let tick = 0; tick < PICKUP_DELAY_TICKS; tick++) {
    const medium = terrain.atPoint(item)
    if (medium.lava) return null
    if (medium.water) return item.offset(velocity.x * 10, 0, velocity.z * 10)
    velocity.y -= GRAVITY
    const top = obstacleTop(terrain, item.offset(0, velocity.y, 0))
    const landed = top > -Infinity && velocity.y < 0
    if (top === -Infinity) item.y += velocity.y
    else velocity.y = 0
    if (landed) item.y = Math.min(item.y, top)
    for (const axis of /** @type {const} */ (['x', 'z'])) {
      item[axis] += velocity[axis]
      if (obstacleTop(terrain, item) > -Infinity) {
        item[axis] -= velocity[axis]
        velocity[axis] = 0
      }
      velocity[axis] *= landed ? GROUND_DRAG : DRAG
    }
    velocity.y *= DRAG
    if (landed && Math.hypot(velocity.x, velocity.z) < 0.005) break
  }
  return item
}

/**
 * The toss that lands nearest to the catcher, among those that only the catcher can pick up however they scatter.
 * @param {Terrain} terrain
 * @param {Vec3} feet the thrower's
 * @param {Vec3} catcher
 * @param {Vec3[]} rivals players who must not get the items
 * @returns {Aim | undefined}
 */
function aimToss(terrain, feet, catcher, rivals) {
  const start = handOf(feet)
  if (obstacleTop(terrain, start) > -Infinity) return undefined
  const yaw = Math.atan2(feet.x - catcher.x, feet.z - catcher.z)
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)]
  /** @type {Aim | undefined} */
  let best
  let bestMiss = Infinity
  for (const pitch of PITCHES) {
    const landings = []
    for (const [up, forward, across] of JITTERS) {
      const ahead = SPEED * Math.cos(pitch) + forward
      const rise = SPEED * Math.sin(pitch) + LIFT + up
      const landing = fly(terrain, start, new Vec3(-sin * ahead + cos * across, rise, -cos * ahead - sin * across))
      if (!landing || !inPickupBox(catcher, landing, -0.15)) break
      if (rivals.some((rival) => inPickupBox(rival, landing, 0.2))) break
      landings.push(landing)
    }
    const miss = landings.length === JITTERS.length ? landings[0].distanceTo(catcher) : Infinity
    if (miss < bestMiss) [best, bestMiss] = [{ yaw, pitch, landing: landings[0] }, miss]
  }
  return best
}

module.exports = { aimToss, handOf }
