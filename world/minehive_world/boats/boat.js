const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { dropAt } = require('../dropped-item')
const { data } = require('../game')
const { boxAt } = require('../geometry')
const { stackOf } = require('../inventory/stacks')

/** @typedef {{type: string, position: number[], yaw: number}} BoatRecord */

const [WIDTH, HEIGHT] = [1.375, 0.5625]
/** Each point of a hit counts tenfold, and one of these mends with every tick. */
const MOST_DAMAGE = 40
const ROCKING_TICKS = 10

/** @param {string} name of an item or an entity; those with a chest are left out */
const isBoat = (name) => /(?<!_chest)_(boat|raft)$/.test(name)

/** @param {Vec3} position */
const hullAt = (position) => boxAt(position, WIDTH, HEIGHT)

class Boat {
  kind = /** @type {const} */ ('boat')
  uuid = randomUUID()
  pitch = 0
  onGround = false
  jolted = false
  velocity = new Vec3(0, 0, 0)
  /** @type {Player[]} the first steers */
  riders = []
  paddles = { left: false, right: false }
  damage = 0
  rockingTicks = 0
  rockingSide = 1
  sunkTicks = 0
  hoveringTicks = 0
  /** @type {Set<Player>} */
  viewers = new Set()

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {BoatRecord} record
   */
  constructor(world, { type, position, yaw }) {
    this.world = world
    this.id = world.nextEntityId()
    this.type = type
    this.position = new Vec3(position[0], position[1], position[2])
    this.yaw = yaw
    world.boats.add(this)
  }

  /** @returns {BoatRecord} */
  toRecord() {
    return { type: this.type, position: this.position.toArray(), yaw: this.yaw }
  }

  get name() {
    return data.entitiesByName[this.type].displayName
  }

  get box() {
    return hullAt(this.position)
  }

  /** The fields of `set_passengers`. */
  get seating() {
    return { entityId: this.id, passengers: this.riders.map(({ id }) => id) }
  }

  /** @param {Player[]} riders */
  seat(riders) {
    for (const rider of this.riders) rider.boat = null
    for (const rider of riders) rider.boat = this
    const audience = new Set([...this.viewers, ...this.riders, ...riders])
    this.riders = riders
    if (riders.length === 0) this.paddles = { left: false, right: false }
    this.world.broadcast('set_passengers', this.seating, audience)
  }

  /** @param {number} amount */
  hit(amount) {
    Object.assign(this, {
      damage: this.damage + 10 * amount,
      rockingTicks: ROCKING_TICKS,
      rockingSide: -this.rockingSide,
    })
    if (this.damage <= MOST_DAMAGE) return
    dropAt(this.world, this.position, stackOf(this.type, 1))
    this.world.remove(this)
  }

  /** @param {Vec3} position */
  teleport(position) {
    this.position = position
    this.jolted = true
    this.setBack()
  }

  /** Tells whoever steers where it really is. */
  setBack() {
    this.riders[0]?.send('vehicle_move', { ...this.position, yaw: this.yaw, pitch: this.pitch })
  }
}

exports.Boat = Boat
exports.isBoat = isBoat
exports.hullAt = hullAt
exports.HULL_HEIGHT = HEIGHT
exports.HULL_WIDTH = WIDTH
