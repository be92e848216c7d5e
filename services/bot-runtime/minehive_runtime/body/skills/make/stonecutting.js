const { Failure } = require('../../core/task')
const { shift } = require('../../hands/clicks')
const { moveAll, moveStack, ownSlots, requireOpen } = require('../../hands/moving-items')
const { roomFor } = require('../../world/items/inventory')
const { makeRoom } = require('../store/jettison')
const { clickIn, countMade, openBench, requireItems } = require('./bench')

const [INPUT, RESULT] = [0, 1]
const MOST_BUTTONS = 64

/**
 * The buttons' order differs by version and data pack, so they are pressed until the item shows.
 * @param {TaskOf<'cut'>} task
 * @param {import('./bench').Window} window
 * @param {string} item
 * @param {number} first the one to begin with
 */
async function choose(task, window, item, first) {
  for (let button = first; button < MOST_BUTTONS; button++) {
    const shown = window.slots[RESULT]?.name
    requireOpen(task, window)
    task.bot._client.write('enchant_item', { windowId: window.id, enchantment: button })
    await task.body.windows.confirm(task)
    if (window.slots[RESULT]?.name === item) return button
    // A button that is not there changes nothing.
    if (window.slots[RESULT]?.name === shown) break
  }
  throw task.failure('not_made', `The stonecutter makes no ${item} from ${window.slots[INPUT]?.name}.`)
}

/** @type {Skill<'cut'>} */
async function cut(task, { item, count, block, each, bench }) {
  const left = await countMade(task, { item, count })
  if (count <= 0) return `Cut the ${item}.`
  const blocks = Math.ceil(count / each)
  const { stackSize } = task.bot.registry.itemsByName[block]
  requireItems(task, { [block]: blocks })
  await makeRoom(task, { [item]: count }, Math.floor(blocks / stackSize))
  const window = await openBench(task, 'stonecutter', bench)
  for (let button = 0; left() > 0; ) {
    const before = left()
    const slots = { from: ownSlots(window), to: [INPUT] }
    const batch = { [block]: Math.min(stackSize, Math.ceil(before / each)) }
    await moveAll(
      batch,
      (name, most) => moveStack(task, window, { name, most, ...slots }),
      () => {},
    )
    const loaded = window.slots[INPUT]?.count
    if (!loaded) throw new Failure('missing_items', `There is no ${block} left in the inventory.`)
    button = await choose(task, window, item, button)
    // What does not fit would be thrown on the ground.
    if (roomFor(task.bot, item) < loaded * each)
      throw new Failure('inventory_full', `There is no room for the ${item}.`)
    await clickIn(task, window, [shift(RESULT)])
    if (left() === before) throw task.failure('not_made', `The server gave no ${item}.`)
  }
  return `Cut ${count} ${item} from ${block}.`
}

module.exports = { skills: { cut } }
