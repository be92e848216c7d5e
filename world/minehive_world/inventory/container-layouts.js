const { isIngredient } = require('../blocks/brewing')
const { containerAt } = require('../blocks/containers')
const { COOKING_TICKS, cookedForm } = require('../blocks/furnaces')
const { packSlots, slotOf } = require('./layouts')
const { Menu } = require('./menu')
const { sameItem, stackLimit } = require('./stacks')
const { Vec3 } = require('vec3')

/** @type {(player: Player, container: Container) => boolean} */
function isAtHand(player, container) {
  const position = new Vec3(container.position[0], container.position[1], container.position[2])
  return player.canReach(position, 4) && containerAt(player.world, position) === container
}

/**
 * A chest or barrel: 27 slots for each container, then the pack and the hotbar.
 * @param {Player} player
 * @param {number} id
 * @param {Container[]} containers
 */
function storageMenu(player, id, containers) {
  const stored = containers.flatMap((container) => container.slots.map((_, index) => slotOf(container, index)))
  const size = stored.length
  const menu = new Menu(player, {
    id,
    isUsable: () => containers.every((container) => isAtHand(player, container)),
    shiftTargets: (index) => [index < size ? { from: size, to: size + 36, backwards: true } : { from: 0, to: size }],
  })
  menu.slots = [...stored, ...packSlots(player)]
  return menu
}

/**
 * Any kind of furnace: input 0, fuel 1, output 2, pack 3 to 29, hotbar 30 to 38.
 * @param {Player} player
 * @param {number} id
 * @param {Container} furnace
 * @param {string} cooker the block's name
 */
function furnaceMenu(player, id, furnace, cooker) {
  const { rules } = player.world
  const menu = new Menu(player, {
    id,
    isUsable: () => isAtHand(player, furnace),
    properties: () => [furnace.burnLeft, furnace.burnTotal, furnace.cooked, COOKING_TICKS[cooker]],
    shiftTargets(index, stack) {
      if (index < 3) return [{ from: 3, to: 39, backwards: index === 2 }]
      if (cookedForm(cooker, stack, rules)) return [{ from: 0, to: 1 }]
      if (rules.fuels[stack.name]) return [{ from: 1, to: 2 }]
      return [index < 30 ? { from: 30, to: 39 } : { from: 3, to: 30 }]
    },
  })
  menu.slots = [
    {
      ...slotOf(furnace, 0),
      set(stack) {
        if (!sameItem(stack, furnace.slots[0])) furnace.cooked = 0
        furnace.slots[0] = stack
      },
    },
    slotOf(furnace, 1, (stack) => (rules.fuels[stack.name] ? stackLimit(stack) : Number(stack.name === 'bucket'))),
    slotOf(furnace, 2, () => 0),
    ...packSlots(player),
  ]
  return menu
}

/**
 * A brewing stand: bottles 0 to 2, ingredient 3, fuel 4, pack 5 to 31, hotbar 32 to 40.
 * @type {(player: Player, id: number, stand: Container) => Menu}
 */
function brewingMenu(player, id, stand) {
  const { rules } = player.world
  const isBottle = (/** @type {Stack} */ { name }) => /potion$|^glass_bottle$/.test(name)
  const menu = new Menu(player, {
    id,
    isUsable: () => isAtHand(player, stand),
    properties: () => [stand.cooked, stand.burnLeft],
    shiftTargets(index, stack) {
      if (index < 5) return [{ from: 5, to: 41, backwards: true }]
      const ingredient = { from: 3, to: 4 }
      if (stack.name === 'blaze_powder') return [{ from: 4, to: 5 }, ingredient]
      if (isIngredient(stack.name, rules)) return [ingredient]
      if (isBottle(stack)) return [{ from: 0, to: 3 }]
      return [index < 32 ? { from: 32, to: 41 } : { from: 5, to: 32 }]
    },
  })
  menu.slots = [
    ...[0, 1, 2].map((slot) => slotOf(stand, slot, (stack) => Number(isBottle(stack)))),
    slotOf(stand, 3, (stack) => (isIngredient(stack.name, rules) ? stackLimit(stack) : 0)),
    slotOf(stand, 4, (stack) => (stack.name === 'blaze_powder' ? stackLimit(stack) : 0)),
    ...packSlots(player),
  ]
  return menu
}

module.exports = { brewingMenu, storageMenu, furnaceMenu }
