// prismarine-windows knows a smithing table as it was before 1.20, without the template's slot. All others are then off by one.

const SLOTS = 40

/** @param {Bot} bot */
function mendSmithingWindow(bot) {
  // This runs before mineflayer fills the window.
  bot._client.on('window_items', () => {
    const window = /** @type {any} */ (bot.currentWindow)
    if (window?.type !== 'minecraft:smithing' || window.slots.length === SLOTS) return
    window.slots.push(null)
    for (const field of ['inventoryStart', 'inventoryEnd', 'hotbarStart', 'craftingResultSlot']) window[field]++
  })
}

module.exports = { mendSmithingWindow }
