const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { boxAt } = require('./geometry')

class FallingBlock {
  kind = /** @type {const} */ ('falling_block')
  type = 'falling_block'
  name = 'Falling Block'
  uuid = randomUUID()
  yaw = 0
  pitch = 0
  onGround = false
  velocity = new Vec3(0, 0, 0)
  jolted = false
  /** @type {Set<Player>} */
  viewers = new Set()

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {BlockState} block
   * @param {Vec3} position
   */
  constructor(world, block, position) {
    this.world = world
    this.id = world.nextEntityId()
    this.block = block
    this.position = position
    world.fallingBlocks.add(this)
  }

  get box() {
    return boxAt(this.position, 0.98, 0.98)
  }

  /** @param {Vec3} position */
  teleport(position) {
    this.position = position
    this.jolted = true
  }
}

exports.FallingBlock = FallingBlock
