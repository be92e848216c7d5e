// What is the swarm's, in every world. The bodies of one process share it, and the broker keeps it.

/**
 * @typedef {{world: string, position: Point}} Ref
 * @typedef {Orders.FurnaceLoad} Load
 * @typedef {{placed?: boolean, laid?: boolean, set_up?: boolean, stored?: Items, load?: Load | null}} Stake
 * @typedef {Ref & Stake & {block: string, facing?: string | null, tick?: number | null}} Belonging
 * @typedef {{changed: Belonging[], gone: Ref[]}} News
 */

/** More than a world is wide. */
const CHUNKS_PER_ROW = 2 ** 22

/** @type {(point: Point) => number} */
const chunkOf = ({ x, z }) => (x >> 4) * CHUNKS_PER_ROW + (z >> 4)
/** @type {(point: Point) => number} */
const cellOf = ({ x, y, z }) => (y << 8) | ((x & 15) << 4) | (z & 15)

class BelongingsRecord {
  /** By world, chunk and cell.
   * @type {Map<string, Map<number, Map<number, Belonging>>>} */
  #worlds = new Map()

  /** @param {News} news */
  update({ changed, gone }) {
    for (const { world, position } of gone) {
      const chunks = this.#worlds.get(world)
      const chunk = chunks?.get(chunkOf(position))
      if (chunk?.delete(cellOf(position)) && chunk.size === 0) chunks?.delete(chunkOf(position))
    }
    for (const each of changed) {
      const chunks = this.#worlds.get(each.world) ?? new Map()
      const chunk = chunks.get(chunkOf(each.position)) ?? new Map()
      this.#worlds.set(each.world, chunks.set(chunkOf(each.position), chunk.set(cellOf(each.position), each)))
    }
  }

  /** @type {(world: string, block: Point) => Belonging | undefined} */
  at(world, block) {
    return this.#worlds.get(world)?.get(chunkOf(block))?.get(cellOf(block))
  }

  /**
   * Those in a block's chunk, and in so many chunks to each side.
   * @type {(world: string, block: Point, chunks?: number) => Belonging[]}
   */
  around(world, block, chunks = 0) {
    const found = []
    for (let dx = -chunks; dx <= chunks; dx++) {
      for (let dz = -chunks; dz <= chunks; dz++) {
        const chunk = this.#worlds.get(world)?.get(chunkOf(block) + dx * CHUNKS_PER_ROW + dz)
        if (chunk) found.push(...chunk.values())
      }
    }
    return found
  }
}

exports.BelongingsRecord = BelongingsRecord
