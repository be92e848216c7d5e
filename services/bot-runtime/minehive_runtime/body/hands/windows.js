const { Failure } = require('../task')
const { IDLE } = require('./clicks')
const { countItems } = require('./inventory')

const loadItem = /** @type {any} */ (require('prismarine-item'))

const ANSWER_MS = 5000
const TIDY_MS = 1000
/** 250 clicks a second; Paper kicks at 500 packets. */
const BURST = 25
const BURST_MS = 100

/**
 * @typedef {import('./clicks').Click} Click
 * @typedef {import('../task').Task} Task
 */

/**
 * Clicks that predict nothing. Each carries a stale state id, which the server answers with the whole window, so
 * the bot's slots only ever hold what the server sent.
 */
class Windows {
  /** One entry for each click that has not been answered.
   * @type {{windowId: number, settle: (answered: boolean) => void}[]} */
  #unanswered = []
  #untidy = false
  #gone = false
  #bot
  #emptyCursor

  /** @param {import('mineflayer').Bot} bot */
  constructor(bot) {
    this.#bot = bot
    // From 1.21.5 on, a click names items by an optional hash.
    this.#emptyCursor = bot.registry.version['>=']('1.21.5') ? undefined : loadItem(bot.registry).toNotch(null)
    bot._client.on('window_items', ({ windowId }) => {
      const index = this.#unanswered.findIndex((click) => click.windowId === windowId)
      if (index >= 0) this.#unanswered.splice(index, 1)[0].settle(true)
    })
  }

  /**
   * Clicks in the open window and waits until its slots show the effect.
   * @param {Task} task
   * @param {Click[]} clicks
   */
  async click(task, clicks) {
    for (let start = 0; start < clicks.length; start += BURST) {
      if (start > 0) await task.sleep(BURST_MS)
      this.#untidy = true
      await this.#exchange(task, clicks.slice(start, start + BURST))
    }
  }

  /**
   * @param {Task} task
   * @returns {Promise<import('./inventory').Items>} the inventory, fresh from the server
   */
  async confirm(task) {
    await this.#exchange(task, [IDLE])
    return countItems(this.#bot)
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
    this.#untidy = true
    this.#bot.once('windowOpen', onOpen)
    use()
    return task.until(() => opened, ANSWER_MS).finally(() => this.#bot.off('windowOpen', onOpen))
  }

  /** Closes the window, which makes the server put back what is in the grid and on the cursor. */
  async tidy() {
    const bot = this.#bot
    // A window that was asked for just before a cancel arrives later, so look twice.
    for (let round = 0; round < 2 && !this.#gone && (this.#untidy || bot.currentWindow); round++) {
      this.#untidy = false
      if (bot.currentWindow) bot.closeWindow(bot.currentWindow)
      else bot._client.write('close_window', { windowId: 0 })
      await this.#send([IDLE], TIDY_MS)
    }
  }

  /** The connection has ended, so no answer will come. */
  abandon() {
    this.#gone = true
    this.#giveUp()
  }

  #giveUp() {
    for (const click of this.#unanswered.splice(0)) click.settle(false)
  }

  /**
   * @param {Task} task
   * @param {Click[]} clicks
   */
  async #exchange(task, clicks) {
    task.check()
    if (!(await task.wait(this.#send(clicks, ANSWER_MS)))) {
      throw new Failure('no_answer', 'The server did not answer a click in the inventory.')
    }
  }

  /**
   * @param {Click[]} clicks
   * @param {number} timeoutMs
   * @returns {Promise<boolean>} whether all were answered
   */
  async #send(clicks, timeoutMs) {
    const windowId = this.#bot.currentWindow?.id ?? 0
    const answers = clicks.map((click) => {
      const packet = { windowId, stateId: -1, ...click, changedSlots: [], cursorItem: this.#emptyCursor }
      this.#bot._client.write('window_click', packet)
      return new Promise((settle) => this.#unanswered.push({ windowId, settle }))
    })
    const timer = setTimeout(() => this.#giveUp(), timeoutMs)
    const answered = await Promise.all(answers)
    clearTimeout(timer)
    return answered.every(Boolean)
  }
}

module.exports = { Windows }
