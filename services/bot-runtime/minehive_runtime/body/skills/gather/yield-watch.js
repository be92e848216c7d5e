// Noticing that digging gains nothing, before a bot has stripped the land for it.

const { alwaysDrops, dropsOf } = require('../../world/items/loot')

/** So many blocks in a row may drop nothing: those that always drop, and those that seldom do, such as leaves. */
const MOST_EMPTY = { sure: 3, lucky: 200 }
/** So many may drop only other things than their usual item. Gravel does one time in ten. */
const MOST_ASTRAY = 8

/**
 * @param {TaskFailing<'game_mode'>} task
 * @returns {import('../../core/task').Failure | null} why its game mode lets it dig nothing
 */
function againstDigging(task) {
  const [{ gameMode }, { username }] = [task.bot.game, task.bot]
  if (gameMode !== 'adventure' && gameMode !== 'spectator') return null
  return task.failure('game_mode', `${username} cannot dig in ${gameMode} mode. Run /gamemode survival ${username}.`)
}

/**
 * @param {TaskFailing<'game_mode'>} task
 * @returns {import('../../core/task').Failure | null} why its game mode lets it gain nothing by digging
 */
function againstGathering(task) {
  const { game, username } = task.bot
  if (game.gameMode !== 'creative') return againstDigging(task)
  return task.failure(
    'game_mode',
    `${username} is in creative mode, where blocks drop nothing. Run /gamemode survival ${username}.`,
  )
}

class YieldWatch {
  #empty = { sure: 0, lucky: 0 }
  #astray = 0
  #hasYielded = false
  #block = ''
  /** @type {string[]} */
  #instead = []
  #task
  #item

  /**
   * @param {TaskFailing<'no_drops'>} task
   * @param {string} [item] what is wanted
   */
  constructor(task, item) {
    this.#task = task
    this.#item = item
  }

  /**
   * @param {string} block one that was broken
   * @param {string[]} items what it dropped, or what came into the inventory meanwhile
   */
  note(block, items) {
    const isSure = alwaysDrops(this.#task.bot, block)
    this.#block = block
    if (items.length === 0) {
      this.#empty[isSure ? 'sure' : 'lucky']++
      return
    }
    this.#hasYielded = true
    this.#empty = { sure: 0, lucky: 0 }
    this.#instead = items
    if (!this.#item || items.includes(this.#item)) this.#astray = 0
    else if (isSure && dropsOf(this.#task.bot, block).includes(this.#item)) this.#astray++
  }

  /** Throws if it is pointless to go on. */
  check() {
    if (this.#empty.sure >= MOST_EMPTY.sure || this.#empty.lucky >= MOST_EMPTY.lucky) throw this.#noDrops()
    if (this.#astray < MOST_ASTRAY) return
    throw this.#task.failure(
      'no_drops',
      `On this server, ${this.#block} drops ${this.#instead[0]} and no ${this.#item}.`,
    )
  }

  /** Throws if the job is over and not one of its blocks has dropped what it should. */
  checkAtEnd() {
    if (!this.#hasYielded && this.#empty.sure > 0) throw this.#noDrops()
  }

  #noDrops() {
    const cause = 'The game rule doTileDrops (block_drops from 1.21.11) may be off, or a plugin takes the drops.'
    return this.#task.failure('no_drops', `The ${this.#block} dropped nothing. ${cause}`)
  }
}

module.exports = { YieldWatch, againstDigging, againstGathering }
