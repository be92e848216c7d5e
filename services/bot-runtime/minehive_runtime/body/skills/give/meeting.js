// What giver and catcher agree on. They may run in different processes, so each goes only by what it sees.

const { feetIn } = require('../../world/terrain/sight')

/** Ground with fewer cells to walk on leaves the giver no place to toss from. */
const CATCHING_ROOM = 8
/** Bystanders nearer than this to the catcher could pick up what lands at its feet. */
const BYSTANDER_GAP = 2.4

/**
 * Whether a cell is dry, in no pit and clear of bystanders.
 * @param {Terrain} terrain
 * @param {Point} cell
 * @param {Vec3[]} bystanders
 */
function isGoodForCatching(terrain, cell, bystanders) {
  const feet = feetIn(cell)
  /** @param {Vec3} other */
  const crowds = (other) => {
    const { x, y, z } = other.minus(feet).abs()
    return Math.max(x, z) < BYSTANDER_GAP && y < 3
  }
  return terrain.canStand(cell.x, cell.y, cell.z) && !bystanders.some(crowds) && terrain.hasRoom(cell, CATCHING_ROOM)
}

/**
 * A swimmer bobs, so height counts for less.
 * @param {Vec3} from
 * @param {Vec3} to
 */
function hasStirred(from, to) {
  return to.xzDistanceTo(from) > 0.1 || Math.abs(to.y - from.y) > 0.9
}

module.exports = { hasStirred, isGoodForCatching }
