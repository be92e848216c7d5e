// Window clicks as data.

/** @typedef {{slot: number, mouseButton: number, mode: number}} Click */

const OUTSIDE = -999

/** @type {(slot: number) => Click} */
const left = (slot) => ({ slot, mouseButton: 0, mode: 0 })
/** @type {(slot: number) => Click} */
const right = (slot) => ({ slot, mouseButton: 1, mode: 0 })
/** @type {(slot: number) => Click} */
const shift = (slot) => ({ slot, mouseButton: 0, mode: 1 })
/** @type {(slot: number, hotbarIndex: number) => Click} */
const swapWithHotbar = (slot, hotbarIndex) => ({ slot, mouseButton: hotbarIndex, mode: 2 })
/** The drop key outside the window, which changes nothing. Vanilla's client sends it for a click beside the window. */
const IDLE = { slot: OUTSIDE, mouseButton: 0, mode: 4 }

/**
 * Lifts exactly `count` of a stack onto the cursor: the whole or the larger half, less what is put back one by one.
 * @param {Stack} stack
 * @param {number} count
 */
function lift({ slot, count: size }, count) {
  const half = Math.ceil(size / 2)
  const [first, lifted] = count <= half ? [right(slot), half] : [left(slot), size]
  return [first, ...Array(lifted - count).fill(right(slot))]
}

/**
 * @param {Stack} stack
 * @param {number} count
 * @param {number} target a slot that is empty or holds the same item
 * @returns {Click[]}
 */
function move(stack, count, target) {
  const atOnce = [...lift(stack, count), left(target)]
  if (atOnce.length <= count + 2) return atOnce
  return [left(stack.slot), ...Array(count).fill(right(target)), left(stack.slot)]
}

/**
 * Leaves the choice of slot to the server. A click on a slot that somebody has just filled would swap the two stacks.
 * @param {Stack} stack
 * @param {number} count
 * @returns {Click[]}
 */
function moveAcross(stack, count) {
  const { slot } = stack
  return count === stack.count ? [shift(slot)] : [...lift(stack, stack.count - count), shift(slot), left(slot)]
}

/**
 * Draws `count` of an item from the stacks, which are reduced by it.
 * @param {Stack[]} stacks
 * @param {string} name
 * @param {number} count
 * @param {(stack: Stack, count: number) => Click[]} clicksFor
 */
function draw(stacks, name, count, clicksFor) {
  const clicks = []
  let missing = count
  for (const stack of stacks) {
    const part = stack.name === name ? Math.min(stack.count, missing) : 0
    if (part === 0) continue
    clicks.push(...clicksFor(stack, part))
    stack.count -= part
    missing -= part
  }
  return clicks
}

/** @param {Stack[]} stacks */
const copy = (stacks) => stacks.map(({ slot, name, count }) => ({ slot, name, count }))

/**
 * Lays `runs` of each ingredient into an empty crafting grid.
 * @param {Stack[]} stacks
 * @param {{slot: number, name: string}[]} cells
 * @param {number} runs
 * @returns {Click[]}
 */
function fillGrid(stacks, cells, runs) {
  const stock = copy(stacks)
  return cells.flatMap(({ slot, name }) => draw(stock, name, runs, (stack, count) => move(stack, count, slot)))
}

/**
 * Throws the items where the bot looks, in as few stacks as they lie in.
 * @param {Stack[]} stacks
 * @param {Items} items
 * @returns {Click[]}
 */
function toss(stacks, items) {
  const stock = copy(stacks)
  return Object.entries(items).flatMap(([name, count]) =>
    draw(stock, name, count, (stack, part) => [...lift(stack, part), left(OUTSIDE)]),
  )
}

module.exports = { IDLE, fillGrid, left, move, moveAcross, shift, swapWithHotbar, toss }
