// How deep blocks are buried. Most sections below ground are solid throughout, and are passed in one step.

const { SIDES } = require('./terrain')

/** @typedef {import('./terrain').Section} Section */

/** Keeps its verdicts, so it should not outlive a search. */
class Cover {
  /** @type {Map<Section, boolean>} */
  #solid = new Map()
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
  }

  /**
   * @param {State} state
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @returns {number} solid blocks to dig through; Infinity under a liquid, or where more of the same lies on top
   */
  of(state, x, y, z) {
    const terrain = this.#terrain
    if (!this.#isSolid(x, y, z) || isOnEdge(x) || isOnEdge(z)) {
      for (const [dx, dz] of SIDES) {
        const beside = terrain.at(x + dx, y, z + dz)
        if (beside.open || beside.foliage) return 0
      }
    }
    for (let cover = 0; ; cover++) {
      const above = terrain.at(x, y + cover + 1, z)
      if (above.open || above.foliage) return cover
      // A teleport may have taken the land away in the middle of a search.
      if (!above.template || above.leaks || (cover === 0 && above === state)) return Infinity
      if (this.#isSolid(x, y + cover + 1, z)) cover = ((y + cover + 1) | 15) - y - 1
    }
  }

  /**
   * The least cover in a section, but for blocks at its edge that face a cave in the next.
   * @type {(x: number, y: number, z: number) => number}
   */
  leastIn(x, y, z) {
    let sections = 0
    while (this.#isSolid(x, y + 16 * sections, z)) sections++
    return Math.max(0, sections - 1) * 16
  }

  /** @type {(x: number, y: number, z: number) => boolean} whether a block's section has neither room nor liquid */
  #isSolid(x, y, z) {
    const section = this.#terrain.sectionAt(x, y, z)
    if (section?.solidBlockCount !== 4096) return false
    let isSolid = this.#solid.get(section)
    if (isSolid === undefined) {
      // The count leaves out only air, which may linger in a palette.
      isSolid = !this.#terrain.mayHold(section, ({ air, open, leaks, foliage }) => !air && (open || leaks || foliage))
      this.#solid.set(section, isSolid)
    }
    return isSolid
  }
}

/** @param {number} coordinate */
function isOnEdge(coordinate) {
  return ((coordinate + 1) & 15) < 2
}

exports.Cover = Cover
