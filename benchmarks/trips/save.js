// The blocks of a vanilla save, as the practice world reads them.

const path = require('node:path')
const { MAX_Y, MIN_Y } = require('../../world/minehive_world/game')
const { AIR, blockStateById } = require('../../world/minehive_world/terrain/block-states')
const { stateIndex } = require('../../world/minehive_world/terrain/chunk')
const { vanillaLand } = require('../../world/minehive_world/vanilla/land')
const { Regions } = require('../../world/minehive_world/vanilla/regions')

class Save {
  /** @type {Map<number, import('../../world/minehive_world/terrain/terrain').Ground>} */
  #chunks = new Map()
  #land

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder
    this.#land = vanillaLand({ folder, spawn: null }, null)
  }

  /** The x and z of every column of the finished chunks. */
  columns() {
    const regions = new Regions(path.join(this.folder, 'region'), null)
    return regions
      .list()
      .flatMap(([x, z]) => regions.chunksIn(x, z))
      .filter(([x, z]) => this.isFinished(x * 16, z * 16))
      .flatMap(([x, z]) => Array.from({ length: 256 }, (_, n) => [x * 16 + (n & 15), z * 16 + (n >> 4)]))
  }

  /** @type {(x: number, z: number) => boolean} elsewhere the practice world has a wall */
  isFinished(x, z) {
    return this.block(x, MAX_Y, z).isAir
  }

  /** @type {(chunkX: number, chunkZ: number) => import('../../world/minehive_world/terrain/terrain').Ground} */
  chunk(chunkX, chunkZ) {
    const key = (chunkX << 16) | (chunkZ & 0xffff)
    const chunk = this.#chunks.get(key) ?? this.#land.generate(chunkX, chunkZ)
    this.#chunks.set(key, chunk)
    return chunk
  }

  /** @type {(x: number, y: number, z: number) => ReturnType<typeof blockStateById>} */
  block(x, y, z) {
    return y < MIN_Y || y > MAX_Y ? AIR : blockStateById(this.chunk(x >> 4, z >> 4).states[stateIndex(x, y, z)])
  }
}

module.exports = { Save }
