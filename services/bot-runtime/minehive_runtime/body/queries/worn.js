const { SLOTS } = require('../world/items/inventory')

/**
 * The armour that the bot wears, and what is in its off-hand.
 * @param {import('../core/task').Task} task
 */
async function worn(task) {
  const { head, chest, legs, feet, offHand } = SLOTS
  const names = [head, chest, legs, feet, offHand].flatMap((slot) => task.bot.inventory.slots[slot]?.name ?? [])
  task.progress = () => ({ worn: names })
  return `Wears ${names.length} items.`
}

module.exports = { worn }
