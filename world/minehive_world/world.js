const { EventEmitter } = require('node:events')
const { RecipeBook } = require('./inventory/recipes')
const { encode } = require('./protocol/connection')
const { toNbt } = require('./protocol/text')
const { flatLand } = require('./terrain/flat')
const { hillyLand } = require('./terrain/hills')
const { Terrain } = require('./terrain/terrain')

/**
 * @typedef {import('./player').Player} Player
 * @typedef {import('./dropped-item').DroppedItem} DroppedItem
 * @typedef {Player | DroppedItem} Entity
 *
 * @typedef {object} Events
 * @property {[]} tick
 * @property {[]} flush tell the clients what has changed; follows every tick, command, dig and placement
 * @property {[]} save
 * @property {[import('minecraft-protocol').ServerClient]} configured a connection is ready to play
 * @property {[Player]} join
 * @property {[Player]} leave
 * @property {[Player]} permissions
 * @property {[Entity]} remove
 */

/**
 * Everything that the plugins share.
 * @extends {EventEmitter<Events>}
 */
class World extends EventEmitter {
  /** @type {Set<Player>} */
  players = new Set()
  /** @type {Set<DroppedItem>} */
  items = new Set()
  /** @type {Map<string, import('./player').PlayerRecord>} players who have left, by UUID */
  absentPlayers = new Map()
  #lastEntityId = 0

  /**
   * @param {import('./save-folder').Level} level
   * @param {import('./game').Rules} rules
   * @param {import('./save-folder').SaveFolder | null} folder
   */
  constructor(level, rules, folder) {
    super()
    this.setMaxListeners(0)
    this.level = level
    this.rules = rules
    this.folder = folder
    this.age = level.age
    this.operators = new Set(level.operators)
    this.recipes = new RecipeBook(rules)
    this.terrain = new Terrain(level.flat ? flatLand() : hillyLand(level.seed), folder)
  }

  nextEntityId() {
    return ++this.#lastEntityId
  }

  /** @returns {Entity[]} */
  get entities() {
    return [...this.players, ...this.items]
  }

  /** @param {DroppedItem} item */
  removeItem(item) {
    this.items.delete(item)
    this.emit('remove', item)
  }

  /**
   * @param {string} name
   * @param {object} fields
   * @param {Iterable<Player>} audience
   */
  broadcast(name, fields, audience = this.players) {
    let packet
    for (const player of audience) {
      packet ??= encode(name, fields)
      player.sendEncoded(packet)
    }
  }

  /**
   * @param {import('./protocol/text').Text} text
   * @param {Iterable<Player>} audience
   */
  announce(text, audience = this.players) {
    this.broadcast('system_chat', { content: toNbt(text), isActionBar: false }, audience)
  }
}

exports.World = World
