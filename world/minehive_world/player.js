const { Vec3 } = require('vec3')
const { reportFault } = require('./errors')
const { GAME_MODES } = require('./game')
const { distanceToBlock } = require('./geometry')
const { OFF_HAND } = require('./inventory/inventory')
const { withCount } = require('./inventory/stacks')
const { noExperience } = require('./living/experience')
const { FULL_AIR, Living } = require('./living/living')
const { inventoryMenu } = require('./inventory/layouts')
const { disconnect, encode, writeBatched } = require('./protocol/connection')

/**
 * @typedef {import('./dimensions').Dimension['name']} DimensionName
 * @typedef {{position: number[], isBed: boolean, dimension?: DimensionName}} Home where a player comes back to life
 *
 * @typedef {object} OwnRecord
 * @property {import('./game').GameMode} gameMode
 * @property {DimensionName} [dimension]
 * @property {number} [portalCooldown]
 * @property {number} [food]
 * @property {number} [saturation]
 * @property {number} [exhaustion]
 * @property {import('./living/experience').Experience} [experience]
 * @property {Home | null} [home]
 * @property {number} [ticksAwake] since they last lay in a bed or died
 *
 * @typedef {import('./living/living').LivingRecord & OwnRecord} PlayerRecord what outlasts a visit
 */

// Invulnerable 1, flying 2, may fly 4, builds instantly 8.
const ABILITIES = { survival: 0, creative: 1 | 4 | 8, adventure: 0, spectator: 1 | 2 | 4 }

const SIZES = {
  standing: { width: 0.6, height: 1.8, eye: 1.62 },
  sneaking: { width: 0.6, height: 1.5, eye: 1.27 },
  sleeping: { width: 0.2, height: 0.2, eye: 0.2 },
}
const [FULL_HEALTH, FULL_FOOD, FIRST_SATURATION, MOST_EXHAUSTION] = [20, 20, 5, 40]
/** A client that does not say it has loaded the world is safe from harm for this long. */
const LOADING_TICKS = 60

class Player extends Living {
  kind = /** @type {const} */ ('player')
  type = 'player'
  sneaking = false
  sprinting = false
  lastStep = new Vec3(0, 0, 0)
  shieldReadyAt = 0
  /** Ticks towards the next healing or starving. */
  foodTimer = 0
  /** @type {{slot: number, name: string, since: number} | null} the item that it is eating, drawing or holding up */
  using = null
  /** @type {Vec3 | null} the head of the bed that it sleeps in */
  bed = null
  asleepSince = 0
  /** @type {import('./boats/boat').Boat | null} */
  boat = null
  /** When it may next get into one. */
  boardsAt = 0
  /** @type {Set<string>} the chunks that the client holds */
  chunks = new Set()
  /** @type {number | null} a teleport that the client has yet to confirm */
  awaitedTeleport = null
  /** Until the client confirms its arrival, nothing hurts it. */
  isChangingDimension = false
  #teleports = 0
  /** @type {[name: string, listener: (packet: object) => void][]} what the plugins of its dimension listen to */
  #listeners = []

  /**
   * @param {World} world
   * @param {ServerClient} client
   * @param {PlayerRecord} record
   */
  constructor(world, client, record) {
    super(world, record, FULL_HEALTH)
    this.client = client
    this.uuid = client.uuid
    this.name = client.username
    this.gameMode = record.gameMode
    this.food = record.food ?? FULL_FOOD
    this.saturation = record.saturation ?? FIRST_SATURATION
    this.exhaustion = record.exhaustion ?? 0
    this.experience = record.experience ?? noExperience()
    this.home = record.home ?? null
    this.portalCooldown = record.portalCooldown ?? 0
    this.ticksAwake = record.ticksAwake ?? 0
    this.loadedAt = world.age + LOADING_TICKS
    /** @type {import('./inventory/menu').Menu} */
    this.inventoryMenu = inventoryMenu(this)
    this.menu = this.inventoryMenu
  }

  /** @returns {PlayerRecord} */
  toRecord() {
    const { gameMode, food, saturation, exhaustion, experience, home, ticksAwake, portalCooldown } = this
    // A rider's feet are under the boat, and may be in the ground.
    const position = (this.boat ?? this).position.toArray()
    const place = { position, dimension: this.world.dimension.name, portalCooldown }
    return { ...super.toRecord(), ...place, gameMode, food, saturation, exhaustion, experience, home, ticksAwake }
  }

  revive() {
    Object.assign(this, { diedAt: null, lastHit: null, lastAttack: null, sneaking: false, sprinting: false })
    Object.assign(this, { health: FULL_HEALTH, air: FULL_AIR, fireTicks: 0, jolted: false })
    Object.assign(this, { food: FULL_FOOD, saturation: FIRST_SATURATION, exhaustion: 0, ticksAwake: 0 })
    if (!this.world.gameRules.keepInventory) this.experience = noExperience(this.experience.seed)
    this.loadedAt = this.world.age + LOADING_TICKS
  }

