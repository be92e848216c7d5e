const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { within } = require('./chance')
const { boxAt, lookVector } = require('./geometry')
const { displayName } = require('./inventory/stacks')

class DroppedItem {
  kind = /** @type {const} */ ('item')
  type = 'item'
  uuid = randomUUID()
  age = 0
  portalCooldown = 0
  yaw = 0
  pitch = 0
  onGround = false
  /** Whether its flight has changed in a way that clients cannot foresee. */
  jolted = false
  /** @type {string | null} the UUID of the only player who may take it */
  owner = null
  /** @type {Set<Player>} */
  viewers = new Set()

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {{stack: Stack, position: Vec3, velocity: Vec3, pickupDelay: number}} start
   */
  constructor(world, { stack, position, velocity, pickupDelay }) {
    this.world = world
    this.id = world.nextEntityId()
    this.stack = stack
    this.position = position
    this.velocity = velocity
    this.pickupDelay = pickupDelay
    world.items.add(this)
  }

  get name() {
    return displayName(this.stack.name)
  }

  get box() {
    return boxAt(this.position, 0.25, 0.25)
  }

  /** @param {Vec3} position */
  teleport(position) {
    this.position = position
    this.jolted = true
  }
}

/**
 * Throws a stack the way the player looks.
 * @param {Player} player
 * @param {Stack} stack
 */
function toss(player, stack) {
  const driftAngle = Math.random() * 2 * Math.PI
  const drift = Math.random() * 0.02
  const velocity = lookVector(player.yaw, player.pitch)
    .scaled(0.3)
    .offset(Math.cos(driftAngle) * drift, 0.1 + (Math.random() - Math.random()) * 0.1, Math.sin(driftAngle) * drift)
  return new DroppedItem(player.world, { stack, position: player.eye.offset(0, -0.3, 0), velocity, pickupDelay: 40 })
}

/** @type {(world: World, position: Vec3, stack: Stack) => DroppedItem} */
const dropAt = (world, position, stack) =>
  new DroppedItem(world, { stack, position, velocity: new Vec3(within(0.1), 0.2, within(0.1)), pickupDelay: 10 })

/**
 * Lets a stack pop out of a broken block.
 * @param {World} world
 * @param {Vec3} block
 * @param {Stack} stack
 */
function popOut(world, block, stack) {
  return dropAt(world, block.offset(0.5 + within(0.25), 0.375 + within(0.25), 0.5 + within(0.25)), stack)
}

exports.DroppedItem = DroppedItem
exports.toss = toss
exports.dropAt = dropAt
exports.popOut = popOut
