// Where each dropped item came from. A server does not say, so it is told from what happened there at that moment.
// The bots of a process share this record, and it outlasts their deaths and logins.

/** A drop and the news of its cause arrive within this time of each other, in either order. */
const CLUE_MS = 1500
/** Twice the life of a dropped item. One that has lain longer, in a chunk that nobody loaded, is of unknown origin. */
const REMEMBERED_MS = 600_000

/**
 * @typedef {{name: string, isBot: boolean}} Someone
 *
 * @typedef {object} Origin
 * @property {number} at when it was first seen
 * @property {Vec3} place and where
 * @property {'unknown' | 'work' | 'toss' | 'loss' | 'accepted'} cause `work` is a block or a creature that `who` broke
 *   or killed, `loss` is the death of `who`, and `accepted` is an item that a bot was waiting for or was told to take
 * @property {boolean} [isWindfall] it fell before a bot's eyes, with no person near
 * @property {Point} [spill] the swarm's chest or furnace that it fell out of
 * @property {Someone} [who]
 * @property {(Someone & {position: Vec3})[]} [bystanders] at a toss
 * @property {Orders.Kept[]} [kept] what a bot held for others when it died, or was handing back
 *
 * @typedef {(origin: Origin) => Partial<Origin> | false} Clue what it says of an item that has just appeared
 */

class Origins {
  /** Oldest first.
   * @type {Map<string, Origin>} */
  #byUuid = new Map()
  /** @type {Origin[]} */
  #fresh = []
  /** With the time until which each holds.
   * @type {Map<Clue, number>} */
  #clues = new Map()

  /** @param {string} uuid */
  of(uuid) {
    return this.#byUuid.get(uuid)
  }

  /**
   * @param {string} uuid
   * @param {Vec3} place
   * @param {Partial<Origin> | undefined} toss what this bot saw of a thrower; another may have had a better view
   * @param {boolean} isSure the thrower is this bot itself
   * @param {boolean} isWindfall
   */
  appear(uuid, place, toss, isSure, isWindfall) {
    this.#forget()
    const known = this.#byUuid.get(uuid)
    const isDoubtful = known?.cause === 'unknown' || (isSure && known?.cause === 'toss')
    if (known && !(toss && isDoubtful && this.#fresh.includes(known))) return
    /** @type {Origin} */
    const origin = Object.assign(
      known ?? { at: performance.now(), place, cause: /** @type {const} */ ('unknown'), isWindfall },
      toss,
    )
    if (!known) this.#fresh.push(origin)
    this.#byUuid.set(uuid, origin)
    for (const clue of this.#clues.keys()) Object.assign(origin, clue(origin))
  }

  /** @param {Clue} clue to something that has just happened */
  add(clue) {
    this.#forget()
    this.#clues.set(clue, performance.now() + CLUE_MS)
    for (const origin of this.#fresh) Object.assign(origin, clue(origin))
  }

  /**
   * @param {Clue} clue to something that is about to happen
   * @returns {() => void} to be called when it is over
   */
  expect(clue) {
    this.#clues.set(clue, Infinity)
    return () => this.#clues.set(clue, performance.now() + CLUE_MS)
  }

  #forget() {
    const now = performance.now()
    this.#fresh = this.#fresh.filter(({ at }) => now - at < CLUE_MS)
    for (const [clue, until] of this.#clues) if (now > until) this.#clues.delete(clue)
    for (const [uuid, { at }] of this.#byUuid) {
      if (now - at < REMEMBERED_MS) break
      this.#byUuid.delete(uuid)
    }
  }
}

module.exports = { CLUE_MS, origins: new Origins() }
