const { isEnchanted } = require('../../client/mends/enchantments')
const { Failure } = require('../../core/task')
const { move, shift } = require('../../hands/clicks')
const { clickIn, countMade, openBench, ownIn, requireItems, takeOff } = require('./bench')

const [TEMPLATE, INGOT] = ['netherite_upgrade_smithing_template', 'netherite_ingot']
const RESULT = 3

/** @type {(a: Item, b: Item) => number} Nobody asked to give an enchanted piece away, and wear carries over. */
const plainAndSoundFirst = (a, b) =>
  Number(isEnchanted(a)) - Number(isEnchanted(b)) || (a.durabilityUsed ?? 0) - (b.durabilityUsed ?? 0)

/** @type {Skill<'smith'>} */
async function smith(task, { item, count, base, bench }) {
  const left = await countMade(task, { item, count })
  if (count <= 0) return `Made the ${item}.`
  const inputs = [TEMPLATE, base, INGOT]
  requireItems(task, Object.fromEntries(inputs.map((name) => [name, count])))
  await takeOff(task, base)
  const window = await openBench(task, 'smithing_table', bench)
  while (left() > 0) {
    const before = left()
    for (const [slot, name] of inputs.entries()) {
      const [stack] = ownIn(task.bot, window, name).sort(plainAndSoundFirst)
      if (!stack) throw new Failure('missing_items', `There is no ${name} left in the inventory.`)
      await clickIn(task, window, move(stack, 1, slot))
    }
    if (window.slots[RESULT]?.name === item) await clickIn(task, window, [shift(RESULT)])
    if (left() === before) throw task.failure('not_made', `The server made no ${item} from these ingredients.`)
  }
  return `Upgraded ${count} ${base} to netherite.`
}

module.exports = { skills: { smith } }
