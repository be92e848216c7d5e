// One bot's claim on what it is going for. It seldom waits, and gives way if it then hears that another was first.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { keyOf } = require('./board')

/** How long a bot waits for a claim to end when it has no other choice. */
const PATIENCE_MS = 10_000
const LOOK_MS = 100
/** A bot on another runtime that is hardly further from a target may have chosen it too, so a verdict is worth a wait. */
const HARDLY_FURTHER = 6
const VERDICT_MS = 500

/**
 * @typedef {import('./board').Claim} Claim
 * @typedef {import('./board').Target} Target
 */

/** @type {(name: string, block: Point) => Target} */
const blockTarget = (name, { x, y, z }) => ({ kind: name === 'furnace' ? name : 'block', name, low: { x, y, z } })

/** @type {(animal: {id: number, name?: string}) => Target} */
const animalTarget = ({ id, name = '' }) => ({ kind: 'animal', name, entity: id })

/** @type {(rival: Claim, target: Target) => Failure} */
const takenBy = ({ holder }, { name, low }) =>
  new Failure('claimed', `${holder} has claimed the ${name}${low ? ` at ${spot(low)}` : ''}.`)

class Claims {
  /** @type {Target | null} */
  target = null
  /** Guests can keep a bot waiting only once in an act. */
  #heedsGuestsUntil = Infinity
  #body
  #board
  #announce

  /**
   * @param {BotBody} body
   * @param {import('./board').Board} board
   * @param {(target: Target | null) => void} announce
   */
  constructor(body, board, announce) {
    this.#body = body
    this.#board = board
    this.#announce = announce
  }

  /** @returns {Claim[]} those of others in this dimension, guests last. What siblings claim is known at first hand. */
  get others() {
    const { name, siblings, locator } = this.#body
    const here = new Set([name, ...siblings.map((sibling) => sibling.name)])
    const afar = this.#board.things.filter(({ holder, target }) => !here.has(holder) && locator.holdsHere(target))
    return [
      ...siblings.flatMap(({ name, claims }) => (claims.target ? { holder: name, target: claims.target } : [])),
      ...afar.filter(({ guest }) => !guest),
      ...afar.filter(({ guest }) => guest && performance.now() < this.#heedsGuestsUntil),
    ]
  }

  /** Whether another turned out to have been first. */
  get isLost() {
    return this.target !== null && this.rival(this.target) !== undefined
  }

  /** @param {Target} target */
  rival(target, others = this.others) {
    const key = keyOf(target)
    return others.find((claim) => keyOf(claim.target) === key)
  }

  /**
   * @param {Point} cell
   * @returns {string | undefined} who else has a site there. A bot that is buried digs itself out all the same.
   */
  siteHolder(cell) {
    const holder = this.#board.siteAt(cell, this.#body.locator)?.holder
    const isOwn = holder?.toLowerCase() === this.#body.name.toLowerCase()
    return isOwn || this.#body.traits?.ignores_claims ? undefined : holder
  }

  /**
   * @template T
   * @param {T[]} options
   * @param {(option: T) => Target} targetOf
   * @returns {T[]} the free ones, then those that guests have claimed, then the rest
   */
  freeFirst(options, targetOf) {
    const { others } = this
    /** @param {T} option */
    const rank = (option) => {
      const rival = this.rival(targetOf(option), others)
      return rival ? (rival.guest ? 1 : 2) : 0
    }
    return others.length === 0 ? options : options.toSorted((a, b) => rank(a) - rank(b))
  }

  /** @param {Target | null} target one without a rival */
  set(target) {
    if (!this.#board.on || (target ? this.isOn(target) : !this.target)) return
    this.target = target
    this.#announce(target && { ...target, dimension: this.#body.locator.dimension })
  }

  endAct() {
    this.set(null)
    this.#heedsGuestsUntil = Infinity
  }

  /**
   * Waits until a target is free. A claim that outlasts the bot's patience is a Failure, unless it is a guest's.
   * @param {Task} task
   * @param {Target} target
   */
  async outwait(task, target, patienceMs = PATIENCE_MS) {
    const start = performance.now()
    for (let rival = this.rival(target); rival; rival = this.rival(target)) {
      this.set(null)
      if (rival.guest) this.#heedsGuestsUntil = Math.min(this.#heedsGuestsUntil, start + PATIENCE_MS)
      else if (performance.now() - start >= patienceMs) throw takenBy(rival, target)
      await task.sleep(LOOK_MS)
    }
  }

  /**
   * @param {Task} task
   * @param {Target} target
   * @param {number} [patienceMs]
   */
  async take(task, target, patienceMs) {
    while (this.rival(target)) await this.outwait(task, target, patienceMs)
    this.set(target)
  }

  /**
   * Before going for a target. It waits only where a race is likely, and never long.
   * @param {Task} task
   * @param {Point} where
   * @returns {Promise<boolean>} whether the target is still the bot's
   */
  async confirm(task, { x, y, z }) {
    const { name, bot } = this.#body
    /** @param {Point} [at] */
    const distance = (at) => (at ? Math.hypot(at.x - x, at.y - y, at.z - z) : Infinity)
    const range = distance(bot.entity.position) + HARDLY_FURTHER
    const isContested = () => this.#board.peers.some((peer) => distance(bot.players[peer]?.entity?.position) < range)
    const isGranted = () => this.#board.things.some((claim) => claim.holder === name && this.isOn(claim.target))
    await task.until(() => !this.target || !isContested() || isGranted() || this.isLost, VERDICT_MS)
    return !this.isLost
  }

  /** @param {Target} target */
  isOn(target) {
    return this.target !== null && keyOf(target) === keyOf(this.target)
  }
}

module.exports = { Claims, animalTarget, blockTarget }
