// Keeping monsters from a player or a place.

const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const goals = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { canSee, distanceTo, isAlive, isInSight, reasonToSpare } = require('../../world/creatures')
const { isFoe, isHunting, shoots } = require('../../world/foes')
const { findPlayer, requirePlayer } = require('../../world/players')
const { fight } = require('./melee')
const { LEASH_BLOCKS, mostPressing } = require('./menace')
const { takeShield } = require('./parrying')
const { leadAway } = require('./retreat')

/** A guard sets off when it is further than the second from its ward, and stops within the first. */
const [CLOSE, STRAYED] = [2.5, 3.5]
const ARMS_LENGTH = 4
const LOOK_MS = 200
const RETRY_MS = 3000

/** Whom or what a guard guards, and the monsters around. */
class Ward {
  #task
  #player
  /** @type {{at: number, foe: Entity | undefined}} */
  #lastLook = { at: -Infinity, foe: undefined }

  /**
   * @param {Task} task
   * @param {{player?: string, position?: Point}} post
   */
  constructor(task, { player, position }) {
    this.#task = task
    this.#player = player
    this.place = position ? new Vec3(position.x, position.y, position.z) : task.bot.entity.position.clone()
  }

  /** Where it is, or was last seen. */
  locate() {
    if (this.#player) this.place = findPlayer(this.#task.body, this.#player) ?? this.place
    return this.place
  }

  /**
   * @param {Entity} [inHand]
   * @returns {Entity | undefined} the monster to deal with now
   */
  worstFoe(inHand) {
    const now = performance.now()
    if (now - this.#lastLook.at >= LOOK_MS) {
      const menaces = this.#menaces()
      const known = menaces.find(({ foe }) => foe === inHand)
      this.#lastLook = { at: now, foe: mostPressing(menaces, known)?.foe }
    }
    return this.#lastLook.foe
  }

  lookAgain() {
    this.#lastLook.at = -Infinity
  }

  #menaces() {
    const { bot, body, terrain } = this.#task
    const place = this.locate()
    /** @param {Entity} foe */
    const isAtGuard = (foe) => distanceTo(bot, foe) <= ARMS_LENGTH
    // One with a name is somebody's, unless it is loose and upon them.
    /** @param {Entity} foe */
    const isKept = (foe) => reasonToSpare(body, foe) && !body.awareness.threats.hasStruck(foe)
    return Object.values(bot.entities)
      .filter((foe) => foe.position.distanceTo(place) <= LEASH_BLOCKS || isAtGuard(foe))
      .filter((foe) => isAlive(bot, foe) && isFoe(bot, foe) && !body.awareness.isShunned(foe) && !isKept(foe))
      .filter((foe) => isInSight(terrain, place, foe) || canSee(bot, terrain, foe) || this.#isRoundTheCorner(foe))
      .map((foe) => ({
        foe,
        name: foe.name ?? '',
        distance: foe.position.distanceTo(place),
        shoots: shoots(foe),
        isHunting: isHunting(bot, foe),
        isDrawnOff: body.awareness.threats.isProvoked(foe),
        isAtGuard: isAtGuard(foe),
      }))
  }

  /** @param {Entity} foe one that is out of sight, but knows where they are */
  #isRoundTheCorner(foe) {
    const { bot, body } = this.#task
    const isLevel = Math.abs(foe.position.y - this.place.y) <= ARMS_LENGTH
    return isLevel && isHunting(bot, foe) && (foe.name === 'creeper' || body.awareness.threats.isProvoked(foe))
  }
}

/** @type {Skill<'keepWatch'>} */
async function keepWatch(task, { player, position, waits }) {
  const { bot, body } = task
  const ward = new Ward(task, { player, position })
  task.report(
    () => ({ ward: { ...ward.place } }),
    () => ({ position: ward.place }),
  )
  for (let retryAt = 0; !ward.worstFoe(); await task.sleep(LOOK_MS)) {
    if (player && !waits) requirePlayer(body, player)
    const place = ward.locate()
    const gap = () => bot.entity.position.distanceTo(place)
    if (gap() <= STRAYED || performance.now() < retryAt) continue
    const shouldStop = () => Boolean(ward.worstFoe()) || ward.place.distanceTo(place) > Math.max(1, gap() / 4)
    const trip = await travel(task, goals.within(place, CLOSE), { shouldStop })
    if (trip === 'no_path' || trip === 'stuck') retryAt = performance.now() + RETRY_MS
  }
  return `A ${ward.worstFoe()?.name} is coming.`
}

/** @type {Skill<'repel'>} */
async function repel(task, { player, position }) {
  const ward = new Ward(task, { player, position })
  for (let next = ward.worstFoe(); next; next = ward.worstFoe()) {
    const foe = next
    if (shoots(foe)) await takeShield(task)
    try {
      // A creeper that is after a player goes on to that player, wherever the guard runs.
      if (foe.name === 'creeper' && !player) await leadAway(task, foe)
      const manner = { mayShoot: true, staysAshore: true, isShielding: Boolean(player) }
      await fight(task, foe, Infinity, () => ward.worstFoe(foe) !== foe, manner)
    } catch (error) {
      if (!(error instanceof Failure) || !['no_path', 'refused'].includes(error.code)) throw error
    }
    await task.tick()
    if (!isAlive(task.bot, foe) || task.body.awareness.isShunned(foe)) ward.lookAgain()
  }
  return 'No monster is near.'
}

module.exports = { skills: { keepWatch, repel } }
