// prismarine-physics moves along x and then along z. The server checks a step along its longer side first, and sets
// back a bot that has slipped round a corner which is in the way then.

const { Vec3 } = require('vec3')

/** The server lets a step pass that misses by less than this. */
const TOLERATED = 0.25
const TOUCH = 1e-7

/** @typedef {{getBlock: (point: Vec3) => {shapes: number[][]} | null}} Blocks */

/**
 * How much of a step along z a body can make.
 * @param {Blocks} world
 * @param {Vec3} feet
 * @param {{playerHalfWidth: number, playerHeight: number}} size
 * @param {number} dz
 */
function clearAlongZ(world, feet, { playerHalfWidth: half, playerHeight }, dz) {
  const [west, east, bottom, top] = [feet.x - half, feet.x + half, feet.y, feet.y + playerHeight]
  const way = Math.sign(dz)
  const front = feet.z + way * half
  let clear = Math.abs(dz)
  for (let z = Math.floor(Math.min(front, front + dz)); z <= Math.max(front, front + dz); z++) {
    for (let y = Math.floor(bottom) - 1; y <= top; y++) {
      for (let x = Math.floor(west); x <= east; x++) {
        for (const [x0, y0, z0, x1, y1, z1] of world.getBlock(new Vec3(x, y, z))?.shapes ?? []) {
          const overlap = Math.min(east - (x + x0), x + x1 - west, top - (y + y0), y + y1 - bottom)
          const gap = way * (z + (way > 0 ? z0 : z1) - front)
          if (overlap > TOUCH && gap > -TOUCH) clear = Math.min(clear, Math.max(0, gap))
        }
      }
    }
  }
  return way * clear
}

/** @param {Bot} bot */
function stopAtCorners(bot) {
  bot.once('inject_allowed', () => {
    const physics = /** @type {any} */ (bot.physics)
    const simulate = physics.simulatePlayer
    /** @type {(state: {pos: Vec3, vel: Vec3, isCollidedHorizontally: boolean}, world: Blocks) => unknown} */
    physics.simulatePlayer = (state, world) => {
      const { x, z } = state.pos
      simulate(state, world)
      const [dx, dz] = [state.pos.x - x, state.pos.z - z]
      if (dx === 0 || Math.abs(dz) <= Math.max(TOLERATED, Math.abs(dx))) return state
      const clear = clearAlongZ(world, new Vec3(x, state.pos.y, z), physics, dz)
      if (Math.abs(dz - clear) <= TOLERATED) return state
      state.pos.z = z + clear
      state.vel.z = 0
      state.isCollidedHorizontally = true
      return state
    }
  })
}

module.exports = { stopAtCorners }
