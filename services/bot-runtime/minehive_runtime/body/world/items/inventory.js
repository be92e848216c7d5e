// Counting what a bot holds. What it keeps for somebody else is left out, so that nothing plans with it or uses it.

const { keepingOf } = require('./keeping')

/** Slots of the player's own window. */
const SLOTS = { head: 5, chest: 6, legs: 7, feet: 8, storage: 9, hotbar: 36, offHand: 45 }

/** @typedef {{slot: number, name: string, count: number}} Stack */

/**
 * @param {Bot} bot
 * @returns {Stack[]} those in storage and hotbar first, then the off-hand and armour. They are as the server has them,
 * for clicking, so one may hold kept items besides the bot's own. What is being handed back comes before all.
 */
function allStacks(bot) {
  const stacks = everyStack(bot)
  if (keepingOf(bot).entries.length === 0) return stacks
  const { staying, leaving } = keepingOf(bot).locate(bot.inventory.items())
  const usable = stacks.filter(({ slot, count }) => count > (staying.get(slot) ?? 0))
  return usable.sort((a, b) => Number(leaving.has(b.slot)) - Number(leaving.has(a.slot)))
}

/** @param {Bot} bot */
function everyStack({ inventory: { slots } }) {
  return [...slots.slice(SLOTS.storage), ...slots.slice(SLOTS.head, SLOTS.storage)].filter((item) => item != null)
}

/**
 * @param {Bot} bot
 * @returns {Item[]} the bot's own in storage and hotbar, for choosing and counting
 */
function ownStacks(bot) {
  const stacks = bot.inventory.items()
  if (keepingOf(bot).entries.length === 0) return stacks
  const { staying, leaving } = keepingOf(bot).locate(stacks)
  return stacks.flatMap((stack) => {
    const own = stack.count - (staying.get(stack.slot) ?? 0) - (leaving.get(stack.slot) ?? 0)
    return own === stack.count ? stack : own > 0 ? Object.create(stack, { count: { value: own } }) : []
  })
}

/**
 * @param {Bot} bot
 * @returns {Items} what it keeps for others and is not handing back just now
 */
function keptItems(bot) {
  const { entries, leaving } = keepingOf(bot)
  return tally(entries.filter((entry) => !leaving.has(entry)).map(({ item, count }) => ({ name: item, count })))
}

/**
 * @param {{name: string, count: number}[]} stacks
 * @returns {Items}
 */
function tally(stacks) {
  /** @type {Items} */
  const counts = {}
  for (const { name, count } of stacks) counts[name] = (counts[name] ?? 0) + count
  return counts
}

/** @param {Bot} bot */
function countItems(bot) {
  const carried = tally(everyStack(bot))
  return keepingOf(bot).entries.length === 0 ? carried : surplus(carried, keptItems(bot))
}

/**
 * @param {Items} items
 * @param {Items} less
 * @returns {Items} what `items` has more of
 */
function surplus(items, less) {
  const differences = Object.entries(items).map(([name, count]) => [name, count - (less[name] ?? 0)])
  return Object.fromEntries(differences.filter(([, count]) => Number(count) > 0))
}

/**
 * @param {Items} some
 * @param {Items} more
 */
function sum(some, more) {
  return tally([some, more].flatMap(Object.entries).map(([name, count]) => ({ name, count })))
}

/** @param {Items} items */
function isEmpty(items) {
  return Object.keys(items).length === 0
}

/**
 * @param {Bot} bot
 * @param {string} name
 * @returns {number} how many more of the item fit into storage and hotbar
 */
function roomFor(bot, name) {
  const { slots, inventoryStart, inventoryEnd } = bot.currentWindow ?? bot.inventory
  const stackSize = bot.registry.itemsByName[name]?.stackSize ?? 1
  return slots
    .slice(inventoryStart, inventoryEnd)
    .reduce((room, item) => room + (!item ? stackSize : item.name === name ? stackSize - item.count : 0), 0)
}

module.exports = { SLOTS, allStacks, countItems, isEmpty, keptItems, ownStacks, roomFor, sum, surplus, tally }
