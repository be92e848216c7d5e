// Watches for the things that make items fall: tosses, deaths, kills and broken blocks.

const { Vec3 } = require('vec3')
const { noteSpill } = require('../../world/belongings/spills')
const { keepingOf } = require('../../world/items/keeping')
const { isOfSwarm } = require('../../world/players')
const { middleOf } = require('../../world/terrain/sight')
const { CLUE_MS, origins } = require('./origins')

/** Above the feet, upright and sneaking. */
const HAND_HEIGHTS = [1.32, 0.97]
const TALLEST_PLANT = 16
const EARSHOT = 10
const PLAYERS_REACH = 7
/** Items that lay somewhere already are shown within this time of the land there. */
const ARRIVAL_MS = 500
const CONTAINER = /(chest|barrel|shulker_box|furnace|smoker|hopper|dropper|dispenser|brewing_stand|decorated_pot)$/

/** @typedef {import('./origins').Origin} Origin */

/** The middles of the blocks that the bots of this process are digging, or have just dug.
 * @type {Set<Vec3>} */
const beingDug = new Set()

/**
 * Whether something there may fall with a block: the other half of a door, a torch on its side, or cane on top of it.
 * @type {(point: Vec3, dug: Vec3) => boolean}
 */
function fallsWith(point, dug) {
  return (
    point.distanceTo(dug) < 1.4 || (point.xzDistanceTo(dug) < 0.8 && point.y > dug.y && point.y < dug.y + TALLEST_PLANT)
  )
}

/**
 * A player who walks is seen a little behind, but the height of its hand is exact.
 * @type {(player: Entity, item: Vec3) => boolean}
 */
function isAtHand({ position }, item) {
  const isLevel = HAND_HEIGHTS.some((height) => Math.abs(position.y + height - item.y) < 0.002)
  return position.offset(0, HAND_HEIGHTS[0], 0).distanceTo(item) < 0.5 || (isLevel && position.xzDistanceTo(item) < 1.5)
}

class Witness {
  #body
  #bot
  #arrivedAt = performance.now()

