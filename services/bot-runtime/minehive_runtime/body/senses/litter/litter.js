const { claimSpilled } = require('../../world/belongings/spills')
const { distanceTo } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { roomFor } = require('../../world/items/inventory')
const { keepingOf } = require('../../world/items/keeping')
const { origins } = require('./origins')
const { looksWild, titleOf } = require('./ownership')
const { Witness } = require('./witness')

const RADIUS = 8
/** The pickup delay of a toss. Whoever wants an item has had their chance by then. */
const FRESH_MS = 2000
/** For this long even the swarm's own item is left to any other player who is near it. */
const SPOKEN_FOR_MS = 30_000
const HEAP_RADIUS = 5

/** @param {Entity} drop */
const originOf = (drop) => origins.of(String(drop.uuid))
/** @param {Entity} drop */
const ageOf = (drop) => performance.now() - (originOf(drop)?.at ?? -Infinity)

/** The dropped items around a bot, and which of them it may take. */
class Litter {
  #name
  #bot
  #locator

  /** @param {BotBody} body */
  constructor(body) {
    const { bot } = body
    this.#name = body.name
    this.#bot = bot
    this.#locator = body.locator
    this.witness = new Witness(body)
    bot._client.on('collect', ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
      const drop = bot.entities[collectedEntityId]
      if (collectorEntityId === bot.entity?.id && drop?.name === 'item') this.#onPickup(drop, pickupItemCount)
    })
  }

  /** @returns {Entity[]} the items that an idle bot fetches, nearest first: the swarm's own, windfalls and gifts to it */
  free() {
    return this.#fitting().filter((drop) => {
      if (ageOf(drop) < FRESH_MS) return false
      const title = this.#titleOf(drop)
      return title.whose === 'gift' ? title.to === this.#name : title.whose === 'swarm' && !this.#hasRival(drop)
    })
  }

  /** @returns {Entity[]} those that a bot takes when it is told to pick things up: all but a known player's */
  unowned() {
    return this.#fitting().filter((drop) => !this.#isOwnToss(drop) && this.accept(drop))
  }

  /** @param {Entity} drop whether it must be left alone */
  isSomebodys(drop) {
    return this.#titleOf(drop).whose === 'other' && !this.#isOwnToss(drop)
  }

  /**
   * Makes an item the swarm's that the bot has reason to expect, unless it is known to be a third party's.
   * @param {Entity} drop
   * @param {string} [giver]
   */
  accept(drop, giver) {
    const [origin, title] = [originOf(drop), this.#titleOf(drop)]
    const isFromGiver = giver !== undefined && origin?.cause === 'toss' && origin.who?.name === giver
    if (!origin || (title.whose === 'other' && origin.cause !== 'unknown' && !isFromGiver)) return false
    if (title.whose === 'other' || isFromGiver) origin.cause = 'accepted'
    return true
  }

  /**
   * @param {Entity} drop
   * @returns {Point | undefined} the swarm's chest or furnace that it fell out of
   */
  spillOf(drop) {
    const [origin, content] = [originOf(drop), contentOf(drop)]
    if (origin && content && (origin.cause === 'unknown' || origin.cause === 'work')) {
      const spill = claimSpilled(this.#locator.world, origin, content, origin.cause === 'unknown')
      if (spill) Object.assign(origin, { cause: 'accepted', spill })
    }
    return origin?.spill
  }

  /** @param {Entity} drop whether it is the swarm's, and fell when one of its bots died */
  isLostByBot(drop) {
    return originOf(drop)?.cause === 'loss' && this.#titleOf(drop).whose === 'swarm'
  }

  hasAny() {
    return this.#nearby().length > 0
  }

  /** Whether an item nearby is too new to be taken. */
  hasFresh() {
    return this.#nearby().some((drop) => ageOf(drop) < FRESH_MS)
  }

  /** Whether something that a player has just tossed lies nearby. */
  hasToss() {
    return this.#nearby().some((drop) => originOf(drop)?.bystanders && ageOf(drop) < SPOKEN_FOR_MS)
  }

  /** @type {(drop: Entity, count: number) => void} */
  #onPickup(drop, count) {
    const [title, item] = [this.#titleOf(drop), drop.metadata.length > 0 && drop.getDroppedItem()]
    if (item && title.whose === 'other' && !this.#isOwnToss(drop)) keepingOf(this.#bot).add(title.owner, item, count)
  }

  /** @param {Entity} drop what the bot has handed back is the player's again, once that hand-over has ended */
  #isOwnToss(drop) {
    const { cause, who, kept = [] } = originOf(drop) ?? {}
    return cause === 'toss' && who?.name === this.#name && (kept.length === 0 || keepingOf(this.#bot).leaving.size > 0)
  }

  /** @param {Entity} drop */
  #titleOf(drop) {
    if (this.spillOf(drop)) return /** @type {const} */ ({ whose: 'swarm' })
    /** @param {Entity} other */
    const isLost = (other) => {
      const content = originOf(other)?.cause === 'unknown' && contentOf(other)
      return content && !looksWild(content) && other.position.distanceTo(drop.position) < HEAP_RADIUS
    }
    // What the server has not described yet is given the benefit of the doubt, and judged again when it is picked up.
    const content = contentOf(drop) ?? { name: 'stick', count: 1 }
    return titleOf(originOf(drop), content, drop.position, () => entitiesOf(this.#bot, 'item').some(isLost))
  }

  /** @param {Entity} drop */
  #hasRival(drop) {
    const bot = this.#bot
    const claimed = ageOf(drop) < SPOKEN_FOR_MS ? RADIUS : distanceTo(bot, drop)
    return Object.values(bot.entities).some(
      (other) => other.type === 'player' && other !== bot.entity && other.position.distanceTo(drop.position) < claimed,
    )
  }

  #fitting() {
    const bot = this.#bot
    return this.#nearby()
      .filter((drop) => contentOf(drop) && roomFor(bot, contentOf(drop)?.name ?? '') > 0)
      .sort((a, b) => distanceTo(bot, a) - distanceTo(bot, b))
  }

  #nearby() {
    return entitiesOf(this.#bot, 'item').filter((drop) => distanceTo(this.#bot, drop) <= RADIUS)
  }
}

module.exports = { FRESH_MS, Litter }
