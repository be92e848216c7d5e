const { countItems } = require('../world/items/inventory')

/** Dangers are read on every tick. The other senses wait for a full reading, or for one of these packets. */
const NEWS = ['position', 'set_slot', 'set_player_inventory', 'window_items', 'held_item_slot']
const ROLL_CALLS = ['login', 'player_info', 'player_remove']

/** @param {Bot} bot */
function positionOf(bot) {
  const { x, y, z } = bot.entity.position
  // Rounded down, so that the bot stays in its block.
  return { x: Math.floor(x * 100) / 100, y: Math.floor(y * 100) / 100, z: Math.floor(z * 100) / 100 }
}

/**
 * Vanilla's own thresholds.
 * @param {{rainState?: number, thunderState: number}} bot
 */
function weatherOf({ rainState = 0, thunderState }) {
  if (rainState * thunderState > 0.9) return 'thunder'
  return rainState > 0.2 ? 'rain' : 'clear'
}

/** What a bot knows of itself, told as changes. */
class Senses {
  /** @type {Map<string, unknown>} */
  #told = new Map()
  #hasNews = true
  #hasNewPlayers = true
  #bot
  #awareness
  #locator

  /** @param {BotBody} body */
  constructor({ bot, awareness, locator }) {
    this.#locator = locator
    this.#awareness = awareness
    this.#bot = bot
    const readSoon = () => {
      this.#hasNews = true
      awareness.stir()
    }
    const countPlayers = () => {
      this.#hasNews = this.#hasNewPlayers = true
    }
    for (const packet of NEWS) bot._client.on(packet, readSoon)
    for (const packet of ROLL_CALLS) bot._client.on(packet, countPlayers)
  }

  pressingChanges() {
    return this.#hasNews ? this.changes() : this.#changesAmong(this.#awareness.dangers())
  }

  /** @returns {object | null} the senses that differ from the last call's */
  changes() {
    const bot = this.#bot
    const company = this.#hasNewPlayers ? { players: Object.keys(bot.players).sort() } : {}
    this.#hasNews = this.#hasNewPlayers = false
    const own = {
      position: this.#locator.placeOf(positionOf(bot)),
      health: bot.health,
      food: bot.food,
      inventory: countItems(bot),
      held: bot.heldItem?.name ?? null,
      time_of_day: Math.floor((bot.time.timeOfDay ?? 0) / 100) * 100,
      weather: weatherOf(bot),
      game_mode: bot.game.gameMode,
      difficulty: bot.game.difficulty ?? 'normal',
      biome: bot.registry.biomes[bot.world.getBiome(bot.entity.position.floored())]?.name ?? '',
    }
    return this.#changesAmong(own, company, this.#awareness.dangers(), ...this.#awareness.surroundings())
  }

  /** @param {Record<string, unknown>[]} readings */
  #changesAmong(...readings) {
    /** @type {Record<string, unknown> | null} */
    let changed = null
    for (const senses of readings) {
      for (const name in senses) {
        const value = senses[name]
        const told = value && typeof value === 'object' ? JSON.stringify(value) : value
        if (this.#told.get(name) === told) continue
        this.#told.set(name, told)
        changed ??= {}
        changed[name] = value
      }
    }
    return changed
  }
}

module.exports = { Senses, positionOf }
