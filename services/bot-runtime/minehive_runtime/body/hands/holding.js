const { Failure } = require('../core/task')
const { SLOTS, allStacks } = require('../world/items/inventory')
const { swapWithHotbar } = require('./clicks')

/** @param {Bot} bot */
const hotbarOf = (bot) => bot.inventory.slots.slice(SLOTS.hotbar, SLOTS.offHand)

/**
 * Takes an item into the main hand.
 * @param {Task} task
 * @param {string} name
 */
async function hold(task, name) {
  const { bot } = task
  const usable = allStacks(bot).filter((item) => item.name === name)
  const stack = [bot.heldItem, ...hotbarOf(bot), ...usable].find((item) => item && usable.includes(item))
  if (!stack) throw new Failure('missing_items', `There is no ${name} in the inventory.`)
  await holdStack(task, stack)
}

/**
 * Takes one particular stack into the main hand, as of two pickaxes the one without Silk Touch.
 * @param {Task} task
 * @param {Stack} stack
 */
async function holdStack(task, { slot, name }) {
  const { bot } = task
  let index = slot - SLOTS.hotbar
  if (slot < SLOTS.hotbar || slot >= SLOTS.offHand) {
    const free = hotbarOf(bot).findIndex((item) => !item)
    index = free < 0 ? (bot.quickBarSlot ?? 0) : free
    await task.body.windows.click(task, [swapWithHotbar(slot, index)])
    if (hotbarOf(bot)[index]?.name !== name) throw new Failure('refused', `The server did not let the ${name} be held.`)
  }
  bot.setQuickBarSlot(index)
}

/** @param {Task} task */
async function emptyHand(task) {
  const { bot } = task
  const index = hotbarOf(bot).findIndex((item) => !item)
  if (index >= 0) return bot.setQuickBarSlot(index)
  const free = bot.inventory.firstEmptyInventorySlot(false)
  if (free === null) throw new Failure('inventory_full', 'There is no room to put away what the hand holds.')
  await task.body.windows.click(task, [swapWithHotbar(free, bot.quickBarSlot ?? 0)])
}

/**
 * Puts away a tool that would only wear out.
 * @param {Bot} bot
 */
function spareTool(bot) {
  /** @param {{name: string} | null} item */
  const wears = (item) => Boolean(item && bot.registry.itemsByName[item.name]?.maxDurability)
  const index = hotbarOf(bot).findIndex((item) => !wears(item))
  if (wears(bot.heldItem) && index >= 0) bot.setQuickBarSlot(index)
}

module.exports = { emptyHand, hold, holdStack, spareTool }
