// The rock that a bot has dug out of its way. Only that is its own to pile up, since the rest may be anyone's stock.

const { countItems } = require('./inventory')

/** What each rock drops.
 * @type {Record<string, string | undefined>} */
const RUBBLE = {
  stone: 'cobblestone',
  deepslate: 'cobbled_deepslate',
  granite: 'granite',
  diorite: 'diorite',
  andesite: 'andesite',
  tuff: 'tuff',
  netherrack: 'netherrack',
}

class Spoil {
  /** @type {Items} */
  #dug = {}
  /** What had been dug when the hive last looked, so that its plan may count on it.
   * @type {Items} */
  #shown = {}

  /** @param {string} item */
  add(item) {
    this.#dug[item] = (this.#dug[item] ?? 0) + 1
  }

  /** @param {string} item */
  spend(item) {
    this.#dug[item] = Math.max(0, (this.#dug[item] ?? 0) - 1)
  }

  show() {
    this.#shown = { ...this.#dug }
  }

  /**
   * @param {Task} task
   * @returns {{item: string, spare: number, reserve: number}[]} with the most to spare first. The reserve is what a
   * goal of the hive needs, and is only for when there is nothing else.
   */
  stocks({ bot, keep, needed }) {
    const carried = countItems(bot)
    const stocks = /** @type {string[]} */ (Object.values(RUBBLE)).flatMap((item) => {
      const count = carried[item] ?? 0
      if (count === 0 || keep.has(item)) return []
      const own = (this.#dug[item] ?? 0) - (needed?.includes(item) ? (this.#shown[item] ?? 0) : 0)
      const spare = Math.max(0, Math.min(count, own))
      return { item, spare, reserve: needed ? count - spare : 0 }
    })
    return stocks.sort((a, b) => b.spare - a.spare)
  }
}

module.exports = { RUBBLE, Spoil }
