// Temporary support for a block that touches no other.

const { SIDE_NAMES, beside, holdOf } = require('../../hands/set-block')
const { spoilsGround } = require('../../world/structures/man-made')
const { keyOf } = require('../../world/terrain/terrain')

/**
 * The shortest chain of free cells from something solid to a side of a cell that may have a prop.
 * @param {Terrain} terrain
 * @param {Args.Cell} cell
 * @param {number} longest
 * @param {(cell: Point) => boolean} mayUse
 * @returns {Point[] | null} starting at the solid end
 */
function propsFor(terrain, { position, prop_on }, longest, mayUse) {
  /** @type {Map<number, Point[]>} */
  const chains = new Map([[keyOf(position), []]])
  for (const chain of chains.values()) {
    if (chain.length > 0 && holdOf(terrain, chain[0])) return chain
    if (chain.length === longest) continue
    for (const side of chain.length > 0 ? SIDE_NAMES : prop_on) {
      const next = beside(chain[0] ?? position, side)
      if (!chains.has(keyOf(next)) && terrain.atPoint(next).air && !spoilsGround(terrain, next) && mayUse(next))
        chains.set(keyOf(next), [next, ...chain])
    }
  }
  return null
}

module.exports = { propsFor }
