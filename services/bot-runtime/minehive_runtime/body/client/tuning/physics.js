// prismarine-physics, with cheaper blocks to read, and asleep while a bot stands still.

/** A step at rest reads no block this far from the feet. */
const REACH = 6

/**
 * @typedef {{pos: Vec3, vel: Vec3, onGround: boolean, jumpQueued: boolean, levitation: number,
 *   control: Record<string, boolean>}} PlayerState
 */

/** What physics reads of a block. All have one shape, which keeps its code fast. */
class Glance {
  /**
   * @param {any} template
   * @param {Vec3} position
   */
  constructor(template, position) {
    this.type = template.type
    this.shapes = template.shapes
    this.metadata = template.metadata
    this.boundingBox = template.boundingBox
    this.isWaterlogged = template.isWaterlogged
    this._properties = template._properties
    this.position = position
  }

  getProperties() {
    return this._properties
  }
}

/** @param {Terrain} terrain */
function glancesAt(terrain) {
  /** @param {Vec3} point */
  function getBlock(point) {
    const position = point.floored()
    const { template } = terrain.at(position.x, position.y, position.z)
    return template && new Glance(template, position)
  }
  return { getBlock }
}

/** @param {PlayerState} state */
function isPassive({ control, onGround, jumpQueued, levitation }) {
  const { forward, back, left, right, jump, sneak } = control
  return onGround && !(jumpQueued || levitation || forward || back || left || right || jump || sneak)
}

/**
 * A step that changed nothing will change nothing again, until a control, a push or a block nearby does.
 * @param {Bot} bot
 * @param {Terrain} terrain
 */
function tunePhysics(bot, terrain) {
  const physics = /** @type {any} */ (bot.physics)
  const simulate = physics.simulatePlayer
  const world = glancesAt(terrain)
  /** @type {{pos: Vec3, vel: Vec3} | null} */
  let rest = null
  /** @param {PlayerState} state */
  physics.simulatePlayer = (state) => {
    if (!isPassive(state)) return simulate(state, world)
    if (rest?.pos.equals(state.pos) && rest.vel.equals(state.vel)) return state
    const before = { pos: state.pos.clone(), vel: state.vel.clone() }
    simulate(state, world)
    rest = state.onGround && before.pos.equals(state.pos) && before.vel.equals(state.vel) ? before : null
    return state
  }
  // Before each step, mineflayer builds the whole block at the feet only to see that it is loaded.
  const fullBlockAt = bot.blockAt
  bot.blockAt = (point) => (point === bot.entity.position ? terrain.atPoint(point).template : fullBlockAt(point))
  const wake = () => {
    rest = null
  }
  bot.on('chunkColumnLoad', wake).on('chunkColumnUnload', wake).on('respawn', wake)
  bot.on('blockUpdate', (_, { position }) => {
    if (rest && rest.pos.distanceTo(position) < REACH) wake()
  })
}

module.exports = { tunePhysics }
