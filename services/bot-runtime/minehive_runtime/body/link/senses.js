const { countItems } = require('../hands/inventory')

/** @param {import('mineflayer').Bot} bot */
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
  /** @type {Map<string, string>} */
  #told = new Map()
  #bot
  #awareness

  /**
   * @param {import('mineflayer').Bot} bot
   * @param {import('../reflexes/senses/awareness').Awareness} awareness
   */
  constructor(bot, awareness) {
    this.#awareness = awareness
    this.#bot = bot
  }

  /** @returns {object | null} the senses that differ from the last call's */
  changes() {
    const bot = this.#bot
    const senses = {
      position: positionOf(bot),
      health: bot.health,
      food: bot.food,
      inventory: countItems(bot),
      held: bot.heldItem?.name ?? null,
      players: Object.keys(bot.players).sort(),
      time_of_day: Math.floor((bot.time.timeOfDay ?? 0) / 100) * 100,
      weather: weatherOf(bot),
      game_mode: bot.game.gameMode,
      biome: bot.registry.biomes[bot.world.getBiome(bot.entity.position.floored())]?.name ?? '',
      ...this.#awareness.read(),
    }
    const changed = Object.entries(senses).filter(([name, value]) => {
      const json = JSON.stringify(value)
      if (this.#told.get(name) === json) return false
      this.#told.set(name, json)
      return true
    })
    return changed.length > 0 ? Object.fromEntries(changed) : null
  }
}

module.exports = { Senses, positionOf }
