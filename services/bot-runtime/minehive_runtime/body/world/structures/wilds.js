// The land that is far enough from everything man-made for a bot to help itself there.

const { cellKey } = require('../terrain/terrain')

/** Across, and up or down. A mineshaft far below makes no garden of the land above it. */
const [YARD, YARD_HEIGHT] = [12, 8]
/** One block stands for all in a cube this wide. */
const PATCH_BITS = 1

/** @param {State} state */
const isSign = ({ built, fitting, fence, worked }) => built || fitting !== null || fence || worked

/** Keeps what it has found, so it serves one decision. */
class Wilds {
  /** By section.
   * @type {Map<number, Point[]>} */
  #signs = new Map()
  #terrain
  #rules

  /** @param {Pick<BotBody, 'terrain' | 'rules'>} body */
  constructor({ terrain, rules }) {
    this.#terrain = terrain
    this.#rules = rules
  }

  /** @param {Point} cell */
  include({ x, y, z }) {
    /** @param {Point} sign */
    const isNear = (sign) => Math.abs(sign.y - y) <= YARD_HEIGHT && Math.hypot(sign.x - x, sign.z - z) <= YARD
    for (let lowX = (x - YARD) & ~15; lowX <= x + YARD; lowX += 16) {
      for (let lowZ = (z - YARD) & ~15; lowZ <= z + YARD; lowZ += 16) {
        for (let lowY = (y - YARD_HEIGHT) & ~15; lowY <= y + YARD_HEIGHT; lowY += 16) {
          if (this.#signsIn(lowX, lowY, lowZ).some(isNear)) return false
        }
      }
    }
    return true
  }

  /** @type {(lowX: number, lowY: number, lowZ: number) => Point[]} */
  #signsIn(lowX, lowY, lowZ) {
    const known = this.#signs.get(cellKey(lowX, lowY, lowZ))
    if (known) return known
    const terrain = this.#terrain
    const section = terrain.sectionAt(lowX, lowY, lowZ)
    /** @type {Map<number, Point>} */
    const patches = new Map()
    for (let index = section && terrain.mayHold(section, isSign) ? 4095 : -1; index >= 0; index--) {
      const [x, y, z] = [lowX + (index & 15), lowY + (index >> 8), lowZ + ((index >> 4) & 15)]
      if (!isSign(terrain.at(x, y, z)) || this.#rules.isOurs({ x, y, z })) continue
      patches.set(cellKey(x >> PATCH_BITS, y >> PATCH_BITS, z >> PATCH_BITS), { x, y, z })
    }
    const signs = [...patches.values()]
    this.#signs.set(cellKey(lowX, lowY, lowZ), signs)
    return signs
  }
}

module.exports = { Wilds }
