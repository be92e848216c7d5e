const { plainText } = require('./endings')

/** A server with a short view distance never sends the outer chunks. */
const QUIET_MS = 1000
/** A login plugin that knows the player lets them in by itself within this time. */
const PASSWORD_MS = 5000
const ASKS_FOR_PASSWORD = /\/(login|register)\b/i

const SIGNS = {
  spawn: 'its health (update_health)',
  position: 'its position (position)',
  window_items: 'its inventory (window_items)',
}

/** What a bot still lacks to play: after its login, and again after a proxy has moved it to another server. */
class Arrival {
  #awaited = new Set(Object.keys(SIGNS))
  #lastChunkAt = 0
  #hasDialog = false
  /** The server's last line, or its call for a password. */
  lastWords = ''
  #askedAt = Infinity
  #bot

  /** @param {Bot} bot */
  constructor(bot) {
    this.#bot = bot
    const client = /** @type {import('node:events').EventEmitter} */ (bot._client)
    for (const packet of ['start_configuration', 'login']) client.on(packet, () => this.#startOver())
    bot.on('spawn', () => void this.#awaited.delete('spawn'))
    for (const packet of ['position', 'window_items']) client.on(packet, () => this.#awaited.delete(packet))
    bot.on('chunkColumnLoad', () => {
      this.#lastChunkAt = performance.now()
    })
    client.on('show_dialog', () => {
      this.#hasDialog = true
    })
    client.on('system_chat', ({ content }) => {
      if (this.#awaited.size === 0 || this.#askedAt < Infinity) return
      this.lastWords = plainText(content, bot.registry)
      if (ASKS_FOR_PASSWORD.test(this.lastWords)) this.#askedAt = performance.now()
    })
  }

  get isComplete() {
    return this.#awaited.size === 0 && this.#hasLand()
  }

  /** Whether the server takes commands from the bot. */
  get isPlaced() {
    return !this.#awaited.has('position')
  }

  /** AuthMe withholds the inventory until the player has logged in. */
  get lacksPassword() {
    const lacksOnlyInventory = this.#awaited.size === 1 && this.#awaited.has('window_items')
    return lacksOnlyInventory && performance.now() - this.#askedAt > PASSWORD_MS
  }

  /** What the bot is waiting for, in words. */
  awaited() {
    const { state } = this.#bot._client
    if (state === 'configuration') {
      return this.#hasDialog ? 'a dialog to be filled in, which no bot can do' : "the end of the server's configuration"
    }
    if (state !== 'play') return 'the server to accept its name'
    const missing = Object.entries(SIGNS).flatMap(([sign, words]) => (this.#awaited.has(sign) ? [words] : []))
    if (this.isPlaced && !this.#hasLand()) missing.push('the land around it (map_chunk)')
    return missing.join(', ') || 'its join commands to be sent'
  }

  #startOver() {
    this.#awaited = new Set(Object.keys(SIGNS))
    this.#hasDialog = false
    this.lastWords = ''
    this.#askedAt = Infinity
  }

  #hasLand() {
    return this.#isLoaded(3) || (this.#isLoaded(1) && performance.now() - this.#lastChunkAt > QUIET_MS)
  }

  /** @param {number} radius in chunks */
  #isLoaded(radius) {
    const { entity, world } = this.#bot
    if (!entity || !world) return false
    const { x, z } = entity.position.floored()
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        if (!world.getColumn((x >> 4) + dx, (z >> 4) + dz)) return false
      }
    }
    return true
  }
}

module.exports = { Arrival }
