const { feetIn } = require('../world/terrain/sight')

// Seconds per block. They are set above the cheapest moves, which keeps searches narrow at a small loss.
const ACROSS = 0.28
const VERTICAL = 0.35
const BURIED = 1.2

/**
 * @typedef {object} Goal
 * @property {(cell: Point) => boolean} isEnd
 * @property {(cell: Point) => number} heuristic seconds
 * @property {Point} [point] where it lies, if that is known
 * @property {number} [range] about how far from the point its cells lie
 */

/**
 * Any cell that passes the test, looked for in the direction of a point.
 * @param {Point} point
 * @param {number} range about how far from the point such cells lie
 * @param {(cell: Point) => boolean} isEnd
 * @param {number} cover solid blocks above the point
 * @returns {Goal}
 */
function towards(point, range, isEnd, cover = 0) {
  return {
    point,
    range,
    isEnd,
    heuristic({ x, y, z }) {
      const across = Math.hypot(x + 0.5 - point.x, z + 0.5 - point.z)
      const buried = Math.min(cover, Math.max(0, y - point.y - 1))
      const vertical = Math.max(0, Math.abs(y - point.y) - range)
      return Math.max(0, across - range) * ACROSS + vertical * VERTICAL + buried * BURIED
    },
  }
}

/**
 * The point's own cell, or one whose middle is safely within the distance.
 * @param {Vec3} point
 * @param {number} distance
 */
function within(point, distance) {
  const own = point.floored()
  return towards(point, distance, (cell) => isSameCell(cell, own) || feetIn(cell).distanceTo(point) <= distance - 0.25)
}

/**
 * The nearest cell that passes the test.
 * @param {(cell: Point) => boolean} isEnd
 * @param {(cell: Point) => number} blocksLeft about how far there is to walk from a cell, if that is known
 * @returns {Goal}
 */
function nearest(isEnd, blocksLeft = () => 0) {
  return { isEnd, heuristic: (cell) => Math.max(0, blocksLeft(cell)) * ACROSS }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function isSameCell(a, b) {
  return a.x === b.x && a.y === b.y && a.z === b.z
}

module.exports = { isSameCell, nearest, towards, within }
