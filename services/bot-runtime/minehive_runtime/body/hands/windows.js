const { setTimeout: delay } = require('node:timers/promises')
const { Task } = require('../core/task')
const { countItems } = require('../world/items/inventory')
const { IDLE } = require('./clicks')
const { catchUp, persist, takesEffect } = require('./effects')

const loadItem = /** @type {any} */ (require('prismarine-item'))

/** How long the end of an act waits for a stalled server. A reflex may be waiting. */
const TIDY_MS = 1000
/** 250 clicks a second; Paper kicks at 500 packets. */
const BURST = 25
const BURST_MS = 100

/** @typedef {import('./clicks').Click} Click */

/**
 * Clicks that predict nothing. Each carries a stale state id, which the server answers with the whole window, so
 * the bot's slots only ever hold what the server sent.
 */
class Windows {
  #tidying = Promise.resolve()
  #untidy = false
  #gone = false
  #bot
  #answers
  #emptyCursor

  /** @param {BotBody} body */
  constructor({ bot, answers }) {
    this.#bot = bot
    this.#answers = answers
    // From 1.21.5 on, a click names items by an optional hash.
    this.#emptyCursor = bot.registry.version['>=']('1.21.5') ? undefined : loadItem(bot.registry).toNotch(null)
  }

  /**
   * Clicks in the open window and waits until its slots show the effect.
   * @param {Task} task
   * @param {Click[]} clicks
   */
  async click(task, clicks) {
    for (let start = 0; start < clicks.length; start += BURST) {
      await task.stopwatch.time('clicking', () => (start > 0 ? task.sleep(BURST_MS) : task.wait(this.#tidying)))
      this.#untidy = true
      await this.#exchange(task, clicks.slice(start, start + BURST))
    }
  }

  /**
   * @param {Task} task
   * @returns {Promise<Items>} the inventory, fresh from the server
   */
  async confirm(task) {
    await task.wait(this.#tidying)
    await this.#exchange(task, [IDLE])
    return countItems(this.#bot)
  }

  /**
   * Clicks, and sees the answer even if the task is stopped meanwhile, so that the caller can count what moved.
   * @param {Task} task
   * @param {Click[]} clicks
   */
  clickThrough(task, clicks) {
    task.check()
    const unstoppable = new Task(task.body)
    unstoppable.isPatient = task.isPatient
    unstoppable.stopwatch = task.stopwatch
    return this.click(unstoppable, clicks)
  }

  /**
   * Opens a block's window.
   * @param {Task} task
   * @param {() => void} use
   * @returns {Promise<boolean>}
   */
  async open(task, use) {
    let opened = false
    const onOpen = () => {
      opened = true
    }
    const attempt = () => {
      use()
      return takesEffect(task, () => opened, 1)
    }
    await task.wait(this.#tidying)
    this.#untidy = true
    this.#bot.once('windowOpen', onOpen)
    return task.stopwatch
      .time('clicking', () => persist(task, attempt))
      .finally(() => this.#bot.off('windowOpen', onOpen))
  }

  /**
   * Closes the window, which makes the server put back what is in the grid and on the cursor. On a stalled server this
   * goes on after it has returned, and later clicks wait for it.
   */
  async tidy() {
    this.#tidying = this.#tidying.then(() => this.#close())
    await Promise.race([this.#tidying, delay(TIDY_MS, undefined, { ref: false })])
  }

  /** The connection has ended, so no answer will come. */
  abandon() {
    this.#gone = true
    this.#answers.giveUp()
  }

  async #close() {
    const bot = this.#bot
    // A window that was asked for just before a cancel arrives later, so look twice.
    for (let round = 0; round < 2 && !this.#gone && (this.#untidy || bot.currentWindow); round++) {
      this.#untidy = false
      if (bot.currentWindow) bot.closeWindow(bot.currentWindow)
      else bot._client.write('close_window', { windowId: 0 })
      await this.#answers.roundTrip(this.#send([IDLE]))
    }
  }

  /**
   * @param {Task} task
   * @param {Click[]} clicks
   */
  async #exchange(task, clicks) {
    task.check()
    await task.stopwatch.time('clicking', () => catchUp(task, this.#send(clicks)))
  }

  /** @param {Click[]} clicks */
  #send(clicks) {
    const windowId = this.#bot.currentWindow?.id ?? 0
    for (const click of clicks) {
      const packet = { windowId, stateId: -1, ...click, changedSlots: [], cursorItem: this.#emptyCursor }
      this.#bot._client.write('window_click', packet)
    }
    return { windowId, clicks: clicks.length }
  }
}

module.exports = { Windows }
