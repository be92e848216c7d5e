const { catchUp, withinTicks } = require('../../hands/effects')
const { entitiesOf } = require('../../world/entities')
const { contentOf, watchDrops } = require('../../world/items/drops')
const { tally } = require('../../world/items/inventory')
const { fetchDrops } = require('../gather/fetch-drops')
const { handOf } = require('./trajectory')

/** Items that appear so long after the server's answer are not of this toss. */
const SPAWN_MS = 4000
const PICKUP_TICKS = 180

/**
 * @typedef {{by: string, name: string, count: number}} Pickup
 * @typedef {{collectedEntityId: number, collectorEntityId: number, pickupItemCount: number}} Collect
 */

/** @type {WeakMap<BotBody, Toss>} */
const latest = new WeakMap()

/** Watches who picks up one toss. It outlives an interruption, so that nothing is thrown twice. */
class Toss {
  /** @type {Pickup[]} */
  #pickups = []
  #bot
  #drops
  #alike

  /** @param {BotBody} body */
  static lastOf(body) {
    return latest.get(body)
  }

  /**
   * @param {BotBody} body
   * @param {Items} items
   * @param {Vec3} landing
   */
  constructor(body, items, landing) {
    const { bot } = body
    latest.get(body)?.close()
    latest.set(body, this)
    this.#bot = bot
    this.items = items
    const hand = handOf(bot.entity.position)
    this.#drops = watchDrops(bot, () => hand, 1.5)
    // A drop merges into a like one that lies where it lands.
    this.#alike = entitiesOf(bot, 'item').filter((drop) => this.#isOurs(drop) && drop.position.distanceTo(landing) < 2)
    bot._client.on('collect', this.#onCollect)
  }

  /** A server that hangs throws the items only when it wakes, so their time runs from its answer. */
  wasAnswered() {
    setTimeout(this.#drops.close, SPAWN_MS).unref()
  }

  appeared() {
    return tally(this.#drops.seen.flatMap((drop) => contentOf(drop) ?? []))
  }

  /** How many of the items the bot itself has picked up again. */
  takenBack() {
    return this.#pickups.reduce((sum, { by, count }) => sum + (by === this.#bot.username ? count : 0), 0)
  }

  lying() {
    return this.#watched().filter((drop) => drop.isValid)
  }

  /**
   * Waits until all is picked up, or has lain for too long by the server's clock.
   * @param {Task} task
   * @param {(drop: Entity) => boolean} isToFetch picks what the bot then takes back
   */
  async outcome(task, isToFetch) {
    const isPickedUp = () => this.#pickups.length > 0 && this.lying().length === 0
    if (!(await withinTicks(task, isPickedUp, PICKUP_TICKS))) {
      await fetchDrops(task, this.lying().filter(isToFetch))
      await catchUp(task)
    }
    this.close()
    return { pickups: this.#pickups, lying: this.lying() }
  }

  close() {
    this.#drops.close()
    this.#bot._client.off('collect', this.#onCollect)
  }

  /** @param {Entity} drop */
  #isOurs(drop) {
    return Boolean(this.items[contentOf(drop)?.name ?? ''])
  }

  #watched() {
    return [...this.#drops.seen.filter((drop) => this.#isOurs(drop)), ...this.#alike]
  }

  /** @param {Collect} packet */
  #onCollect = ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
    const drop = this.#watched().find(({ id }) => id === collectedEntityId)
    const collector = this.#bot.entities[collectorEntityId]
    const by = collector?.username ?? collector?.name ?? 'someone'
    if (drop) this.#pickups.push({ by, name: contentOf(drop)?.name ?? '', count: pickupItemCount })
  }
}

exports.Toss = Toss
