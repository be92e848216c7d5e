const { Vec3 } = require('vec3')
const { MAX_Y, MIN_Y, VERSION } = require('../game')
const { chunkPacket } = require('../protocol/chunk-packet')
const { entryId } = require('../protocol/registries')
const { blockStateById } = require('./block-states')

const Column = /** @type {any} */ (require('prismarine-chunk'))(VERSION)

/** Room for a chunk's block states, ordered by y, z and then x. */
const emptyStates = () => new Uint16Array(256 * (MAX_Y - MIN_Y + 1))

/** @type {(x: number, y: number, z: number) => number} */
const stateIndex = (x, y, z) => ((y - MIN_Y) << 8) | ((z & 15) << 4) | (x & 15)

/** @type {(biome: string) => string[]} */
const uniformBiomes = (biome) => Array((16 * (MAX_Y - MIN_Y + 1)) / 4).fill(biome)

const cursor = new Vec3(0, 0, 0)

/** @param {number} index */
const placeOf = (index) => cursor.set(index & 15, (index >> 8) + MIN_Y, (index >> 4) & 15)

class Chunk {
  /** No block lies higher. */
  topY = MIN_Y
  /** Whether it holds changes that no file has. */
  unsaved = false
  /** @type {Set<number>} the indexes of the blocks that grow */
  growing = new Set()
  /** @type {Map<number, number>} the light of the blocks that glow, by their index */
  lamps = new Map()
  /** @type {(number | undefined)[]} by column, as far as they have been asked for */
  #roofs = Array(256)
  /** @type {Buffer | null} */
  #packet = null

  /**
   * @param {number} x
   * @param {number} z
   * @param {Uint16Array} states
   * @param {string[]} biomes
   * @param {import('../dimensions').Dimension} dimension whose heights are all that it keeps of them
   */
  constructor(x, z, states, biomes, dimension) {
    this.x = x
    this.z = z
    this.biomes = biomes
    this.dimension = dimension
    this.column = new Column({ minY: dimension.minY, worldHeight: dimension.maxY - dimension.minY + 1 })
    for (let index = 0; index < states.length; index++) if (states[index]) this.set(index, states[index])
    const ids = new Map([...new Set(biomes)].map((name) => [name, entryId('worldgen/biome', name)]))
    // prismarine-chunk would write a section of over eight biomes with 8 bits each, and clients read 7.
    for (const { data } of this.column.biomes) data.maxBitsPerBlock = this.column.maxBitsPerBiome
    for (const [cell, name] of biomes.entries()) {
      this.column.setBiome(cursor.set((cell & 3) * 4, MIN_Y + (cell >> 4) * 4, cell & 12), ids.get(name))
    }
  }

  /** @type {(index: number) => number} */
  get(index) {
    return this.column.getBlockStateId(placeOf(index))
  }

  /** @type {(index: number, stateId: number) => void} */
  set(index, stateId) {
    const place = placeOf(index)
    this.column.setBlockStateId(place, stateId)
    const { grows, glow } = blockStateById(stateId)
    if (grows) this.growing.add(index)
    else if (this.growing.size > 0) this.growing.delete(index)
    if (glow > 0) this.lamps.set(index, glow)
    else if (this.lamps.size > 0) this.lamps.delete(index)
    this.#roofs[index & 255] = undefined
    if (place.y > this.topY) this.topY = place.y
    this.#packet = null
  }

  /** @param {number} index */
  positionOf(index) {
    return placeOf(index).offset(this.x * 16, 0, this.z * 16)
  }

  states() {
    const states = emptyStates()
    for (let index = stateIndex(15, this.topY, 15); index >= 0; index--) states[index] = this.get(index)
    return states
  }

  /** @type {(x: number, z: number) => number} the y of the highest block that dims the sky */
  roofAt(x, z) {
    const column = stateIndex(x, MIN_Y, z)
    let y = this.#roofs[column]
    if (y === undefined) {
      y = this.topY
      while (y >= MIN_Y && !blockStateById(this.get(stateIndex(x, y, z))).dimsSky) y--
      this.#roofs[column] = y
    }
    return y
  }

  /** The y of each column's highest opaque block. */
  roofs() {
    return Array.from({ length: 256 }, (_, i) => {
      let y = this.topY
      while (y >= MIN_Y && !blockStateById(this.get(stateIndex(i, y, i >> 4))).opaque) y--
      return y
    })
  }

  /**
   * @param {(chunk: Chunk) => Map<number, number>} disguisesIn by index, the states to send in place of the true ones
   * @returns {Buffer}
   */
  packet(disguisesIn) {
    if (!this.#packet) {
      const disguises = [...disguisesIn(this)].map(([index, shown]) => ({ index, shown, real: this.get(index) }))
      for (const { index, shown } of disguises) this.set(index, shown)
      const packet = chunkPacket(this)
      for (const { index, real } of disguises) this.set(index, real)
      this.#packet = packet
    }
    return this.#packet
  }

  forgetPacket() {
    this.#packet = null
  }
}

exports.Chunk = Chunk
exports.emptyStates = emptyStates
exports.uniformBiomes = uniformBiomes
exports.stateIndex = stateIndex
