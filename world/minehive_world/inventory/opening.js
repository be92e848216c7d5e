const { isCampfire } = require('../blocks/campfires')
const { containerAt } = require('../blocks/containers')
const { COOKING_TICKS } = require('../blocks/furnaces')
const { isChest, otherPart } = require('../blocks/joints')
const { toNbt, translated } = require('../protocol/text')
const { anvilMenu, smithingMenu, stonecutterMenu } = require('./benches')
const { brewingMenu, furnaceMenu, storageMenu } = require('./container-layouts')
const { enchantingMenu } = require('./enchanting-table')
const { craftingTableMenu } = require('./layouts')

/** @type {Record<string, number>} each window's id in the game's menu registry, by the end of its title's key */
const WINDOW_TYPES = {
  chest: 2,
  barrel: 2,
  chestDouble: 5,
  repair: 8,
  blast_furnace: 10,
  brewing: 11,
  crafting: 12,
  enchant: 13,
  furnace: 14,
  merchant: 19,
  upgrade: 21,
  smoker: 22,
  stonecutter: 24,
}
/** The blocks that keep nothing, each with its window's kind and layout.
 * @type {Record<string, [string, typeof craftingTableMenu] | undefined>} */
const WORKPLACES = {
  anvil: ['repair', anvilMenu],
  chipped_anvil: ['repair', anvilMenu],
  damaged_anvil: ['repair', anvilMenu],
  crafting_table: ['crafting', craftingTableMenu],
  enchanting_table: ['enchant', enchantingMenu],
  smithing_table: ['upgrade', smithingMenu],
  stonecutter: ['stonecutter', stonecutterMenu],
}

/** @type {WeakMap<Player, number>} */
const lastWindowIds = new WeakMap()

/** @param {Player} player */
function forceClose(player) {
  player.send('close_window', { windowId: player.menu.id })
  player.menu.close()
}

/** @type {(player: Player, kind: string, layout: (id: number) => import('./menu').Menu, title?: Text) => void} */
function open(player, kind, layout, title = { translate: `container.${kind}` }) {
  if (player.menu !== player.inventoryMenu) forceClose(player)
  const windowId = ((lastWindowIds.get(player) ?? 0) % 100) + 1
  lastWindowIds.set(player, windowId)
  player.menu = layout(windowId)
  const windowTitle = toNbt(title)
  player.send('open_window', { windowId, inventoryType: WINDOW_TYPES[kind], windowTitle })
  player.menu.sendEverything()
}

/** @type {(player: Player, position: Vec3) => void} */
function openContainer(player, position) {
  const { world } = player
  const block = world.terrain.blockAt(position)
  const places = [position, otherPart(block, position) ?? []].flat()
  if (block.properties.type === 'left') places.reverse()
  const lids = places.map((place) => world.terrain.blockAt(place.offset(0, 1, 0)))
  if (isChest(block) && lids.some(({ opaque, fullCube }) => opaque && fullCube)) return

  const containers = places.flatMap((place) => containerAt(world, place) ?? [])
  const kind = !isChest(block) ? block.name.replace('_stand', '') : containers.length > 1 ? 'chestDouble' : 'chest'
  if (containers.some(({ keys }) => keys && !keys.includes(player.inventory.held?.name ?? 'air'))) {
    const content = toNbt(translated('container.isLocked', translated(`container.${kind}`)))
    return player.send('system_chat', { content, isActionBar: true })
  }
  if (kind === 'brewing') return open(player, kind, (id) => brewingMenu(player, id, containers[0]))
  const cooks = kind in COOKING_TICKS
  open(player, kind, (id) =>
    cooks ? furnaceMenu(player, id, containers[0], kind) : storageMenu(player, id, containers),
  )
}

/** @type {(player: Player, position: Vec3) => boolean} whether the block has a window, even one that stays shut */
function openBlockWindow(player, position) {
  const block = player.world.terrain.blockAt(position)
  const workplace = WORKPLACES[block.name]
  if (!isCampfire(block) && containerAt(player.world, position)) openContainer(player, position)
  else if (workplace) open(player, workplace[0], (id) => workplace[1](player, id, position))
  else return false
  return true
}

module.exports = { open, openBlockWindow, forceClose }
