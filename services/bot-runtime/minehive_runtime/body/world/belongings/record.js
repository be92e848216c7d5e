// What is the swarm's, in every world. The bodies of one process share it, and the broker keeps it.

/**
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {{world: string, position: Point}} Place
 *
 * @typedef {object} Load a FurnaceLoad of minehive_proto.hive.belongings
 * @property {string} item
 * @property {string} result
 * @property {number} count
 * @property {number} waiting
 * @property {string | null} fuel
 * @property {number} fuel_count
 * @property {number} fuel_ticks
 * @property {string | null} goal
 *
 * @typedef {{placed?: boolean, stored?: import('../items/inventory').Items, load?: Load | null}} Stake
 * @typedef {Place & Stake & {block: string, laid?: boolean, facing?: string | null, tick?: number | null}} Belonging
 * @typedef {{changed: Belonging[], gone: Place[]}} News
 */

/** @type {(place: Place) => string} */
const chunkOf = ({ world, position: { x, z } }) => `${x >> 4},${z >> 4},${world}`
/** @type {(place: Place) => number} */
const cellOf = ({ position: { x, y, z } }) => (y << 8) | ((x & 15) << 4) | (z & 15)

class BelongingsRecord {
  /** @type {Map<string, Map<number, Belonging>>} */
  #chunks = new Map()

  get isEmpty() {
    return this.#chunks.size === 0
  }

  /** @param {News} news */
  update({ changed, gone }) {
    for (const place of gone) {
      const chunk = this.#chunks.get(chunkOf(place))
      if (chunk?.delete(cellOf(place)) && chunk.size === 0) this.#chunks.delete(chunkOf(place))
    }
    for (const each of changed) {
      this.#chunks.set(chunkOf(each), (this.#chunks.get(chunkOf(each)) ?? new Map()).set(cellOf(each), each))
    }
  }

  /** @param {Place} place */
  at(place) {
    return this.#chunks.get(chunkOf(place))?.get(cellOf(place))
  }

  /**
   * @param {Place} place
   * @returns {Belonging[]} those in its chunk, and in so many chunks to each side
   */
  around({ world, position: { x, y, z } }, chunks = 0) {
    const found = []
    for (let dx = -chunks; dx <= chunks; dx++) {
      for (let dz = -chunks; dz <= chunks; dz++) {
        const position = { x: x + 16 * dx, y, z: z + 16 * dz }
        found.push(...(this.#chunks.get(chunkOf({ world, position }))?.values() ?? []))
      }
    }
    return found
  }
}

exports.BelongingsRecord = BelongingsRecord
