const { addLevels, newSeed } = require('../living/experience')
const { tagged } = require('../protocol/tags')
const { data } = require('../game')
const { offersFor } = require('./enchanting-offers')
const { enchantmentId } = require('./enchantments')
const { packSlots } = require('./layouts')
const { Menu } = require('./menu')
const { stackLimit, stackOf, withCount } = require('./stacks')

const [ITEM, LAPIS] = [0, 1]
const AROUND = [-2, -1, 0, 1, 2]
/** Where a bookshelf counts: in a ring two blocks off, at the table's height and one above. */
const SHELF_PLACES = AROUND.flatMap((x) =>
  AROUND.flatMap((z) => (Math.abs(x) === 2 || Math.abs(z) === 2 ? [0, 1].map((y) => [x, y, z]) : [])),
)

/** @type {(world: World, table: Vec3) => number} */
function shelvesAround({ terrain }, table) {
  /** @type {(x: number, y: number, z: number) => string} */
  const nameAt = (x, y, z) => terrain.blockAt(table.offset(x, y, z)).name
  const isClear = (/** @type {string} */ name) => tagged('block', 'replaceable')?.has(data.blocksByName[name].id)
  return SHELF_PLACES.filter(
    ([x, y, z]) => nameAt(x, y, z) === 'bookshelf' && isClear(nameAt(Math.trunc(x / 2), y, Math.trunc(z / 2))),
  ).length
}

/**
 * The item 0, lapis 1, pack 2 to 28, hotbar 29 to 37.
 * @type {(player: Player, id: number, table: Vec3) => Menu}
 */
function enchantingMenu(player, id, table) {
  const { world } = player
  /** @type {Held[]} */
  const held = [null, null]
  let offers = offersFor(null, 0, 0)

  /** @type {(index: number, stack: Held) => void} */
  function put(index, stack) {
    held[index] = stack
    offers = offersFor(held[ITEM], shelvesAround(world, table), player.experience.seed)
  }

  /** @param {number} row */
  function enchant(row) {
    const [[item, lapis], offer, price] = [held, offers[row], row + 1]
    const isFree = player.gameMode === 'creative'
    if (!item || !offer?.clue) return
    if (!isFree && ((lapis?.count ?? 0) < price || player.experience.level < Math.max(price, offer.cost))) return
    const levels = Object.fromEntries(offer.enchantments.map(({ name, level }) => [name, level]))
    addLevels(player, -price)
    player.experience.seed = newSeed()
    if (lapis && !isFree) held[LAPIS] = withCount(lapis, lapis.count - price)
    put(ITEM, stackOf(item.name === 'book' ? 'enchanted_book' : item.name, 1, item.damage, levels))
  }

  const menu = new Menu(player, {
    id,
    isUsable: () => player.canReach(table, 4) && world.terrain.blockAt(table).name === 'enchanting_table',
    shiftTargets(index, { name }) {
      if (index <= LAPIS) return [{ from: 2, to: 38, backwards: true }]
      return [name === 'lapis_lazuli' ? { from: LAPIS, to: LAPIS + 1 } : { from: ITEM, to: ITEM + 1 }]
    },
    properties: () => [
      ...offers.map(({ cost }) => cost),
      (player.experience.seed << 16) >> 16,
      ...offers.map(({ clue }) => (clue ? enchantmentId(clue.name) : -1)),
      ...offers.map(({ clue }) => clue?.level ?? -1),
    ],
    press: enchant,
  })
  /** @type {Slot['room'][]} */
  const rooms = [() => 1, (stack) => (stack.name === 'lapis_lazuli' ? stackLimit(stack) : 0)]
  menu.slots = [
    ...rooms.map((room, index) => ({
      temporary: true,
      room,
      get: () => held[index],
      set: (/** @type {Held} */ stack) => put(index, stack),
    })),
    ...packSlots(player),
  ]
  return menu
}

module.exports = { enchantingMenu }
