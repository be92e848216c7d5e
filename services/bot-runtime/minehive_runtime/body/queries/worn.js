const { SLOTS } = require('../world/items/inventory')

/** @type {Query<'worn'>} */
async function worn(task) {
  const { head, chest, legs, feet, offHand } = SLOTS
  const names = [head, chest, legs, feet, offHand].flatMap((slot) => task.bot.inventory.slots[slot]?.name ?? [])
  return { worn: names }
}

module.exports = { queries: { worn } }
