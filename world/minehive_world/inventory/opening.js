const { toNbt } = require('../protocol/text')
const { craftingTableMenu } = require('./layouts')

/** The blocks that open a window. `type` is the window's id in the game's menu registry. */
const WINDOWS = new Map([['crafting_table', { type: 12, title: 'container.crafting', layout: craftingTableMenu }]])

/** @type {WeakMap<import('../player').Player, number>} */
const lastWindowIds = new WeakMap()

/** @param {import('../player').Player} player */
function forceClose(player) {
  player.send('close_window', { windowId: player.menu.id })
  player.menu.close()
}

/**
 * @param {import('../player').Player} player
 * @param {import('vec3').Vec3} position
 * @returns {boolean} whether the block has a window
 */
function openBlockWindow(player, position) {
  const window = WINDOWS.get(player.world.terrain.blockAt(position).name)
  if (!window) return false
  if (player.menu !== player.inventoryMenu) forceClose(player)
  const windowId = ((lastWindowIds.get(player) ?? 0) % 100) + 1
  lastWindowIds.set(player, windowId)
  player.menu = window.layout(player, windowId, position)
  player.send('open_window', { windowId, inventoryType: window.type, windowTitle: toNbt({ translate: window.title }) })
  player.menu.sendEverything()
  return true
}

module.exports = { openBlockWindow, forceClose }
