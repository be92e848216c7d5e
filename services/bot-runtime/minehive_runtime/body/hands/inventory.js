// Counting what a bot holds.

/** Slots of the player's own window. */
const SLOTS = { head: 5, chest: 6, legs: 7, feet: 8, storage: 9, hotbar: 36, offHand: 45 }

/**
 * @typedef {import('mineflayer').Bot} Bot
 * @typedef {Record<string, number>} Items
 * @typedef {{slot: number, name: string, count: number}} Stack
 */

/**
 * @param {Bot} bot
 * @returns {Stack[]} those in storage and hotbar first, then the off-hand and armour
 */
function allStacks(bot) {
  const { slots } = bot.inventory
  return [...slots.slice(SLOTS.storage), ...slots.slice(SLOTS.head, SLOTS.storage)].filter((item) => item != null)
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
  return tally(allStacks(bot))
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

module.exports = { SLOTS, allStacks, countItems, isEmpty, roomFor, sum, surplus, tally }
