const { Vec3 } = require('vec3')
const { OVERWORLD } = require('../dimensions')
const { MAX_Y, MIN_Y } = require('../game')
const { CHUNK_SLOTS, chunkKey, chunkSlot, overlap, shifted } = require('../geometry')
const { AIR, blockStateById } = require('./block-states')
const { Chunk, stateIndex } = require('./chunk')

/**
 * What a world is made of before anyone changes it.
 * @typedef {object} Land
 * @property {import('../dimensions').Dimension} [dimension] unless it is the overworld
 * @property {Vec3} spawn
 * @property {(block: string, chunkX: number, chunkZ: number) => boolean} [mayHold] a block that nature does not make
 * @property {(chunkX: number, chunkZ: number) => Ground} generate
 * @property {boolean} hasOwnAnimals so that no herds are added
 *
 * @typedef {object} Ground one chunk of it
 * @property {Uint16Array} states
 * @property {string[]} biomes one for each cube of 4 blocks, in the order of the states
 * @property {() => Contents} [contents]
 *
 * @typedef {object} Contents
 * @property {{position: number[], stacks: Map<number, Held>}[]} containers by slot
 * @property {import('../mobs/mob').MobRecord[]} mobs
 * @property {import('../plugins/spawners').Spawner[]} spawners
 */

const LAMP_REACH = 14

/** The world's blocks. Chunks are loaded or generated when first asked for. */
class Terrain {
  /** @type {Map<string, Chunk>} */
  #chunks = new Map()
  /** @type {Vec3[]} changed since the clients were last told */
  changes = []
  /** @type {(position: Vec3, old: BlockState) => void} */
  onChange = () => {}
  /** @type {(key: string, contents: () => Contents) => void} each time that a chunk with contents is loaded */
  onContents = () => {}
  /** @type {Parameters<Chunk['packet']>[0]} */
  disguisesIn = () => new Map()
  /** @type {(Chunk | null)[]} by their slots, which spares most look-ups a key */
  #recent = Array(CHUNK_SLOTS).fill(null)

  /**
   * @param {Land} land
   * @param {import('../save-folder').SaveFolder | null} folder
   */
  constructor(land, folder) {
    this.land = land
    this.dimension = land.dimension ?? OVERWORLD
    this.folder = folder
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  chunk(x, z) {
    const recent = this.#recent[chunkSlot(x, z)]
    return recent !== null && recent.x === x && recent.z === z ? recent : this.#fetch(x, z)
  }

  /** @type {(x: number, z: number) => Chunk} */
  #fetch(x, z) {
    const key = chunkKey(x, z)
    let chunk = this.#chunks.get(key)
    if (!chunk) {
      const { states, biomes, contents } = this.land.generate(x, z)
      chunk = new Chunk(x, z, this.folder?.readChunk(this.dimension, key) ?? states, biomes, this.dimension)
      this.#chunks.set(key, chunk)
      if (contents) this.onContents(key, contents)
    }
    this.#recent[chunkSlot(x, z)] = chunk
    return chunk
  }

  /** @param {Vec3} block whole numbers */
  isLoaded({ x, z }) {
    const recent = this.#recent[chunkSlot(x >> 4, z >> 4)]
    return (recent?.x === x >> 4 && recent.z === z >> 4) || this.#chunks.has(chunkKey(x >> 4, z >> 4))
  }

  /** @type {(x: number, y: number, z: number) => BlockState} by whole numbers */
  block(x, y, z) {
    if (y < MIN_Y || y > MAX_Y) return AIR
    return blockStateById(this.chunk(x >> 4, z >> 4).get(stateIndex(x, y, z)))
  }

  /** @param {Vec3} position */
  blockAt({ x, y, z }) {
    return this.block(Math.floor(x), Math.floor(y), Math.floor(z))
  }

  /** @param {Vec3} block whole numbers */
  biomeAt({ x, y, z }) {
    const level = Math.max(MIN_Y, Math.min(MAX_Y, y)) - MIN_Y
    return this.chunk(x >> 4, z >> 4).biomes[((level >> 2) << 4) | (z & 12) | ((x & 15) >> 2)]
  }

  /** @type {(x: number, y: number, z: number) => number} the y up to which a block's fluid stands */
  fluidSurface(x, y, z) {
    const { fluid, depth } = this.block(x, y, z)
    return y + (this.block(x, y + 1, z).fluid === fluid ? 1 : depth / 9)
  }

  /** @param {Vec3} point */
  isUnderWater(point) {
    const { x, y, z } = point.floored()
    return this.block(x, y, z).fluid === 'water' && point.y < this.fluidSurface(x, y, z)
  }

