const { Vec3 } = require('vec3')
const { MAX_Y, MIN_Y } = require('../game')
const { chunkKey, shifted } = require('../geometry')
const { AIR, blockStateById } = require('./block-states')
const { Chunk, stateIndex } = require('./chunk')

/**
 * What a world is made of before anyone changes it.
 * @typedef {object} Land
 * @property {Vec3} spawn
 * @property {(chunkX: number, chunkZ: number) => Uint16Array} generate
 * @property {(x: number, z: number) => string} biomeAt
 */

/** The world's blocks. Chunks are loaded or generated when first asked for. */
class Terrain {
  /** @type {Map<string, Chunk>} */
  #chunks = new Map()
  /** @type {Vec3[]} changed since the clients were last told */
  changes = []

  /**
   * @param {Land} land
   * @param {import('../save-folder').SaveFolder | null} folder
   */
  constructor(land, folder) {
    this.land = land
    this.folder = folder
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  chunk(x, z) {
    const key = chunkKey(x, z)
    let chunk = this.#chunks.get(key)
    if (!chunk) {
      const states = this.folder?.readChunk(key) ?? this.land.generate(x, z)
      chunk = new Chunk(x, z, states, this.land.biomeAt(x * 16 + 8, z * 16 + 8))
      this.#chunks.set(key, chunk)
    }
    return chunk
  }

  /** @param {Vec3} position */
  blockAt(position) {
    const { x, y, z } = position.floored()
    if (y < MIN_Y || y > MAX_Y) return AIR
    return blockStateById(this.chunk(x >> 4, z >> 4).get(stateIndex(x, y, z)))
  }

  /**
   * @param {Vec3} position whole numbers, within the world's height
   * @param {import('./block-states').BlockState} block
   * @returns {boolean} whether anything changed
   */
  setBlock(position, block) {
    const { x, y, z } = position
    const chunk = this.chunk(x >> 4, z >> 4)
    if (chunk.get(stateIndex(x, y, z)) === block.id) return false
    chunk.set(stateIndex(x, y, z), block.id)
    chunk.unsaved = true
    this.changes.push(position)
    return true
  }

  /**
   * The collision boxes of the blocks that a box touches.
   * @param {import('../geometry').Box} box
   */
  obstaclesIn(box) {
    const [lowX, lowY, lowZ, highX, highY, highZ] = box.map(Math.floor)
    const obstacles = []
    // Fences reach up into the block above them.
    for (const position of blocksBetween(new Vec3(lowX, lowY - 1, lowZ), new Vec3(highX, highY, highZ))) {
      for (const shape of this.blockAt(position).shapes) obstacles.push(shifted(shape, position.toArray()))
    }
    return obstacles
  }

  save() {
    if (!this.folder) return
    for (const [key, chunk] of this.#chunks) {
      if (chunk.unsaved) this.folder.writeChunk(key, chunk.states())
      chunk.unsaved = false
    }
  }

  /**
   * Frees the chunks that are out of use and can be had again.
   * @param {Set<string>} inUse
   */
  forgetAllBut(inUse) {
    for (const [key, chunk] of this.#chunks) if (!chunk.unsaved && !inUse.has(key)) this.#chunks.delete(key)
  }
}

/**
 * @param {Vec3} low
 * @param {Vec3} high
 */
function* blocksBetween(low, high) {
  for (let y = low.y; y <= high.y; y++) {
    for (let z = low.z; z <= high.z; z++) for (let x = low.x; x <= high.x; x++) yield new Vec3(x, y, z)
  }
}

exports.Terrain = Terrain
exports.blocksBetween = blocksBetween
