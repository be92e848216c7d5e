// What the work at every bench has in common.

const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { shift } = require('../../hands/clicks')
const { ownSlots, requireOpen } = require('../../hands/moving-items')
const { SLOTS, allStacks, countItems, isEmpty, surplus } = require('../../world/items/inventory')
const { keepingOf } = require('../../world/items/keeping')
const { makeRoom } = require('../store/jettison')
const { openAt } = require('../use/stations')

/** @typedef {import('../../hands/moving-items').Window} Window */

/**
 * Reports what is made from now on, so that the skill goes on with the rest after an interruption.
 * @param {TaskOf<'cut'>} task
 * @param {{item: string, count: number}} job
 * @param {() => object} [rest] what else it has to know then
 * @returns {Promise<() => number>} how many are still to make
 */
async function countMade(task, { item, count }, rest = () => ({})) {
  const { bot, body } = task
  const before = (await body.windows.confirm(task))[item] ?? 0
  // While a window is open, the inventory's own slots are not kept up to date.
  const outside = before - carried(bot.inventory, item)
  const made = () =>
    Math.max(
      0,
      (bot.currentWindow ? outside + carried(bot.currentWindow, item) : (countItems(bot)[item] ?? 0)) - before,
    )
  task.report(
    () => ({ gained: made() > 0 ? { [item]: made() } : {} }),
    () => ({ count: count - made(), ...rest() }),
  )
  return () => count - made()
}

/** @type {(window: Window, name: string) => Item[]} */
const stacksIn = (window, name) =>
  ownSlots(window).flatMap((slot) => (window.slots[slot]?.name === name ? window.slots[slot] : []))

/** @type {(window: Window, name: string) => number} */
const carried = (window, name) => stacksIn(window, name).reduce((total, { count }) => total + count, 0)

/** @type {(bot: Bot, window: Window, name: string) => Item[]} without those that it only keeps for somebody */
function ownIn(bot, window, name) {
  const stacks = stacksIn(window, name)
  const { staying } = keepingOf(bot).locate(stacks)
  return stacks.filter(({ slot, count }) => count > (staying.get(slot) ?? 0))
}

/**
 * A bench's window does not show what is worn, or held in the off hand.
 * @param {Task} task
 * @param {string} name
 */
async function takeOff(task, name) {
  const isOn = (/** @type {number} */ slot) => slot < SLOTS.storage || slot === SLOTS.offHand
  for (const { slot } of allStacks(task.bot).filter((stack) => stack.name === name && isOn(stack.slot))) {
    await makeRoom(task, { [name]: 1 })
    await task.body.windows.click(task, [shift(slot)])
    if (task.bot.inventory.slots[slot]) throw new Failure('inventory_full', `There is no room to take off the ${name}.`)
  }
}

/** @type {(task: Task, items: Items) => void} and keeps them from being thrown away */
function requireItems(task, items) {
  for (const name of Object.keys(items)) task.keep.add(name)
  const missing = surplus(items, countItems(task.bot))
  if (!isEmpty(missing)) throw new Failure('missing_items', `The inventory lacks ${amounts(missing)}.`)
}

/** @type {(task: Task, block: string, position: Point | undefined) => Promise<Window>} */
function openBench(task, block, position) {
  const label = block.replace('_', ' ')
  if (!position) throw new Failure('gone', `The ${label} was never put down.`)
  return openAt(task, { label, wants: ({ name }) => name === block }, position)
}

/** @type {(task: Task, window: Window, clicks: import('../../hands/clicks').Click[]) => Promise<void>} */
function clickIn(task, window, clicks) {
  requireOpen(task, window)
  return task.body.windows.clickThrough(task, clicks)
}

/**
 * A window's numbers, such as an anvil's price, come right after it opens. So this has to begin before that.
 * @template T
 * @param {Bot} bot
 * @param {(properties: number[]) => Promise<T>} work gets them by their index, kept up to date
 */
async function withProperties({ _client: client }, work) {
  /** @type {number[]} */
  const properties = []
  /** @param {{property: number, value: number}} packet */
  const note = ({ property, value }) => {
    properties[property] = value
  }
  client.on('craft_progress_bar', note)
  try {
    return await work(properties)
  } finally {
    client.off('craft_progress_bar', note)
  }
}

module.exports = { withProperties, clickIn, countMade, openBench, ownIn, requireItems, takeOff }
