const { approachOf } = require('../world/ballistics')
const { distanceTo, metadataOf } = require('../world/creatures')
const { isHunting, noteGlow, shoots } = require('../world/foes')
const { isOfSwarm } = require('../world/players')

const SHOT = /^(arrow|spectral_arrow|trident|potion|splash_potion|small_fireball)$/
const SHOT_RANGE = 32
/** A shot that starts this near is the bot's own, or cannot be dodged. */
const POINT_BLANK = 2
const TICK_MS = 50
/** Drag makes a flight a little longer than its first speed says. */
const SPARE_TICKS = 3
/** A fireball gathers speed. The root of this times a distance is about its mean speed over that. */
const FIREBALL_THRUST = 0.035
const GRUDGE_MS = 10_000

/** Whom the monsters are after, and what flies at the bot. It only listens, so it costs nothing while all is calm. */
class Threats {
  /** When each creature last hurt another player.
   * @type {WeakMap<Entity, number>} */
  #struckAt = new WeakMap()
  /** Those whose last hurt was the bot's doing, or that have since hurt the bot.
   * @type {WeakSet<Entity>} */
  #provoked = new WeakSet()
  /** @type {{from: Vec3, aside: Vec3, until: number, isFireball: boolean} | null} */
  #shot = null
  /** The monster that the bot's job is after, and that its modes therefore leave to the job.
   * @type {Entity | null} */
  hunted = null
  #body

  /** @param {BotBody} body */
  constructor(body) {
    const { bot } = body
    this.#body = body
    bot.on('entityHurt', (entity, source) => {
      if (!source) return
      if (source === bot.entity) this.#provoked.add(entity)
      else if (entity === bot.entity) this.#provoked.add(source)
      else if (entity.type === 'player') {
        this.#struckAt.set(source, performance.now())
        this.#provoked.delete(source)
      } else this.#provoked.delete(entity)
    })
    bot.on('entityUpdate', (entity) => {
      if (entity.name === 'blaze') noteGlow(bot, entity)
    })
    bot.on('entitySpawn', (entity) => {
      if (SHOT.test(entity.name ?? '')) this.#noteShot(entity)
    })
  }

  /** The last shot at the bot, while it is in the air. */
  get incoming() {
    return this.#shot && performance.now() < this.#shot.until ? this.#shot : null
  }

  /** @param {Entity} monster whether it has just hurt another player */
  hasStruck(monster) {
    return performance.now() - (this.#struckAt.get(monster) ?? -Infinity) < GRUDGE_MS
  }

  /** @param {Entity} monster whether it has turned on the bot. A blow does not turn a creeper from its prey. */
  isProvoked(monster) {
    return monster.name !== 'creeper' && this.#provoked.has(monster) && isHunting(this.#body.bot, monster)
  }

  /**
   * A server does not say whom a monster hunts, so that is taken to be whoever provoked it, or else the player nearest to it. A person gets help
   * only once hurt, since the monsters of a mob farm hunt too.
   * @param {Entity} monster
   * @returns {'me' | 'friend' | 'other' | null}
   */
  quarryOf(monster) {
    const { bot } = this.#body
    if (this.isProvoked(monster)) return 'me'
    const hasStruck = this.hasStruck(monster)
    if (!isHunting(bot, monster)) return hasStruck ? 'friend' : null
    let nearest = bot.entity
    for (const { entity } of Object.values(bot.players)) {
      if (entity && entity.position.distanceTo(monster.position) < nearest.position.distanceTo(monster.position)) {
        nearest = entity
      }
    }
    if (nearest === bot.entity) return 'me'
    return hasStruck || isOfSwarm(this.#body, nearest.username ?? '') ? 'friend' : 'other'
  }

  /** @param {Entity} monster */
  describe(monster) {
    const health = Math.ceil(metadataOf(this.#body.bot, monster, 'health') ?? 1)
    return { health, shoots: shoots(monster), after: this.quarryOf(monster), is_hunted: monster === this.hunted }
  }

  /** @param {Entity} shot */
  #noteShot(shot) {
    const { bot } = this.#body
    const distance = shot.position.xzDistanceTo(bot.entity.position)
    if (distance < POINT_BLANK || distanceTo(bot, shot) > SHOT_RANGE) return
    const isFireball = shot.name === 'small_fireball'
    const velocity = isFireball ? shot.velocity.unit().scaled(Math.sqrt(distance * FIREBALL_THRUST)) : shot.velocity
    const approach = approachOf(shot.position, velocity, bot.entity.position)
    if (!approach) return
    const until = performance.now() + (approach.ticks + SPARE_TICKS) * TICK_MS
    this.#shot = { from: shot.position.clone(), aside: approach.aside, until, isFireball }
  }
}

module.exports = { Threats }
