const { cellKey } = require('../terrain/terrain')

/** So many layers under a floor carry it. */
const FOUNDATION = 3

/** The space that a structure takes up: a ground plan, from under its floor to over its roof. */
class Lot {
  low = { x: Infinity, y: Infinity, z: Infinity }
  high = { x: -Infinity, y: -Infinity, z: -Infinity }
  /** @type {Set<number>} */
  #plan = new Set()

  /** @param {boolean} isDugOut whether its walls are the land itself */
  constructor(isDugOut) {
    this.isDugOut = isDugOut
  }

  /** @type {(x: number, z: number, margin: number) => void} adds a column and those around it */
  widen(x, z, margin) {
    const { low, high } = this
    for (let dx = -margin; dx <= margin; dx++) {
      for (let dz = -margin; dz <= margin; dz++) this.#plan.add(cellKey(x + dx, 0, z + dz))
    }
    low.x = Math.min(low.x, x - margin)
    low.z = Math.min(low.z, z - margin)
    high.x = Math.max(high.x, x + margin)
    high.z = Math.max(high.z, z + margin)
  }

  /** @type {(floor: number, roof: number) => void} adds the heights between them, and room to stand on the roof */
  heighten(floor, roof) {
    this.low.y = Math.min(this.low.y, floor - FOUNDATION)
    this.high.y = Math.max(this.high.y, roof + 1)
  }

  /** @param {Point} cell */
  has({ x, y, z }) {
    const { low, high } = this
    if (y < low.y || y > high.y || x < low.x || x > high.x || z < low.z || z > high.z) return false
    return this.#plan.has(cellKey(x, 0, z))
  }
}

exports.Lot = Lot