  /**
   * Whether nothing above a point dims the sky. Leaves and water do.
   * @param {Vec3} point
   */
  isUnderOpenSky({ x, y, z }) {
    return this.dimension.hasSky && Math.max(y, MIN_Y) >= this.roofAt(Math.floor(x), Math.floor(z)) + 1
  }

  /** @type {(x: number, z: number) => number} the y of the highest block that dims the sky */
  roofAt(x, z) {
    return this.chunk(x >> 4, z >> 4).roofAt(x, z)
  }

  /**
   * The block that would light a place most if nothing stood between them.
   * @param {Vec3} place whole numbers
   */
  brightestLampFor({ x, y, z }) {
    let best = null
    for (let chunkX = (x - LAMP_REACH) >> 4; chunkX <= (x + LAMP_REACH) >> 4; chunkX++) {
      for (let chunkZ = (z - LAMP_REACH) >> 4; chunkZ <= (z + LAMP_REACH) >> 4; chunkZ++) {
        const chunk = this.#chunks.get(chunkKey(chunkX, chunkZ))
        if (!chunk) continue
        for (const [index, glow] of chunk.lamps) {
          const level = Math.abs(chunkX * 16 + (index & 15) - x) + Math.abs(chunkZ * 16 + ((index >> 4) & 15) - z)
          const light = glow - level - Math.abs((index >> 8) + MIN_Y - y)
          if (light > (best?.light ?? 0)) best = { light, position: chunk.positionOf(index) }
        }
      }
    }
    return best
  }

  /**
   * @param {Vec3} position whole numbers
   * @param {BlockState} block
   * @returns {boolean} whether anything changed
   */
  setBlock(position, block) {
    const { x, y, z } = position
    if (y < this.dimension.minY || y > this.dimension.maxY) return false
    const chunk = this.chunk(x >> 4, z >> 4)
    const oldId = chunk.get(stateIndex(x, y, z))
    if (oldId === block.id) return false
    chunk.set(stateIndex(x, y, z), block.id)
    chunk.unsaved = true
    this.changes.push(position)
    this.onChange(position, blockStateById(oldId))
    return true
  }

  /**
   * Tells the clients of a block that they may have been shown as another.
   * @param {Vec3} position
   */
  resend(position) {
    this.chunk(position.x >> 4, position.z >> 4).forgetPacket()
    this.changes.push(position)
  }

  /**
   * The collision boxes of the blocks that a box touches.
   * @param {Box} box
   */
  obstaclesIn(box) {
    const [lowX, lowY, lowZ, highX, highY, highZ] = box.map(Math.floor)
    const obstacles = []
    // Fences reach up into the block above them.
    for (let y = lowY - 1; y <= highY; y++) {
      for (let z = lowZ; z <= highZ; z++) {
        for (let x = lowX; x <= highX; x++) {
          for (const shape of this.block(x, y, z).shapes) obstacles.push(shifted(shape, [x, y, z]))
        }
      }
    }
    return obstacles
  }

  /** @param {Box} box */
  hasRoomFor(box) {
    return !this.obstaclesIn(box).some((obstacle) => overlap(obstacle, box))
  }

  /**
   * Draws lots among the loaded blocks that grow.
   * @param {number} odds for each of them
   */
  drawGrowing(odds) {
    const drawn = []
    // A jungle or a kelp forest has thousands of them, so one roll gives the number to pass over until the next.
    const nextGap = () => (odds >= 1 ? 0 : Math.floor(Math.log(1 - Math.random()) / Math.log(1 - odds)))
    let gap = odds > 0 ? nextGap() : Infinity
    for (const chunk of this.#chunks.values()) {
      if (gap >= chunk.growing.size) {
        gap -= chunk.growing.size
        continue
      }
      for (const index of chunk.growing) {
        if (gap-- > 0) continue
        drawn.push(chunk.positionOf(index))
        gap = nextGap()
      }
    }
    return drawn
  }

  save() {
    if (!this.folder) return
    for (const [key, chunk] of this.#chunks)
      if (chunk.unsaved) this.folder.writeChunk(this.dimension, key, chunk.states())
  }

  /** Only once the whole save has worked, since a saved chunk may be forgotten. */
  markSaved() {
    for (const chunk of this.#chunks.values()) chunk.unsaved = false
  }

  /**
   * Frees the chunks that are out of use and can be had again.
   * @param {Set<string>} inUse
   */
  forgetAllBut(inUse) {
    this.#recent.fill(null)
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
