// Whether a block would wall somebody in.

const { SIDES, cellKey, keyOf } = require('../../world/terrain/terrain')

/** @typedef {(x: number, y: number, z: number) => boolean} IsFree */

/**
 * @param {Site} site
 * @param {Point} start
 * @param {IsFree} isFree
 * @param {boolean} builds whether the player would pile up blocks to get out
 */
function canLeave(site, start, isFree, builds) {
  const found = new Set([keyOf(start)])
  const open = [start]
  /** @type {(x: number, y: number, z: number) => void} */
  const enter = (x, y, z) => {
    if (!isFree(x, y, z) || !isFree(x, y + 1, z)) return
    while (!builds && y >= site.low.y && isFree(x, y - 1, z)) y--
    if (found.has(cellKey(x, y, z))) return
    found.add(cellKey(x, y, z))
    open.push({ x, y, z })
  }
  for (let here = open.pop(); here; here = open.pop()) {
    const { x, y, z } = here
    if (site.distanceTo(here) > 0 || y > site.high.y || y < site.low.y - 1) return true
    for (const [dx, dz] of SIDES) {
      enter(x + dx, y, z + dz)
      if (isFree(x, y + 2, z) && !isFree(x + dx, y, z + dz)) enter(x + dx, y + 1, z + dz)
    }
    if (builds) for (const dy of [-1, 1]) enter(x, y + dy, z)
  }
  return false
}

/**
 * Whether a block in `cell` would take the last way out from a player: on foot, or failing that, by climbing.
 * @param {Terrain} terrain
 * @param {Site} site
 * @param {Point} cell
 * @param {Point} feet
 */
function wallsIn(terrain, site, cell, feet) {
  if (site.distanceTo(feet) > 0) return false
  /** @type {IsFree} */
  const isFree = (x, y, z) => {
    const { open, door, water, name } = terrain.at(x, y, z)
    return open || door || water || name === 'ladder'
  }
  /** @type {IsFree} */
  const staysFree = (x, y, z) => (x !== cell.x || y !== cell.y || z !== cell.z) && isFree(x, y, z)
  if (canLeave(site, feet, staysFree, false)) return false
  if (canLeave(site, feet, isFree, false)) return true
  return !canLeave(site, feet, staysFree, true) && canLeave(site, feet, isFree, true)
}

module.exports = { wallsIn }
