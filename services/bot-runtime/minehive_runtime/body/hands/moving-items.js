// Moving items between the inventory and the open window, counted by what the server then shows.

const { Failure } = require('../core/task')
const { keptItems, tally } = require('../world/items/inventory')
const { move, moveAcross, shift } = require('./clicks')

/** @typedef {Bot['inventory']} Window */

/** @type {(start: number, end: number) => number[]} */
const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)
/** @param {Window} window */
const ownSlots = (window) => range(window.inventoryStart, window.inventoryEnd)
/** @param {Window} window */
const stationSlots = (window) => range(0, window.inventoryStart)

/**
 * @param {Window} window
 * @param {number[]} slots
 */
function contents(window, slots) {
  return tally(slots.flatMap((slot) => window.slots[slot] ?? []))
}

/**
 * @param {Task} task
 * @param {Window} window
 */
function requireOpen({ bot }, window) {
  if (bot.currentWindow !== window) throw new Failure('closed', 'The server closed the window.')
}

/**
 * @param {Task} task
 * @param {Window} window
 * @param {{name: string, count: number}} meant what the clicks should move
 * @param {import('./clicks').Click[]} clicks
 * @returns {Promise<number>} by how many the inventory's count of the item changed
 */
async function countedClicks(task, window, { name, count }, clicks) {
  requireOpen(task, window)
  const carried = () => contents(window, ownSlots(window))[name] ?? 0
  const before = carried()
  task.check()
  task.isPatient = true
  task.unknown = { [name]: count }
  await task.body.windows.clickThrough(task, clicks)
  task.unknown = {}
  return Math.abs(carried() - before)
}

/**
 * Moves one stack, or as much of it as is wanted and fits.
 * @param {Task} task
 * @param {Window} window
 * @param {{name: string, most: number, from: number[], to: number[], isShared?: boolean}} transfer
 *   `isShared` if `to` is a whole chest, which others may be filling too
 * @returns {Promise<number>} how many moved
 */
async function moveStack(task, window, { name, most, from, to, isShared }) {
  const stack = from.map((slot) => window.slots[slot]).find((item) => item?.name === name)
  const kept = stack && stack.slot >= window.inventoryStart ? keptItems(task.bot)[name] : 0
  if (kept) most = Math.min(most, contents(window, ownSlots(window))[name] - kept)
  if (!stack || most <= 0) return 0
  /** @param {number} slot */
  const room = (slot) => {
    const item = window.slots[slot]
    return item ? Number(item.name === name) * (item.stackSize - item.count) : stack.stackSize
  }
  const target = to.find((slot) => window.slots[slot] && room(slot) > 0) ?? to.find((slot) => room(slot) > 0)
  if (target === undefined) return 0
  const count = Math.min(most, stack.count, isShared ? Infinity : room(target))
  return countedClicks(task, window, { name, count }, isShared ? moveAcross(stack, count) : move(stack, count, target))
}

/**
 * Moves stack after stack, as much as there is and fits.
 * @param {Items} items
 * @param {(name: string, most: number) => Promise<number>} moveOne
 * @param {(moved: Items) => void} onMoved told of each stack, since the task may be stopped between them
 */
async function moveAll(items, moveOne, onMoved) {
  for (const [name, count] of Object.entries(items)) {
    for (let most = count; most > 0; ) {
      const part = await moveOne(name, most)
      if (part === 0) break
      onMoved({ [name]: part })
      most -= part
    }
  }
}

/**
 * Empties one of the station's slots into the inventory, as far as there is room.
 * @param {Task} task
 * @param {Window} window
 * @param {number} slot
 * @returns {Promise<Items>}
 */
async function takeSlot(task, window, slot) {
  const stack = window.slots[slot]
  const count = stack ? await countedClicks(task, window, stack, [shift(slot)]) : 0
  return stack && count > 0 ? { [stack.name]: count } : {}
}

module.exports = { contents, moveAll, moveStack, ownSlots, requireOpen, stationSlots, takeSlot }
