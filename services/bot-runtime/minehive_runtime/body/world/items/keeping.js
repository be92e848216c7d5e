// Other people's things in a bot's inventory. A bot cannot help picking up what it walks over, but it can keep that apart.

const { createHash } = require('node:crypto')
const { inspect } = require('node:util')

/** The server tells of a pickup before it shows the item, and sends the inventory some time after a login. */
const MISSING_MS = 10_000

/** @param {any} item tells the player's enchanted pickaxe from the bot's plain one */
function markOf({ nbt, components }) {
  const traits = inspect([nbt ?? null, components ?? []], { depth: null })
  return createHash('sha1').update(traits).digest('hex').slice(0, 8)
}

class Keeping {
  /** @type {Orders.Kept[]} */
  entries = []
  /** The entries that are being handed back just now.
   * @type {Set<Orders.Kept>} */
  leaving = new Set()
  #wholeAt = performance.now()

  /** @type {(owner: string | null, item: Item, count: number) => void} */
  add(owner, item, count) {
    const mark = markOf(item)
    const like = this.entries.find(
      (each) => each.owner === owner && each.item === item.name && each.mark === mark && !this.leaving.has(each),
    )
    if (like) like.count += count
    else this.entries.push({ owner, item: item.name, count, mark })
  }

  /**
   * @param {Items} items no longer carried
   * @param {Iterable<Orders.Kept>} among
   */
  strike(items, among = this.entries) {
    const left = { ...items }
    for (const entry of among) {
      const part = Math.min(entry.count, left[entry.item] ?? 0)
      entry.count -= part
      if (part > 0) left[entry.item] -= part
    }
    this.entries = this.entries.filter(({ count }) => count > 0)
  }

  /** @param {Items} missing what is on the list but not in the inventory, as after /clear */
  reconcile(missing) {
    if (Object.keys(missing).length === 0 || this.leaving.size > 0) this.#wholeAt = performance.now()
    else if (performance.now() - this.#wholeAt > MISSING_MS) this.strike(missing)
  }

  /**
   * @param {Item[]} stacks
   * @returns {{staying: Map<number, number>, leaving: Map<number, number>}} how many of each slot's items are kept
   */
  locate(stacks) {
    const found = { staying: new Map(), leaving: new Map() }
    /** @param {Item} stack */
    const free = ({ slot, count }) => count - (found.staying.get(slot) ?? 0) - (found.leaving.get(slot) ?? 0)
    for (const entry of this.entries) {
      const slots = this.leaving.has(entry) ? found.leaving : found.staying
      const alike = stacks.filter(({ name }) => name === entry.item).reverse()
      const same = alike.length > 1 ? alike.filter((stack) => markOf(stack) === entry.mark) : []
      let left = entry.count
      for (const stack of new Set([...same, ...alike])) {
        const part = Math.min(left, free(stack))
        if (part > 0) slots.set(stack.slot, (slots.get(stack.slot) ?? 0) + part)
        left -= part
      }
    }
    return found
  }
}

/** @type {WeakMap<Bot, Keeping>} */
const byBot = new WeakMap()

/** @param {Bot} bot */
function keepingOf(bot) {
  const keeping = byBot.get(bot) ?? new Keeping()
  byBot.set(bot, keeping)
  return keeping
}

module.exports = { keepingOf }
