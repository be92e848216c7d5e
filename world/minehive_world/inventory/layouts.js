const { FIRST_ARMOUR, OFF_HAND } = require('./inventory')
const { Menu } = require('./menu')
const { stackLimit, stackOf, withCount } = require('./stacks')

/** What each armour slot takes, from head to feet. */
const ARMOUR = [/(_helmet|(?<!piston)_head|_skull|^carved_pumpkin)$/, /(_chestplate|^elytra)$/, /_leggings$/, /_boots$/]

/** @type {(holder: {slots: Held[]}, index: number, room?: Slot['room']) => Slot} */
const slotOf = (holder, index, room = stackLimit) => ({
  room,
  get: () => holder.slots[index],
  set: (stack) => {
    holder.slots[index] = stack
  },
})

/** @type {(player: Player, index: number, room?: Slot['room']) => Slot} */
const inventorySlot = ({ inventory }, index, room) => ({ ...slotOf(inventory, index, room), inventoryIndex: index })

/**
 * The 27 slots of the pack, then the hotbar.
 * @param {Player} player
 */
const packSlots = (player) => Array.from({ length: 36 }, (_, i) => inventorySlot(player, (i + 9) % 36))

/**
 * A result slot, which must be the window's first, and then its grid.
 * @param {Menu} menu
 * @param {number} width
 * @returns {Slot[]}
 */
function craftingSlots(menu, width) {
  const { recipes, rules } = menu.player.world
  /** @type {Held[]} */
  const grid = Array(width * width).fill(null)
  /** @type {Held} */
  let result = null

  /** @type {(cell: number, stack: Held) => void} */
  function setCell(cell, stack) {
    grid[cell] = stack
    result = recipes.resultOf(grid)
    // Vanilla reports the result after every change to the grid, even when it is the same. Clients wait for that.
    menu.sendSlot(0)
  }

  function useUpIngredients() {
    for (const [cell, stack] of grid.entries()) {
      if (!stack) continue
      const remainder = rules.remainders[stack.name] ? stackOf(rules.remainders[stack.name], 1) : null
      setCell(cell, withCount(stack, stack.count - 1) ?? remainder)
      if (stack.count > 1) menu.handBack(remainder)
    }
  }

  return [
    {
      room: () => 0,
      get: () => result,
      set: (stack) => {
        result = stack
      },
      onTake: useUpIngredients,
    },
    ...grid.map((_, cell) => ({
      temporary: true,
      room: stackLimit,
      get: () => grid[cell],
      set: (/** @type {Held} */ stack) => setCell(cell, stack),
    })),
  ]
}

/**
 * Window 0: result 0, grid 1 to 4, armour 5 to 8, pack 9 to 35, hotbar 36 to 44, off hand 45.
 * @param {Player} player
 */
function inventoryMenu(player) {
  /** @type {Menu} */
  const menu = new Menu(player, {
    id: 0,
    isUsable: () => true,
    shiftTargets(index, { name }) {
      if (index < 9) return [{ from: 9, to: 45, backwards: index === 0 }]
      const armour = ARMOUR.findIndex((pattern) => pattern.test(name))
      const worn = armour >= 0 ? 5 + armour : name === 'shield' ? 45 : null
      if (worn !== null && !menu.slots[worn].get()) return [{ from: worn, to: worn + 1 }]
      return [index < 36 ? { from: 36, to: 45 } : { from: 9, to: index < 45 ? 36 : 45 }]
    },
  })
  menu.slots = [
    ...craftingSlots(menu, 2),
    ...ARMOUR.map((pattern, i) =>
      inventorySlot(player, FIRST_ARMOUR + 3 - i, ({ name }) => Number(pattern.test(name))),
    ),
    ...packSlots(player),
    inventorySlot(player, OFF_HAND),
  ]
  return menu
}

/**
 * A crafting table: result 0, grid 1 to 9, pack 10 to 36, hotbar 37 to 45.
 * @param {Player} player
 * @param {number} id
 * @param {Vec3} table
 */
function craftingTableMenu(player, id, table) {
  const menu = new Menu(player, {
    id,
    isUsable: () => player.canReach(table, 4) && player.world.terrain.blockAt(table).name === 'crafting_table',
    shiftTargets(index) {
      if (index < 10) return [{ from: 10, to: 46, backwards: index === 0 }]
      return [{ from: 1, to: 10 }, index < 37 ? { from: 37, to: 46 } : { from: 10, to: 37 }]
    },
  })
  menu.slots = [...craftingSlots(menu, 3), ...packSlots(player)]
  return menu
}

module.exports = { slotOf, packSlots, inventoryMenu, craftingTableMenu }
