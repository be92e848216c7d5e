// The swarm's chests and furnaces that have been broken, and what must have fallen out. The bots of a process share this.

const { sum } = require('../items/inventory')

/** Dropped items last five minutes. */
const LASTS_MS = 300_000
/** How far from its block an item may come to rest. */
const SCATTER = 4
const CHEST = /(chest|barrel|shulker_box)$/
const FURNACE = /(furnace|smoker)$/

/**
 * @typedef {import('./record').Belonging} Belonging
 * @typedef {{world: string, cell: Point, at: number, due: Items, isWhole: boolean}} Spill `isWhole` if all in it was ours
 */

/** @type {Spill[]} */
let spills = []

/**
 * What the swarm has stored in a player's chest is the player's, and so is a furnace that it has only used.
 * @param {Belonging} broken
 * @returns {Items} at most, since nobody saw how much of a load was done
 */
function itemsOf({ block, placed, stored, load }) {
  /** @type {Items[]} */
  const parts = placed ? [{ [block]: 1 }, stored ?? {}] : []
  if (load) parts.push({ [load.item]: load.waiting }, { [load.result]: load.count })
  if (load?.fuel) parts.push({ [load.fuel]: load.fuel_count })
  return parts.reduce((all, part) => sum(all, part), {})
}

/** @type {(a: Point, b: Point) => boolean} */
const isSameBlock = (a, b) => a.x === b.x && a.y === b.y && a.z === b.z

/** @param {Belonging} broken as the record last had it */
function noteSpill(broken) {
  const { world, position: cell, block, placed } = broken
  const at = performance.now()
  spills = spills.filter((spill) => at - spill.at < LASTS_MS)
  if (!CHEST.test(block) && !FURNACE.test(block)) return
  // Each bot in sight tells of it.
  if (spills.some((spill) => spill.world === world && isSameBlock(spill.cell, cell) && at - spill.at < 2000)) return
  spills.push({ world, cell, at, due: itemsOf(broken), isWhole: Boolean(placed) && CHEST.test(block) })
}

/**
 * Counts a stack against what is still due from a spill.
 * @param {string} world
 * @param {{place: Vec3, at: number}} appeared where and when the stack was first seen
 * @param {{name: string, count: number}} stack
 * @param {boolean} mayHaveRolled nobody saw what made it fall
 * @returns {Point | undefined} the block that it came out of
 */
function claimSpilled(world, { place, at }, { name, count }, mayHaveRolled) {
  const spill = spills.findLast((each) => {
    const { cell, due, isWhole } = each
    const isDue = count <= (due[name] ?? 0)
    if (each.world !== world || performance.now() - each.at > LASTS_MS || at < each.at - 2000) return false
    if (isSameBlock(place.floored(), cell) && at < each.at + 2000) return isDue || isWhole
    return isDue && mayHaveRolled && Math.hypot(place.x - cell.x, place.y - cell.y, place.z - cell.z) < SCATTER
  })
  if (spill) spill.due[name] = (spill.due[name] ?? 0) - count
  return spill?.cell
}

module.exports = { claimSpilled, noteSpill }
