const { setTimeout: delay } = require('node:timers/promises')
const { Stopwatch } = require('./stopwatch')

const POLL_MS = 10

/** An expected way for a skill to end short. */
class Failure extends Error {
  /**
   * @param {Reports.CommonCode} code a skill's own codes go through `task.failure`
   * @param {string} text one sentence that a person can act on
   * @param {'failed' | 'interrupted' | 'timed_out'} status
   */
  constructor(code, text, status = 'failed') {
    super(text)
    /** @type {Reports.CommonCode | Reports.Skills[keyof Reports.Skills]['code']} */
    this.code = code
    this.status = status
  }

  /** @param {string} text */
  reworded(text) {
    return new Failure(/** @type {Reports.CommonCode} */ (this.code), text, this.status)
  }
}

/**
 * @typedef {object} Leeway what a trip allows itself once the usual rules have left it no path
 * @property {Point} [breakingOut] where the bot is shut in a camp, which it may dig out of
 * @property {Point} [floodedShaft] where it swims in a shaft whose walls all hold back water
 * @property {boolean} [mayBridge]
 * @property {(log: Point) => boolean} [mayCut]
 * @property {boolean} [mayOpenTrapdoors]
 * @property {boolean} [isGasping] it takes the quickest way to air, even if its breath does not last that far
 */

/** One run of a skill or query. All its waiting goes through here, so stopping it ends any wait at once. */
class Task {
  #stopper = new AbortController()
  /** The result's data, as it stands.
   * @type {() => object} */
  progress = () => ({})
  /** Items that the job needs, which walking must not spend.
   * @type {Set<string>} */
  keep = new Set()
  /** Set in a step of the hive: the items that its goal has a use for.
   * @type {string[] | null} */
  needed = null
  /** Set in all but a direct order: whose chests and furnaces the job may use.
   * @type {Orders.Permit | null} */
  permit = null
  /** To make room.
   * @type {Record<string, number>} */
  thrownAway = {}
  /** Keys of the cells that the server would not let the bot change.
   * @type {Set<number>} */
  refused = new Set()
  /** False for an errand that is not worth a mark on the land. */
  mayDig = true
  /** That of the trip in hand.
   * @type {Leeway} */
  leeway = {}
  /** Items that are on their way, so that a job which ends now cannot tell whether they arrived.
   * @type {Record<string, number>} */
  unknown = {}
  /** Whether to wait out a silent server for as long as the connection lasts, since items hang on its answer. */
  isPatient = false
  stopwatch = new Stopwatch()

  /** @param {BotBody} body */
  constructor(body) {
    this.body = body
    this.bot = body.bot
    this.terrain = body.terrain
  }

  /** @param {Failure} reason */
  stop(reason) {
    this.#stopper.abort(reason)
  }

  /** A task of the same bot that nobody stops, for a moment's work that must not be left half done. */
  sibling() {
    return new Task(this.body)
  }

  /** Throws if the task has been stopped. */
  check() {
    this.#stopper.signal.throwIfAborted()
  }

  /**
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  wait(promise) {
    const { signal } = this.#stopper
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason)
      if (signal.aborted) abort()
      signal.addEventListener('abort', abort)
      promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
    })
  }

  /** @param {number} ms */
  sleep(ms) {
    return this.wait(delay(ms))
  }

  /**
   * @param {() => unknown} condition
   * @param {number} ms
   * @returns {Promise<boolean>} whether the condition came true in time
   */
  async until(condition, ms) {
    const deadline = performance.now() + ms
    while (!condition()) {
      if (performance.now() > deadline) return false
      await this.sleep(POLL_MS)
    }
    return true
  }

  /**
   * Calls `step` after every physics step until it returns a value, then releases the controls. Steering cannot
   * await single ticks: a late timer runs several steps in a row, and promises see only the last.
   * @template T
   * @param {() => T | undefined} step
   * @returns {Promise<T>}
   */
  async eachTick(step) {
    this.check()
    let finish = () => {}
    /** @type {Promise<T>} */
    const finished = new Promise((resolve, reject) => {
      const onTick = () => {
        try {
          const value = step()
          if (value === undefined) return
          resolve(value)
        } catch (error) {
          reject(error)
        }
        finish()
      }
      finish = () => {
        this.bot.off('physicsTick', onTick)
        this.bot.clearControlStates()
      }
      this.bot.on('physicsTick', onTick)
    })
    return this.wait(finished).finally(finish)
  }

  /** Waits for one physics step, after which the server has been told where the bot stands and looks. */
  tick() {
    return this.eachTick(() => true)
  }
}

exports.Failure = Failure
exports.Task = Task
