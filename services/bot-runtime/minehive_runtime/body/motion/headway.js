// When a trip is given up as stuck. On a server that lags, a long climb has many mishaps and still gets there.

const { keyOf } = require('../world/terrain/terrain')

const MAX_STUMBLES = 6
const MAX_CHANGES = 20
/** A way round may lead off for long, but a bot that is pushed about also keeps coming to new places. */
const MAX_NEW_STARTS = 100
/** All is forgiven once the bot is this much nearer than it has been. */
const NEARER_SECONDS = 3

class Headway {
  #stumbles = 0
  #changes = 0
  /** Keys of the cells where walks have begun or ended. */
  #starts = new Set()
  #newStarts = 0
  /** @type {number | undefined} */
  #nearest
  #goal

  /** @param {Pick<import('./goals').Goal, 'heuristic'>} goal */
  constructor(goal) {
    this.#goal = goal
  }

  get isStuck() {
    return this.#stumbles >= MAX_STUMBLES || this.#changes >= MAX_CHANGES
  }

  /** The trip has to be planned again, though no move failed. */
  noteChange() {
    this.#changes++
  }

  /**
   * @param {Point} start
   * @param {Point} end
   * @param {'arrived' | 'changed' | 'stumbled'} progress
   */
  noteWalk(start, end, progress) {
    this.#nearest ??= this.#goal.heuristic(start)
    this.#starts.add(keyOf(start))
    const isNearer = this.#goal.heuristic(end) < this.#nearest - NEARER_SECONDS
    if (isNearer) [this.#nearest, this.#newStarts] = [this.#goal.heuristic(end), 0]
    const isNew = !this.#starts.has(keyOf(end)) && this.#newStarts++ < MAX_NEW_STARTS
    this.#starts.add(keyOf(end))
    if (progress === 'arrived' || isNearer || isNew) this.#stumbles = this.#changes = 0
    else if (progress === 'changed') this.#changes++
    else this.#stumbles++
  }
}

module.exports = { Headway }
