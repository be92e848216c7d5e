const { toss } = require('../dropped-item')
const { OFF_HAND } = require('./inventory')
const { sameItem, stackLimit, withCount } = require('./stacks')

/**
 * @typedef {import('./menu').Menu} Menu
 * @typedef {(menu: Menu, index: number, button: number) => void} Click
 */

const OUTSIDE = -999
const [LEFT, RIGHT, MIDDLE] = [0, 1, 2]

/**
 * @param {Slot} slot
 * @param {number} wanted
 */
function take(slot, wanted) {
  const stack = slot.get()
  if (!stack || wanted <= 0) return null
  const count = slot.onTake ? stack.count : Math.min(wanted, stack.count)
  slot.set(withCount(stack, stack.count - count))
  slot.onTake?.()
  return withCount(stack, count)
}

/**
 * @param {Slot} slot
 * @param {Stack} stack
 * @returns {Held} what is left of the stack
 */
function put(slot, stack, wanted = stack.count) {
  const present = slot.get()
  if (!slot.room(stack) || (present && !sameItem(present, stack))) return stack
  const count = Math.min(wanted, stack.count, slot.room(stack) - (present?.count ?? 0))
  slot.set(withCount(stack, (present?.count ?? 0) + count))
  return withCount(stack, stack.count - count)
}

/** @type {Click} */
function pickUp(menu, index, button) {
  if (button !== LEFT && button !== RIGHT) return
  const { carried } = menu
  if (index === OUTSIDE && carried) {
    const count = button === LEFT ? carried.count : 1
    toss(menu.player, { ...carried, count })
    menu.carried = withCount(carried, carried.count - count)
  }
  const slot = menu.slots[index]
  if (!slot) return
  const present = slot.get()
  if (!carried) {
    if (present) menu.carried = take(slot, button === LEFT ? present.count : Math.ceil(present.count / 2))
  } else if (!present || (slot.room(carried) && sameItem(present, carried))) {
    menu.carried = put(slot, carried, button === LEFT ? carried.count : 1)
  } else if (carried.count <= slot.room(carried)) {
    menu.carried = present
    slot.set(carried)
  } else if (sameItem(present, carried) && carried.count + present.count <= stackLimit(carried)) {
    take(slot, present.count)
    menu.carried = withCount(carried, carried.count + present.count)
  }
}

/**
 * Tops up the matching stacks in a range, then uses its first empty slot.
 * @param {Menu} menu
 * @param {Stack} stack
 * @param {import('./menu').Range} range
 * @returns {Held} what did not fit
 */
function stow(menu, stack, { from, to, backwards }) {
  const slots = backwards ? menu.slots.slice(from, to).reverse() : menu.slots.slice(from, to)
  const matching = slots.filter((slot) => sameItem(slot.get(), stack) && (slot.get()?.count ?? 0) < slot.room(stack))
  const empty = slots.filter((slot) => !slot.get() && slot.room(stack)).slice(0, 1)
  return [...matching, ...empty].reduce((/** @type {Held} */ left, slot) => left && put(slot, left), stack)
}

/** @type {Click} */
function shiftClick(menu, index, button) {
  if (index === OUTSIDE) return pickUp(menu, index, button)
  const slot = menu.slots[index]
  if (!slot || (button !== LEFT && button !== RIGHT)) return
  const first = slot.get()
  // On a result slot this repeats the craft for as long as the same item appears and finds room.
  for (let stack = first; stack && sameItem(stack, first); stack = slot.get()) {
    /** @type {Held} */
    let left = stack
    for (const range of menu.shiftTargets(index, stack)) if (left === stack) left = stow(menu, stack, range)
    if (left === stack) return
    take(slot, stack.count - (left?.count ?? 0))
    if (slot.onTake && left) toss(menu.player, left)
  }
}

/** @type {Click} */
function swapWithHotbar(menu, index, button) {
  const slot = menu.slots[index]
  if (!slot || !((button >= 0 && button < 9) || button === OFF_HAND) || slot.inventoryIndex === button) return
  const { slots } = menu.player.inventory
  const [incoming, present] = [slots[button], slot.get()]
  if (!incoming) {
    // The result must be in place before the craft hands back any remainder.
    slots[button] = present
    take(slot, Infinity)
  } else if (slot.room(incoming)) {
    const count = Math.min(incoming.count, slot.room(incoming))
    slot.set(withCount(incoming, count))
    slots[button] = withCount(incoming, incoming.count - count) ?? present
    if (count < incoming.count) menu.handBack(present)
  }
}

/** @type {Click} */
function clone(menu, index) {
  const stack = menu.slots[index]?.get()
  if (stack && !menu.carried && menu.player.gameMode === 'creative') menu.carried = withCount(stack, stackLimit(stack))
}

/** @type {Click} */
function throwOut(menu, index, button) {
  const slot = menu.slots[index]
  if (!slot || menu.carried) return
  const first = slot.get()
  do {
    const stack = take(slot, button === 0 ? 1 : Infinity)
    if (stack) toss(menu.player, stack)
  } while (button === 1 && sameItem(slot.get(), first))
}

/** @type {Click} */
function drag(menu, index, button) {
  const [START, ADD, END] = [0, 1, 2]
  const stage = button & 3
  const { carried, drag: current } = menu
  menu.drag = null
  if (!carried) return
  if (stage === START && !current) {
    const kind = (button >> 2) & 3
    if (kind < MIDDLE || (kind === MIDDLE && menu.player.gameMode === 'creative'))
      menu.drag = { kind, slots: new Set() }
  } else if (stage === ADD && current) {
    const slot = menu.slots[index]
    const accepts = slot?.room(carried) && (!slot.get() || sameItem(slot.get(), carried))
    if (accepts && (current.kind === MIDDLE || carried.count > current.slots.size)) current.slots.add(slot)
    menu.drag = current
  } else if (stage === END && current) {
    const slots = [...current.slots]
    if (slots.length === 1) return pickUp(menu, menu.slots.indexOf(slots[0]), current.kind)
    const share = current.kind === LEFT ? Math.floor(carried.count / slots.length) : 1
    for (const slot of slots) {
      if (current.kind === MIDDLE) put(slot, { ...carried, count: stackLimit(carried) })
      else menu.carried &&= put(slot, menu.carried, share)
    }
  }
}

/** @type {Click} */
function gather(menu, index, button) {
  const { carried } = menu
  if (!carried || !menu.slots[index] || menu.slots[index].get()) return
  const sources = menu.slots.filter((slot) => !slot.onTake && sameItem(slot.get(), carried))
  if (button !== LEFT) sources.reverse()
  const isFull = (/** @type {Slot} */ slot) => Number(slot.get()?.count === stackLimit(carried))
  let { count } = carried
  for (const slot of sources.sort((a, b) => isFull(a) - isFull(b))) {
    count += take(slot, stackLimit(carried) - count)?.count ?? 0
  }
  menu.carried = withCount(carried, count)
}

/** In the order of the protocol's click modes. */
const MODES = [pickUp, shiftClick, swapWithHotbar, clone, throwOut, drag, gather]

/**
 * @param {Menu} menu
 * @param {{slot: number, mouseButton: number, mode: number}} click
 */
function applyClick(menu, { slot, mouseButton, mode }) {
  // Any other click in mid-drag only ends the drag.
  if (menu.drag && MODES[mode] !== drag) menu.drag = null
  else if (menu.slots[slot]?.mayTake?.() !== false) MODES[mode]?.(menu, slot, mouseButton)
}

module.exports = { applyClick }
