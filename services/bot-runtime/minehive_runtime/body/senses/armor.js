const { SLOTS, ownStacks } = require('../world/items/inventory')
const { findArmorDestinationIndex, isNewArmorBetter } = require('mineflayer-armor-manager/dist/lib/invUtil')

const PIECES = 4

/**
 * By armor-manager's ranking.
 * @param {Bot} bot
 * @returns {string[]} the carried pieces that beat the worn ones
 */
function betterArmor(bot) {
  const better = ownStacks(bot).filter((item) => {
    const index = findArmorDestinationIndex(item)
    if (index < 0 || index >= PIECES) return false
    const worn = bot.inventory.slots[SLOTS.head + index]
    return !worn || (findArmorDestinationIndex(worn) === index && isNewArmorBetter(worn, item))
  })
  return better.map(({ name }) => name)
}

module.exports = { betterArmor }
