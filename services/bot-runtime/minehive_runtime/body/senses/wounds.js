const { plain } = require('../client/connection/chat')
const { countItems, isEmpty, surplus } = require('../world/items/inventory')
const { hazardOf } = require('./hazards')

const loadChat = /** @type {any} */ (require('prismarine-chat'))

/** Dropped items last five minutes. */
const GRAVE_MS = 280_000
const MAX_GRAVE_DISTANCE = 400
/** A server empties the inventory a moment before it tells of the death, and refills it a moment after. */
const SETTLE_MS = 1000

/** @typedef {{position: Vec3, dimension: string, at: number, items: Record<string, number>}} Grave */

/** The hits and deaths of one bot. */
class Wounds {
  hits = 0
  /** @type {Entity | undefined} */
  attacker
  /** @type {{number: number, position: import('../world/locator').Place, cause: string} | null} */
  death = null
  #deathMessage = ''
  /** @type {Grave | null} */
  #grave = null
  #carried = { items: {}, at: -Infinity }
  #bot
  #locator

  /** @param {BotBody} body */
  constructor(body) {
    const { bot, terrain, locator } = body
    this.#locator = locator
    this.#bot = bot
    bot.on('entityHurt', (entity, source) => {
      if (entity !== bot.entity) return
      this.hits++
      this.attacker = source === bot.entity ? undefined : source
      body.reportSenses(true)
    })
    // It comes before the health that shows the death, and is empty where death messages are switched off.
    bot._client.on('death_combat_event', ({ message }) => {
      this.#deathMessage = plain(loadChat(bot.registry).fromNotch(message))
    })
    bot.on('death', () => {
      const at = performance.now()
      const position = bot.entity.position.clone()
      const hazard = hazardOf(bot, terrain)
      const harm = (hazard === 'portal' ? null : hazard) ?? this.attacker?.username ?? this.attacker?.name
      const cause = this.#deathMessage || (harm ? `${bot.username} died, last harmed by ${harm}` : '')
      this.death = { number: (this.death?.number ?? 0) + 1, position: locator.placeOf(position), cause }
      this.#deathMessage = ''
      this.attacker = undefined
      const isLost = hazard === 'lava' || hazard === 'fire' || !terrain.atPoint(position).template
      const hadItems = at - this.#carried.at < SETTLE_MS
      this.#grave =
        hadItems && !isLost ? { position, dimension: locator.dimension, at, items: this.#carried.items } : null
    })
  }

  /** Where lost items lie that the bot can still get back. */
  get grave() {
    const bot = this.#bot
    const grave = this.#grave
    const age = performance.now() - (grave?.at ?? 0)
    if (!grave || age < SETTLE_MS || age > GRAVE_MS || !this.#locator.holdsHere(grave)) return null
    if (isEmpty(surplus(grave.items, countItems(bot)))) this.forgetGrave()
    return grave.position.distanceTo(bot.entity.position) <= MAX_GRAVE_DISTANCE ? this.#grave : null
  }

  /**
   * Just after a death it is not yet clear what was lost.
   * @param {Task} task
   */
  async settle(task) {
    if (this.#grave) await task.sleep(Math.max(0, this.#grave.at + SETTLE_MS + 50 - performance.now()))
  }

  forgetGrave() {
    this.#grave = null
  }

  noteInventory() {
    const items = countItems(this.#bot)
    if (!isEmpty(items)) this.#carried = { items, at: performance.now() }
  }
}

module.exports = { Wounds }
