const { Vec3 } = require('vec3')
const { boxAt } = require('../geometry')
const { Inventory } = require('../inventory/inventory')

/**
 * @typedef {Player | Mob} Creature
 * @typedef {{amplifier: number, ticks: number}} Effect one with -1 ticks never ends
 *
 * @typedef {object} LivingRecord
 * @property {number[]} position
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} [selected]
 * @property {Held[]} [slots]
 * @property {number} [health]
 * @property {number} [air]
 * @property {number} [fireTicks]
 * @property {Record<string, Effect>} [effects]
 */

const FULL_AIR = 300

/** What players and mobs have in common. */
class Living {
  onGround = false
  velocity = new Vec3(0, 0, 0)
  /** Whether its velocity has changed in a way that clients cannot foresee. */
  jolted = false
  fallDistance = 0
  frozenTicks = 0
  /** The ticks until a portal takes it again. */
  portalCooldown = 0
  /** @type {Vec3 | null} where it was a tick ago */
  lastPosition = null
  /** @type {'water' | 'lava' | null} */
  fluid = null
  /** @type {{age: number, amount: number, type: string} | null} the hit that started the last spell of immunity */
  lastHit = null
  /** @type {{age: number, by: Creature} | null} */
  lastAttack = null
  /** @type {number | null} the world's age at its death */
  diedAt = null
  /** @type {Set<Player>} the players who see it */
  viewers = new Set()

  /**
   * @param {World} world
   * @param {LivingRecord} record
   * @param {number} maxHealth
   */
  constructor(world, record, maxHealth) {
    this.world = world
    this.id = world.nextEntityId()
    this.position = new Vec3(record.position[0], record.position[1], record.position[2])
    this.yaw = record.yaw
    this.pitch = record.pitch
    this.inventory = new Inventory(record.slots ?? [], record.selected ?? 0)
    this.maxHealth = maxHealth
    this.health = Math.max(0, Math.min(maxHealth, record.health ?? maxHealth))
    if (this.health === 0) this.diedAt = world.age
    this.air = record.air ?? FULL_AIR
    /** Counts down while it burns. Below zero, it counts the ticks that it can stand in fire without catching. */
    this.fireTicks = record.fireTicks ?? 0
    this.effects = new Map(Object.entries(record.effects ?? {}))
  }

  /** @returns {LivingRecord} */
  toRecord() {
    const { yaw, pitch, health, air, fireTicks } = this
    const { selected, slots } = this.inventory
    const effects = Object.fromEntries(this.effects)
    return { position: this.position.toArray(), yaw, pitch, selected, slots, health, air, fireTicks, effects }
  }

  get size() {
    return { width: 0.6, height: 1.8, eye: 1.62 }
  }

  get eye() {
    return this.position.offset(0, this.size.eye, 0)
  }

  get box() {
    const { width, height } = this.size
    return boxAt(this.position, width, height)
  }

  get isAlive() {
    return this.diedAt === null
  }

  /** @returns {Iterable<Player>} everyone who hears of what happens to it */
  get audience() {
    return this.viewers
  }

  /** @param {string} effect */
  levelOf(effect) {
    return (this.effects.get(effect)?.amplifier ?? -1) + 1
  }

  /** @param {number} amount */
  heal(amount) {
    if (this.isAlive) this.health = Math.min(this.maxHealth, Math.fround(this.health + amount))
  }

  /** @param {number} ticks */
  ignite(ticks) {
    this.fireTicks = Math.max(this.fireTicks, ticks)
  }

  /** @param {number} entityStatus */
  showStatus(entityStatus) {
    this.world.broadcast('entity_status', { entityId: this.id, entityStatus }, this.audience)
  }
}

exports.Living = Living
exports.FULL_AIR = FULL_AIR
