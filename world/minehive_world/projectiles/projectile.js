const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { data } = require('../game')
const { boxAt } = require('../geometry')

/**
 * @typedef {object} Load what a projectile does when it hits
 * @property {number} [damage] an arrow's, for each block a tick of its speed
 * @property {boolean} [isCritical]
 * @property {boolean} [isBiting] a fish, at a bobber
 * @property {'anyone' | 'creative'} [takenBy] who may pick it up; nobody, if a mob shot it
 * @property {Stack} [stack] a thrown potion
 * @property {{name: string, ticks: number}} [effect] what an arrow is tipped with
 *
 * @typedef {object} ProjectileRecord
 * @property {'arrow' | 'trident' | 'potion' | 'fishing_bobber' | 'small_fireball'} type
 * @property {number[]} position
 * @property {number[]} velocity
 * @property {Load} load
 * @property {number | null} [stuckTicks]
 */

class Projectile {
  kind = /** @type {const} */ ('projectile')
  uuid = randomUUID()
  yaw = 0
  pitch = 0
  onGround = false
  jolted = false
  /** It cannot hit its owner before it has been clear of them. */
  hasLeftOwner = false
  /** A trident hurts only once. */
  isSpent = false
  /** @type {Set<Player>} */
  viewers = new Set()

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {ProjectileRecord} record
   * @param {Creature} [owner]
   */
  constructor(world, { type, position, velocity, load, stuckTicks = null }, owner) {
    this.world = world
    this.id = world.nextEntityId()
    this.type = type
    this.position = new Vec3(position[0], position[1], position[2])
    this.velocity = new Vec3(velocity[0], velocity[1], velocity[2])
    this.load = load
    this.owner = owner
    /** How long it has been in a block; null while it flies. */
    this.stuckTicks = stuckTicks
    this.pointAhead()
    world.projectiles.add(this)
  }

  /** @returns {ProjectileRecord} */
  toRecord() {
    const { type, position, velocity, load, stuckTicks } = this
    return { type, position: position.toArray(), velocity: velocity.toArray(), load, stuckTicks }
  }

  get name() {
    return data.entitiesByName[this.type].displayName
  }

  get box() {
    const { width, height } = data.entitiesByName[this.type]
    return boxAt(this.position, Number(width), Number(height))
  }

  /** A projectile's angles run the other way round from a creature's. */
  pointAhead() {
    const { x, y, z } = this.velocity
    this.yaw = (Math.atan2(x, z) * 180) / Math.PI
    this.pitch = (Math.atan2(y, Math.hypot(x, z)) * 180) / Math.PI
  }

  /** @param {Vec3} position */
  teleport(position) {
    this.position = position
    this.jolted = true
  }
}

exports.Projectile = Projectile
