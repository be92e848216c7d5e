const { Failure } = require('../../core/task')
const { left } = require('../../hands/clicks')
const { emptyHand, hold } = require('../../hands/holding')
const { SLOTS, allStacks } = require('../../world/items/inventory')

/** @type {[RegExp, number][]} */
const WORN = [
  [/_helmet$/, SLOTS.head],
  [/_chestplate$|^elytra$/, SLOTS.chest],
  [/_leggings$/, SLOTS.legs],
  [/_boots$/, SLOTS.feet],
  [/^shield$/, SLOTS.offHand],
]

/** @type {(task: Task, item: string) => Promise<void>} */
async function equipItem(task, item) {
  const { bot, body } = task
  const target = WORN.find(([pattern]) => pattern.test(item))?.[1]
  const isEquipped = () => (target ? bot.inventory.slots[target] : bot.heldItem)?.name === item
  await body.windows.confirm(task)
  const stack = allStacks(bot).find(({ name }) => name === item)
  if (!stack) throw new Failure('missing_items', `There is no ${item} in the inventory.`)

  if (!target) await hold(task, item)
  else if (!isEquipped()) await body.windows.click(task, [left(stack.slot), left(target), left(stack.slot)])
  await body.windows.confirm(task)
  if (!isEquipped()) throw new Failure('refused', `The server did not let the ${item} be equipped.`)
}

/** @type {Skill<'equip'>} */
async function equip(task, { item }) {
  await equipItem(task, item)
  return `Equipped the ${item}.`
}

/** @type {Skill<'unequip'>} */
async function unequip(task) {
  await emptyHand(task)
  await task.body.windows.confirm(task)
  if (task.bot.heldItem) throw new Failure('refused', 'The server did not let the hand be emptied.')
  return 'Emptied the hand.'
}

module.exports = { equipItem, skills: { equip, unequip } }
