const { popOut } = require('../dropped-item')

/**
 * @typedef {object} Container the contents of a chest, a barrel, a brewing stand, a campfire or any kind of furnace
 * @property {number[]} position
 * @property {Held[]} slots
 * @property {string[] | null} keys if it is locked, the items that open it
 * @property {number} burnLeft
 * @property {number} burnTotal
 * @property {number} cooked ticks spent on the item that is cooking
 * @property {number[]} [progress] the same for each slot of a campfire
 * @property {string} [ingredient] that a brew began with
 */

const SIZES = new Map([
  ['chest', 27],
  ['trapped_chest', 27],
  ['barrel', 27],
  ['furnace', 3],
  ['smoker', 3],
  ['blast_furnace', 3],
  ['brewing_stand', 5],
  ['campfire', 4],
  ['soul_campfire', 4],
])

/** @type {(world: World, position: Vec3) => Container | null} */
function containerAt({ terrain, containers }, position) {
  const size = SIZES.get(terrain.blockAt(position).name)
  if (!size) return null
  const place = position.toArray()
  const container = containers.get(String(place)) ?? {
    position: place,
    slots: Array(size).fill(null),
    keys: null,
    burnLeft: 0,
    burnTotal: 0,
    cooked: 0,
  }
  containers.set(String(place), container)
  return container
}

/** @type {(world: World, position: Vec3) => void} */
function spill(world, position) {
  for (const stack of containerAt(world, position)?.slots ?? []) if (stack) popOut(world, position, stack)
}

module.exports = { containerAt, spill }
