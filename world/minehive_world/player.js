const { Vec3 } = require('vec3')
const { reportFault } = require('./errors')
const { GAME_MODES } = require('./game')
const { boxAt, distanceToBlock } = require('./geometry')
const { Inventory } = require('./inventory/inventory')
const { inventoryMenu } = require('./inventory/layouts')
const { disconnect, encode, writeBatched } = require('./protocol/connection')

/**
 * What outlasts a visit.
 * @typedef {object} PlayerRecord
 * @property {number[]} position
 * @property {number} yaw
 * @property {number} pitch
 * @property {import('./game').GameMode} gameMode
 * @property {number} selected
 * @property {import('./inventory/stacks').Held[]} slots
 */

// Invulnerable 1, flying 2, may fly 4, builds instantly 8.
const ABILITIES = { survival: 0, creative: 1 | 4 | 8, adventure: 0, spectator: 1 | 2 | 4 }

class Player {
  type = /** @type {const} */ ('player')
  onGround = false
  sneaking = false
  sprinting = false
  health = 20
  food = 20
  saturation = 5
  /** @type {Set<string>} the chunks that the client holds */
  chunks = new Set()
  /** @type {Set<Player>} the players who see this one */
  viewers = new Set()
  /** @type {number | null} a teleport that the client has yet to confirm */
  awaitedTeleport = null
  #teleports = 0

  /**
   * @param {import('./world').World} world
   * @param {import('minecraft-protocol').ServerClient} client
   * @param {PlayerRecord} record
   */
  constructor(world, client, record) {
    this.world = world
    this.client = client
    this.id = world.nextEntityId()
    this.uuid = client.uuid
    this.name = client.username
    this.position = new Vec3(record.position[0], record.position[1], record.position[2])
    this.yaw = record.yaw
    this.pitch = record.pitch
    this.gameMode = record.gameMode
    this.inventory = new Inventory(record.slots, record.selected)
    /** @type {import('./inventory/menu').Menu} */
    this.inventoryMenu = inventoryMenu(this)
    this.menu = this.inventoryMenu
  }

  /** @returns {PlayerRecord} */
  toRecord() {
    const { yaw, pitch, gameMode, inventory } = this
    return {
      position: this.position.toArray(),
      yaw,
      pitch,
      gameMode,
      selected: inventory.selected,
      slots: inventory.slots,
    }
  }

  get isOperator() {
    return this.world.operators.has(this.name.toLowerCase())
  }

  get mayBuild() {
    return this.gameMode === 'survival' || this.gameMode === 'creative'
  }

  get eye() {
    return this.position.offset(0, this.sneaking ? 1.27 : 1.62, 0)
  }

  get box() {
    return boxAt(this.position, 0.6, this.sneaking ? 1.5 : 1.8)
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
   * Handles a packet. A fault in the handler costs this connection and no other.
   * @param {string} name
   * @param {(packet: any) => void} handle
   */
  on(name, handle) {
    this.client.on(name, (packet) => {
      if (!this.world.players.has(this)) return
      try {
        handle(packet)
      } catch (error) {
        reportFault(`${this.name}'s ${name} packet`, error)
        this.kick({ translate: 'disconnect.packetError' })
      }
    })
  }

  /** @param {Vec3} position */
  teleport(position, yaw = this.yaw, pitch = this.pitch) {
    this.position = position
    this.yaw = yaw
    this.pitch = pitch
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

  /** @param {import('./protocol/text').Text} reason */
  kick(reason) {
    disconnect(this.client, reason)
    this.leave()
  }

  leave() {
    if (!this.world.players.delete(this)) return
    this.world.emit('leave', this)
    this.world.emit('remove', this)
  }
}

exports.Player = Player
