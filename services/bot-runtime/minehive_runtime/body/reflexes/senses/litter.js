const { contentOf } = require('../../hands/drops')
const { roomFor } = require('../../hands/inventory')
const { distanceTo } = require('./creatures')
const { entitiesOf } = require('./entities')

const RADIUS = 8
/** The pickup delay of a toss. Whoever wants an item has had their chance by then. */
const FRESH_MS = 2000
/** For this long an item belongs to any other player who is near it. */
const SPOKEN_FOR_MS = 30_000
const TOSS_RANGE = 5
const HAND_HEIGHT = 1.32

/**
 * @typedef {import('./creatures').Entity} Entity
 * @typedef {{at: number, thrower?: Entity}} Origin
 */

/** Where dropped items came from, and so whose they are. */
class Litter {
  /** @type {WeakMap<Entity, Origin>} */
  #origins = new WeakMap()
  #bot

  /** @param {import('mineflayer').Bot} bot */
  constructor(bot) {
    this.#bot = bot
    bot.on('entitySpawn', (drop) => {
      if (drop.name !== 'item') return
      /** @param {Entity} player */
      const gap = (player) => player.position.offset(0, HAND_HEIGHT, 0).distanceTo(drop.position)
      const [nearest] = [bot.entity, ...this.#others()].sort((a, b) => gap(a) - gap(b))
      this.#origins.set(drop, { at: performance.now(), thrower: gap(nearest) < 0.6 ? nearest : undefined })
    })
  }

  /** @returns {Entity[]} the items that the bot may take, nearest first */
  free() {
    return this.#nearby()
      .filter((drop) => this.#isFree(drop) && roomFor(this.#bot, contentOf(drop)?.name ?? '') > 0)
      .sort((a, b) => distanceTo(this.#bot, a) - distanceTo(this.#bot, b))
  }

  hasAny() {
    return this.#nearby().length > 0
  }

  /** Whether an item nearby is too new to be taken. */
  hasFresh() {
    return this.#nearby().some((drop) => performance.now() - (this.#origins.get(drop)?.at ?? 0) < FRESH_MS)
  }

  /** Whether something that a player has just tossed lies nearby. */
  hasToss() {
    return this.#nearby().some((drop) => {
      const origin = this.#origins.get(drop)
      return origin?.thrower && performance.now() - origin.at < SPOKEN_FOR_MS
    })
  }

  /** @param {Entity} drop */
  #isFree(drop) {
    const bot = this.#bot
    const { at = 0, thrower } = this.#origins.get(drop) ?? {}
    const age = performance.now() - at
    if (age < FRESH_MS || thrower === bot.entity || !contentOf(drop)) return false
    const distance = distanceTo(bot, drop)
    const rivals = this.#others().filter((player) => player !== thrower || distance > TOSS_RANGE)
    const claimed = age < SPOKEN_FOR_MS ? RADIUS : distance
    return !rivals.some((player) => player.position.distanceTo(drop.position) < claimed)
  }

  #nearby() {
    const bot = this.#bot
    return entitiesOf(bot, 'item').filter((drop) => distanceTo(bot, drop) <= RADIUS)
  }

  #others() {
    const bot = this.#bot
    return Object.values(bot.entities).filter((entity) => entity.type === 'player' && entity !== bot.entity)
  }
}

module.exports = { FRESH_MS, Litter }
