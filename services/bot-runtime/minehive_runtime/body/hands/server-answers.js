// What the server has answered so far. It works through a player's packets in order, so once it has sent the
// statistics that were asked for after some packets, it has dealt with those, whether or not it said so.

/** Longer than a server stalls for a save or a garbage collection, and shorter than the connection's own timeout. */
const SILENCE_MS = 20_000
/** Longer than the connection's own timeout. */
const PATIENT_MS = 45_000
const LATE_MS = 1000
/** For a server that does not send the window after a click, and tells of changed slots with its next tick. */
const NEXT_TICK_MS = 100
/** A server that keeps no statistics is taken to have caught up once it has told the time so often. */
const CLOCK_PACKETS = 3

/**
 * @typedef {object} Trip
 * @property {number} number
 * @property {number} windowId
 * @property {number} clicks how many are still to be answered with the window
 * @property {number} clockPackets
 * @property {number} ms how long it waits
 * @property {(answered: boolean) => void} settle
 */

class Answers {
  /** The highest sequence number of a dig, placement or use that the server has dealt with. */
  acknowledged = 0
  /** Counts late answers, and the times that the server put the bot elsewhere. A refusal amid those proves nothing. */
  upsets = 0
  /** @type {Set<Trip>} */
  #trips = new Set()
  #asked = 0
  #answered = 0
  #hasStatistics = false
  #client

  /** @param {Bot} bot */
  constructor(bot) {
    this.#client = bot._client
    bot.on('forcedMove', () => void this.upsets++)
    this.#client.on('acknowledge_player_digging', ({ sequenceId }) => {
      this.acknowledged = Math.max(this.acknowledged, sequenceId)
    })
    this.#client.on('statistics', () => this.#onStatistics())
    this.#client.on('window_items', ({ windowId }) => {
      const trip = [...this.#trips].find((each) => each.windowId === windowId && each.clicks > 0)
      if (trip && --trip.clicks === 0 && !this.#hasStatistics) trip.settle(true)
    })
    this.#client.on('update_time', () => {
      for (const trip of this.#trips)
        if (!this.#hasStatistics && ++trip.clockPackets >= CLOCK_PACKETS) trip.settle(true)
    })
    // Behind a proxy, another server has taken over.
    this.#client.on('login', () => this.giveUp())
  }

  /**
   * Waits until the server has dealt with all that was sent to it. The windows that it sends cannot be counted for
   * that: Paper sends two for a click on a crafting result, and a plugin may send one at any time.
   * @param {{windowId: number, clicks: number}} [sent] the clicks just before
   * @param {number} [ms]
   * @returns {Promise<boolean>} false if it stays silent
   */
  roundTrip({ windowId, clicks } = { windowId: 0, clicks: 0 }, ms = SILENCE_MS) {
    const start = performance.now()
    this.#client.write('client_command', { actionId: 'request_stats' })
    return new Promise((resolve) => {
      // The answers must stay in their order for a trip that waits longer.
      const expire = () => ([...this.#trips].some((other) => other.ms > ms) ? settle(false) : this.giveUp())
      const timer = setTimeout(expire, ms).unref()
      /** @param {boolean} answered */
      const settle = (answered) => {
        clearTimeout(timer)
        this.#trips.delete(trip)
        if (performance.now() - start > LATE_MS) this.upsets++
        resolve(answered)
      }
      const trip = { number: ++this.#asked, windowId, clicks, clockPackets: 0, ms, settle }
      this.#trips.add(trip)
    })
  }

  /** No answer will come to what has been asked. */
  giveUp() {
    this.#answered = this.#asked
    this.#hasStatistics = false
    for (const trip of this.#trips) trip.settle(false)
  }

  #onStatistics() {
    this.#hasStatistics = true
    this.#answered = Math.min(this.#answered + 1, this.#asked)
    for (const trip of this.#trips) {
      if (trip.number > this.#answered) return
      this.#trips.delete(trip)
      if (trip.clicks === 0) trip.settle(true)
      else setTimeout(trip.settle, NEXT_TICK_MS, true)
    }
  }
}

module.exports = { Answers, PATIENT_MS, SILENCE_MS }
