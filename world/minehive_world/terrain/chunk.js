const { Vec3 } = require('vec3')
const { MAX_Y, MIN_Y } = require('../game')
const { chunkPacket } = require('../protocol/chunk-packet')
const { blockStateById } = require('./block-states')

const SECTION_BLOCKS = 4096

/** Room for a chunk's block states, ordered by y, z and then x. */
const emptyStates = () => new Uint16Array(256 * (MAX_Y - MIN_Y + 1))

/** @type {(x: number, y: number, z: number) => number} */
const stateIndex = (x, y, z) => ((y - MIN_Y) << 8) | ((z & 15) << 4) | (x & 15)

/** @type {(biome: string) => string[]} */
const uniformBiomes = (biome) => Array((16 * (MAX_Y - MIN_Y + 1)) / 4).fill(biome)

/** @param {number} index */
const heightOf = (index) => (index >> 8) + MIN_Y

class Chunk {
  /** @type {(Uint16Array | null)[]} the states of each 16 layers, unless they have only ever been air */
  sections = Array((MAX_Y - MIN_Y + 1) / 16).fill(null)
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
    for (let section = (dimension.minY - MIN_Y) >> 4; section <= (dimension.maxY - MIN_Y) >> 4; section++) {
      this.#adopt(section, states.subarray(section * SECTION_BLOCKS, (section + 1) * SECTION_BLOCKS))
    }
  }

  /** @type {(section: number, states: Uint16Array) => void} */
  #adopt(section, states) {
    let last = SECTION_BLOCKS - 1
    while (last >= 0 && states[last] === 0) last--
    if (last < 0) return
    const first = section * SECTION_BLOCKS
    for (let i = 0; i <= last; i++) {
      const { grows, glow } = blockStateById(states[i])
      if (grows) this.growing.add(first + i)
      if (glow > 0) this.lamps.set(first + i, glow)
    }
    this.sections[section] = states.slice()
    this.topY = heightOf(first + last)
  }

  /** @type {(index: number) => number} */
  get(index) {
    const section = this.sections[index >> 12]
    return section ? section[index & 4095] : 0
  }

  /** @type {(index: number, stateId: number) => void} */
  set(index, stateId) {
    const section = this.sections[index >> 12] ?? new Uint16Array(SECTION_BLOCKS)
    this.sections[index >> 12] = section
    section[index & 4095] = stateId
    const { grows, glow } = blockStateById(stateId)
    if (grows) this.growing.add(index)
    else if (this.growing.size > 0) this.growing.delete(index)
    if (glow > 0) this.lamps.set(index, glow)
    else if (this.lamps.size > 0) this.lamps.delete(index)
    this.#roofs[index & 255] = undefined
    this.topY = Math.max(this.topY, heightOf(index))
    this.#packet = null
  }

  /** @param {number} index */
  positionOf(index) {
    return new Vec3(this.x * 16 + (index & 15), heightOf(index), this.z * 16 + ((index >> 4) & 15))
  }

  states() {
    const states = emptyStates()
    for (const [number, section] of this.sections.entries()) if (section) states.set(section, number * SECTION_BLOCKS)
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
