// The shape of the generated Nether: one great cave over a sea of lava, with pillars.

const { noiseMap } = require('../noise')

const LAVA_TOP = 31

/**
 * @typedef {object} Biome
 * @property {string} name
 * @property {string[]} cover what the floor is made of: the usual, and then that of its patches
 * @property {number} depth of that cover
 * @property {[block: string, share: number][]} growth what stands on the floor
 * @property {'crimson' | 'warped'} [fungus] the kind of its trees
 */

/** @type {Record<string, Biome>} */
const BIOMES = {
  wastes: { name: 'nether_wastes', cover: ['netherrack', 'soul_sand'], depth: 2, growth: [['fire', 0.004]] },
  crimson: {
    name: 'crimson_forest',
    cover: ['crimson_nylium', 'crimson_nylium'],
    depth: 1,
    growth: [
      ['crimson_roots', 0.1],
      ['crimson_fungus', 0.02],
    ],
    fungus: 'crimson',
  },
  warped: {
    name: 'warped_forest',
    cover: ['warped_nylium', 'warped_nylium'],
    depth: 1,
    growth: [
      ['warped_roots', 0.08],
      ['nether_sprouts', 0.05],
      ['warped_fungus', 0.02],
      ['twisting_vines', 0.01],
    ],
    fungus: 'warped',
  },
  valley: { name: 'soul_sand_valley', cover: ['soul_soil', 'soul_sand'], depth: 3, growth: [['soul_fire', 0.004]] },
  deltas: { name: 'basalt_deltas', cover: ['basalt', 'blackstone'], depth: 4, growth: [] },
}

class Caverns {
  /** @param {string} seed */
  constructor(seed) {
    const noise = (/** @type {string} */ name, /** @type {number} */ size) => noiseMap(seed, `nether ${name}`, size)
    this.basins = noise('basins', 150)
    this.slopes = noise('slopes', 45)
    this.bumps = noise('bumps', 14)
    this.vaults = noise('vaults', 60)
    this.pillars = noise('pillars', 50)
    this.warmth = noise('warmth', 170)
    this.damp = noise('damp', 170)
    this.patches = noise('patches', 22)
  }

  /** @type {(x: number, z: number) => number} the y of the floor's top block */
  floor(x, z) {
    return Math.round(43 + 16 * this.basins(x, z) + 5 * this.slopes(x, z) + this.bumps(x, z))
  }

  /** @type {(x: number, z: number) => number} the y of the ceiling's lowest block, which in a pillar meets the floor */
  ceiling(x, z) {
    const height = 24 + 12 * this.vaults(x, z) - 130 * Math.max(0, this.pillars(x, z) - 0.55)
    return Math.max(LAVA_TOP, this.floor(x, z)) + Math.max(1, Math.round(height))
  }

  /** @type {(x: number, z: number) => Biome} */
  biome(x, z) {
    const [warmth, damp] = [this.warmth(x, z), this.damp(x, z)]
    if (Math.max(Math.abs(warmth), Math.abs(damp)) < 0.3) return BIOMES.wastes
    if (Math.abs(warmth) > Math.abs(damp)) return warmth > 0 ? BIOMES.crimson : BIOMES.deltas
    return damp > 0 ? BIOMES.warped : BIOMES.valley
  }
}

exports.Caverns = Caverns
exports.LAVA_TOP = LAVA_TOP
