const { toss } = require('../dropped-item')
const { displayName, stackLimit, withCount } = require('../inventory/stacks')
const { translated } = require('../protocol/text')
const { readItem, readItemTest } = require('./arguments')
const { failure } = require('./reader')
const { oneself, readPlayers, which } = require('./selectors')

const MOST_STACKS = 100

/** @type {Command} */
function give(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const item = readItem(reader.next())
  const count = reader.optional(() => reader.integer(1)) ?? 1
  return () => {
    const players = targets()
    const label = `[${displayName(item.name)}]`
    const limit = stackLimit(item)
    if (count > limit * MOST_STACKS) throw failure('commands.give.failed.toomanyitems', limit * MOST_STACKS, label)
    for (const player of players) {
      for (let owed = count; owed > 0; owed -= limit) {
        const left = player.inventory.add({ ...item, count: Math.min(owed, limit) })
        if (left) Object.assign(toss(player, left), { pickupDelay: 0, owner: player.uuid })
      }
    }
    const [form, who] = which(players)
    source.report(translated(`commands.give.success.${form}`, count, label, who))
  }
}

/**
 * @param {Player} player
 * @param {(name: string) => boolean} matches
 * @param {number} most 0 only counts
 */
function removeMatching({ inventoryMenu, menu }, matches, most) {
  let total = 0
  const reduced = (/** @type {Held} */ stack) => {
    if (!stack || !matches(stack.name)) return stack
    const count = most === 0 ? stack.count : Math.min(stack.count, most - total)
    total += count
    return most === 0 || count === 0 ? stack : withCount(stack, stack.count - count)
  }
  // The inventory in its own order, then the 2x2 grid, then the cursor. A table's grid is out of reach.
  const order = (/** @type {Slot} */ slot) => slot.inventoryIndex ?? inventoryMenu.slots.length
  for (const slot of inventoryMenu.slots.slice(1).sort((a, b) => order(a) - order(b))) {
    const stack = reduced(slot.get())
    if (stack !== slot.get()) slot.set(stack)
  }
  menu.carried = reduced(menu.carried)
  return total
}

/** @type {Command} */
function clear(reader, source) {
  const targets = reader.optional(() => readPlayers(reader, source)) ?? oneself(source, 'player')
  const matches = reader.optional(readItemTest) ?? (() => true)
  const most = reader.optional(() => reader.integer(0)) ?? Infinity
  return () => {
    const players = targets()
    const total = players.reduce((sum, player) => sum + removeMatching(player, matches, most), 0)
    const [form, who] = which(players)
    if (total === 0) throw failure(`clear.failed.${form}`, who)
    source.report(translated(`commands.clear.${most === 0 ? 'test' : 'success'}.${form}`, total, who))
  }
}

module.exports = { give, clear }