  /** @type {(food: number, saturation: number) => void} */
  feed(food, saturation) {
    this.food = Math.min(FULL_FOOD, this.food + food)
    this.saturation = Math.min(this.food, this.saturation + saturation)
  }

  /** @param {number} amount */
  exhaust(amount) {
    if (this.isMortal) this.exhaustion = Math.min(MOST_EXHAUSTION, this.exhaustion + amount)
  }

  /** @param {number} hand as the protocol numbers them */
  slotOf(hand) {
    return hand === 0 ? this.inventory.selected : OFF_HAND
  }

  /** @param {number} slot one of whose items is used up */
  spend(slot) {
    const stack = this.inventory.slots[slot]
    if (stack && this.gameMode !== 'creative') this.inventory.slots[slot] = withCount(stack, stack.count - 1)
  }

  /**
   * Turns one item of a slot into another, as when a bucket is filled or emptied.
   * @param {number} slot
   * @param {Stack} result
   */
  exchange(slot, result) {
    const { slots } = this.inventory
    const stack = slots[slot]
    if (!stack || this.gameMode === 'creative') return
    slots[slot] = withCount(stack, stack.count - 1) ?? result
    if (stack.count > 1) this.menu.handBack(result)
  }

  /** Until then its digs and right clicks are ignored, and not even acknowledged. */
  get hasLoaded() {
    return this.world.age >= this.loadedAt
  }

  get isMortal() {
    return this.gameMode === 'survival' || this.gameMode === 'adventure'
  }

  /** @returns {Player[]} */
  get audience() {
    return [this, ...this.viewers]
  }

  get isOperator() {
    return this.world.operators.has(this.name.toLowerCase())
  }

  get mayBuild() {
    return this.isAlive && (this.gameMode === 'survival' || this.gameMode === 'creative')
  }

  get size() {
    return this.bed ? SIZES.sleeping : this.sneaking ? SIZES.sneaking : SIZES.standing
  }

  /** @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    this.yaw = yaw
    this.pitch = Math.max(-90, Math.min(90, pitch))
  }

  /**
   * @param {Vec3} block
   * @param {number} slack what the server tolerates beyond the client's reach
   */
  canReach(block, slack) {
    return distanceToBlock(this.eye, block) < (this.gameMode === 'creative' ? 5 : 4.5) + slack
  }

  /**
   * @param {string} name
   * @param {object} fields
   */
  send(name, fields) {
    this.sendEncoded(encode(name, fields))
  }

  /** @param {Buffer} packet */
  sendEncoded(packet) {
    writeBatched(this.client, packet)
  }

  /** @param {Vec3} location */
  sendTrueBlock(location) {
    this.send('block_change', { location, type: this.world.terrain.blockAt(location).id })
  }

  sendAbilities() {
    this.send('abilities', { flags: ABILITIES[this.gameMode], flyingSpeed: 0.05, walkingSpeed: 0.1 })
  }

  /**
   * Handles a packet, for as long as the player is in this dimension. A fault in the handler costs this connection and no other.
   * @param {string} name
   * @param {(packet: any) => void} handle
   */
  on(name, handle) {
    const { world } = this
    const listener = (/** @type {object} */ packet) => {
      if (!world.players.has(this)) return
      try {
        handle(packet)
      } catch (error) {
        reportFault(`${this.name}'s ${name} packet`, error)
        this.kick({ translate: 'disconnect.packetError' })
      }
    }
    this.#listeners.push([name, listener])
    this.client.on(name, listener)
  }

  /** @param {Vec3} position */
  teleport(position, yaw = this.yaw, pitch = this.pitch) {
    this.boat?.seat(this.boat.riders.filter((rider) => rider !== this))
    this.position = position
    this.yaw = yaw
    this.pitch = pitch
    this.fallDistance = 0
    this.awaitedTeleport = ++this.#teleports
    this.send('position', { teleportId: this.awaitedTeleport, ...position, dx: 0, dy: 0, dz: 0, yaw, pitch, flags: {} })
  }

  /** @param {import('./game').GameMode} gameMode */
  setGameMode(gameMode) {
    this.gameMode = gameMode
    const gamemode = GAME_MODES.indexOf(gameMode)
    this.world.broadcast('player_info', { action: { update_game_mode: true }, data: [{ uuid: this.uuid, gamemode }] })
    this.send('game_state_change', { reason: 'change_game_mode', gameMode: gamemode })
    this.sendAbilities()
  }

  /** @param {Text} reason */
  kick(reason) {
    disconnect(this.client, reason)
    this.leave()
  }

  leaveDimension() {
    const { world } = this
    world.players.delete(this)
    world.emit('leave', this)
    world.emit('remove', this)
    for (const [name, listener] of this.#listeners.splice(0)) this.client.off(name, listener)
    this.chunks.clear()
  }

  leave() {
    if (!this.world.players.has(this)) return
    this.leaveDimension()
    this.world.emit('quit', this)
  }
}

exports.Player = Player
