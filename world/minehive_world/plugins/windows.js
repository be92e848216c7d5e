const { toss } = require('../dropped-item')
const { applyClick } = require('../inventory/clicks')
const { OFF_HAND } = require('../inventory/inventory')
const { forceClose } = require('../inventory/opening')
const { fromWire, stackLimit, withCount } = require('../inventory/stacks')
const { MerchantMenu } = require('../trading/merchant-menu')

// These keys arrive as statuses of the digging packet.
const [DROP_STACK, DROP_ONE, SWAP_HANDS] = [3, 4, 6]

/**
 * @param {Player} player
 * @param {any} packet
 */
function click({ menu, gameMode }, packet) {
  if (packet.windowId !== menu.id) return
  if (gameMode === 'spectator') return menu.sendEverything()
  if (!menu.isUsable() || packet.slot >= menu.slots.length) return
  const isStale = packet.stateId !== menu.stateId
  applyClick(menu, packet)
  // The client says what it predicted, and hears only of what it got wrong.
  for (const { location, item } of packet.changedSlots)
    if (menu.slots[location]) menu.believed[location] = fromWire(item)
  menu.believedCarried = fromWire(packet.cursorItem)
  if (isStale) menu.sendEverything()
  else menu.sendChanges()
}

/**
 * @param {Player} player
 * @param {number} key
 */
function pressKey(player, key) {
  if (player.gameMode === 'spectator' || !player.hasLoaded) return
  const { inventory } = player
  const { held } = inventory
  if (key === SWAP_HANDS) {
    inventory.held = inventory.slots[OFF_HAND]
    inventory.slots[OFF_HAND] = held
  } else if (held && (key === DROP_STACK || key === DROP_ONE)) {
    const count = key === DROP_ONE ? 1 : held.count
    inventory.held = withCount(held, held.count - count)
    toss(player, { ...held, count })
    // Vanilla counts on the client to have emptied its own hand, and sends no update.
    player.menu.believed[player.menu.slots.findIndex((slot) => slot.inventoryIndex === inventory.selected)] =
      inventory.held
  }
}

/**
 * @param {Player} player
 * @param {number} index
 * @param {Held} stack
 */
function conjure(player, index, stack) {
  if (player.gameMode !== 'creative' || (stack && stack.count > stackLimit(stack))) return
  const { inventoryMenu } = player
  if (index < 0 && stack) toss(player, stack)
  if (index < 1 || index >= inventoryMenu.slots.length) return
  inventoryMenu.slots[index].set(stack)
  inventoryMenu.believed[index] = stack
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('join', (player) => {
    player.menu.sendEverything()
    player.on('window_click', (packet) => click(player, packet))
    player.on('enchant_item', ({ windowId, enchantment: button }) => {
      const { menu, gameMode } = player
      if (windowId !== menu.id || gameMode === 'spectator' || !menu.isUsable()) return
      menu.press(button)
      menu.sendChanges()
    })
    player.on('name_item', ({ name }) => {
      if (player.menu.isUsable()) player.menu.rename?.(name)
    })
    player.on('close_window', () => player.menu.close())
    player.on('block_dig', ({ status }) => pressKey(player, status))
    player.on('set_creative_slot', ({ slot, item }) => conjure(player, slot, fromWire(item)))
    player.on('select_trade', ({ slot }) => {
      if (player.menu instanceof MerchantMenu && player.menu.isUsable()) player.menu.choose(slot)
    })
    player.on('held_item_slot', ({ slotId }) => {
      if (slotId >= 0 && slotId < 9) player.inventory.selected = slotId
    })
  })
  world.on('leave', (player) => {
    player.menu.close()
    player.inventoryMenu.close()
  })
  world.on('flush', () => {
    for (const player of world.players) {
      if (!player.menu.isUsable()) forceClose(player)
      player.menu.sendChanges()
    }
  })
}