  /** @param {BotBody} body */
  constructor(body) {
    const { bot } = body
    this.#body = body
    this.#bot = bot
    const arrive = () => {
      this.#arrivedAt = performance.now()
    }
    bot.on('forcedMove', arrive)
    bot.on('chunkColumnLoad', (corner) => {
      if (bot.entity && corner.offset(8, 0, 8).xzDistanceTo(bot.entity.position) < 12 + EARSHOT) arrive()
    })
    bot.on('entitySpawn', (entity) => void (entity.name === 'item' && this.#onDrop(entity)))
    bot.on('entityDead', (entity) => void (entity.type === 'player' && this.#onDeath(entity)))
    bot.on('death', () => this.#onDeath(bot.entity))
    bot.on('entityHurt', (entity, source) => {
      if (entity.type !== 'player' && source?.type === 'player') this.#onBlow(entity, source)
    })
    bot.on('blockUpdate', (was, now) => {
      if (was && was.type !== now.type && /^(air|water)$/.test(now.name)) this.#onBroken(was.name, was.position)
    })
  }

  /**
   * What falls from a block that the bot digs, or from what rests on it, is the swarm's.
   * @param {Point} block
   * @returns {() => void} to be called when the dig is over
   */
  digs(block) {
    const [middle, who] = [middleOf(block), this.#someone(this.#bot.entity)]
    beingDug.add(middle)
    const end = origins.expect(
      ({ cause, place }) => cause === 'unknown' && fallsWith(place, middle) && { cause: 'work', who },
    )
    return () => {
      end()
      // The other bots hear of it a moment later.
      setTimeout(() => beingDug.delete(middle), CLUE_MS).unref()
    }
  }

  /** @param {Entity} drop */
  #onDrop({ uuid, position }) {
    const bot = this.#bot
    const near = this.#playersAround(position, EARSHOT)
    const thrower = near.find((player) => isAtHand(player, position))
    const leaving = thrower === bot.entity ? [...keepingOf(bot).leaving].map((entry) => ({ ...entry })) : undefined
    const bystanders = near
      .filter((player) => player !== thrower)
      .map((player) => ({ ...this.#someone(player), position: player.position.clone() }))
    /** @type {Partial<Origin> | undefined} */
    const toss = thrower && { cause: 'toss', who: this.#someone(thrower), bystanders, kept: leaving }
    const isWatched = near.includes(bot.entity) && performance.now() - this.#arrivedAt > ARRIVAL_MS
    const isWindfall = isWatched && bot.blockAt(position) !== null && bystanders.every(({ isBot }) => isBot)
    origins.appear(String(uuid), position.clone(), toss, thrower === bot.entity, isWindfall)
    // What a container held can be picked up at once, before the server has told that it is broken.
    const { name } = this.#body.terrain.atPoint(position)
    if (toss || !CONTAINER.test(name)) return
    const known = this.#body.belongings.at(position)
    if (known) noteSpill(known)
    this.#onBroken(name, position.floored())
  }

  /** @param {Entity} player */
  #onDeath(player) {
    const [who, body] = [this.#someone(player), player.position.clone()]
    const own = player === this.#bot.entity ? keepingOf(this.#bot).entries.map((entry) => ({ ...entry })) : []
    origins.add((origin) => {
      const isNear = origin.place.xzDistanceTo(body) < 2.5 && Math.abs(origin.place.y - body.y) < 6
      const isTheirs = origin.cause === 'unknown' ? isNear : origin.cause !== 'work' && origin.who?.name === who.name
      return isTheirs && { cause: 'loss', who, ...(own.length > 0 && { kept: own }) }
    })
  }

  /** @type {(victim: Entity, attacker: Entity) => void} */
  #onBlow(victim, attacker) {
    const who = this.#someone(attacker)
    origins.add(
      ({ cause, place }) => cause === 'unknown' && place.distanceTo(victim.position) < 2.5 && { cause: 'work', who },
    )
  }

  /** @type {(name: string, block: Point) => void} */
  #onBroken(name, block) {
    const cell = new Vec3(block.x, block.y, block.z)
    // Leaves fall by themselves.
    if (/_leaves$|^(air|water|lava|fire)$/.test(name)) return
    const middle = middleOf(cell)
    if ([...beingDug].some((dug) => (CONTAINER.test(name) ? dug.equals(middle) : fallsWith(middle, dug)))) return
    const isOurs = CONTAINER.test(name) && this.#body.rules.isOurs(cell)
    const inReach = this.#playersAround(middle, PLAYERS_REACH).map((player) => this.#someone(player))
    // The bots of this process say what they dig, so it was none of them.
    const isHere = (/** @type {string} */ other) =>
      other === this.#body.name || this.#body.siblings.some((sibling) => sibling.name === other)
    const who = isOurs ? this.#someone(this.#bot.entity) : inReach.find((player) => !isHere(player.name))
    if (!who && !CONTAINER.test(name)) return
    origins.add(
      ({ cause, place }) =>
        (cause === 'unknown' || cause === 'work') && place.floored().equals(cell) && { cause: 'work', who },
    )
  }

  /** @type {(point: Vec3, radius: number) => Entity[]} nearest first, and the bot itself first of equals */
  #playersAround(point, radius) {
    const bot = this.#bot
    const others = Object.values(bot.players).flatMap(({ entity }) => (entity && entity !== bot.entity ? entity : []))
    /** @param {Entity} player */
    const distance = ({ position }) => position.offset(0, HAND_HEIGHTS[0], 0).distanceTo(point)
    return [bot.entity, ...others]
      .filter((player) => distance(player) < radius)
      .sort((a, b) => distance(a) - distance(b))
  }

  /** @param {Entity} player */
  #someone(player) {
    const name = player === this.#bot.entity ? this.#body.name : (player.username ?? '')
    return { name, isBot: isOfSwarm(this.#body, name) }
  }
}

module.exports = { Witness }
