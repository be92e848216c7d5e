const { Vec3 } = require('vec3')
const { MIN_Y } = require('../game')
const { blockState } = require('./block-states')
const { emptyStates, stateIndex, uniformBiomes } = require('./chunk')
const { noiseMap } = require('./noise')
const { addOres } = require('./ores')
const { randomFor, wholeBetween } = require('./random')
const { CROWN_RADIUS, growTree } = require('./trees')

const WATER_TOP = 62
const TREE_LINE = 96
/** Each square of this size holds at most one tree. */
const TREE_PLOT = 6
const SPAWN_FOREST_RADIUS = 40

const [BEDROCK, DEEPSLATE, STONE, DIRT, GRASS, SAND, GRAVEL, WATER, SHORT_GRASS, DANDELION, POPPY] =
  'bedrock deepslate stone dirt grass_block sand gravel water short_grass dandelion poppy'
    .split(' ')
    .map((name) => blockState(name).id)

/** @type {{name: string, below: number, trees: import('./trees').TreeKind[]}[]} from cold to hot */
const BIOMES = [
  { name: 'taiga', below: -0.45, trees: ['spruce', 'spruce', 'spruce', 'oak'] },
  { name: 'forest', below: 0.4, trees: ['oak', 'oak', 'birch'] },
  { name: 'savanna', below: 0.65, trees: ['acacia', 'acacia', 'oak'] },
  { name: 'sparse_jungle', below: Infinity, trees: ['jungle', 'jungle', 'oak'] },
]

/** The seed's noise maps: what lies at each x and z. */
class Landscape {
  /** @param {string} seed */
  constructor(seed) {
    const noise = (/** @type {string} */ name, /** @type {number} */ size) => noiseMap(seed, name, size)
    this.lowlands = noise('lowlands', 320)
    this.ruggedness = noise('ruggedness', 260)
    this.hills = noise('hills', 90)
    this.bumps = noise('bumps', 26)
    this.warmth = noise('warmth', 300)
    this.woods = noise('woods', 120)
    this.shingle = noise('shingle', 40)
  }

  /** @type {(x: number, z: number) => number} the y of the top block of ground */
  height(x, z) {
    const hillHeight = 4 + 22 * Math.max(0, this.ruggedness(x, z)) ** 2
    return Math.round(67 + 10 * this.lowlands(x, z) + hillHeight * (this.hills(x, z) + 0.2) + 1.3 * this.bumps(x, z))
  }

  /** @type {(x: number, z: number) => (typeof BIOMES)[number]} */
  biome(x, z) {
    return BIOMES.find(({ below }) => this.warmth(x, z) < below) ?? BIOMES[0]
  }
}

/** @param {number} height */
const isGrassy = (height) => height > WATER_TOP + 1 && height < TREE_LINE

/**
 * The place nearest the origin with grass all around it.
 * @param {Landscape} landscape
 */
function findSpawn(landscape) {
  const around = [-18, -12, -6, 0, 6, 12, 18]
  for (let ring = 0; ; ring += 16) {
    for (let x = 0 - ring; x <= ring; x += 16) {
      for (let z = 0 - ring; z <= ring; z += Math.abs(x) === ring ? 16 : 2 * ring) {
        if (around.every((dx) => around.every((dz) => isGrassy(landscape.height(x + dx, z + dz))))) {
          return new Vec3(x, landscape.height(x, z) + 1, z)
        }
      }
    }
  }
}

/**
 * @param {Uint16Array} states
 * @param {Landscape} landscape
 * @param {{x: number, z: number, random: Random}} column
 */
function addGround(states, landscape, { x, z, random }) {
  const height = landscape.height(x, z)
  const bedrockTop = MIN_Y + wholeBetween(random, 0, 4)
  const deepslateTop = wholeBetween(random, 0, 7)
  const stoneTop = height >= TREE_LINE ? height : height - (landscape.shingle(x, z) > 0 ? 4 : 3)
  const cover = isGrassy(height) ? DIRT : landscape.shingle(x, z) > 0.4 ? GRAVEL : SAND
  let y = MIN_Y
  for (const [top, id] of [
    [bedrockTop, BEDROCK],
    [deepslateTop, DEEPSLATE],
    [stoneTop, STONE],
    [height, cover],
    [WATER_TOP, WATER],
  ]) {
    for (; y <= top; y++) states[stateIndex(x, y, z)] = id
  }
  if (!isGrassy(height)) return
  states[stateIndex(x, height, z)] = GRASS
  const growth = random()
  if (growth < 0.06)
    states[stateIndex(x, height + 1, z)] = growth > 0.006 ? SHORT_GRASS : growth > 0.003 ? POPPY : DANDELION
}

/**
 * @param {string} seed
 * @returns {import('./terrain').Land}
 */
function hillyLand(seed) {
  const landscape = new Landscape(seed)
  const spawn = findSpawn(landscape)

  /** @type {(plotX: number, plotZ: number) => {foot: Vec3, parts: ReturnType<typeof growTree>} | null} */
  function treeIn(plotX, plotZ) {
    const random = randomFor(seed, 'tree', plotX, plotZ)
    const x = plotX * TREE_PLOT + wholeBetween(random, 0, TREE_PLOT - 3)
    const z = plotZ * TREE_PLOT + wholeBetween(random, 0, TREE_PLOT - 3)
    const least = Math.hypot(x - spawn.x, z - spawn.z) < SPAWN_FOREST_RADIUS ? 0.45 : 0.03
    const height = landscape.height(x, z)
    if (!isGrassy(height) || random() > Math.max(least, 0.3 + 0.5 * landscape.woods(x, z))) return null
    const { trees } = landscape.biome(x, z)
    return {
      foot: new Vec3(x, height + 1, z),
      parts: growTree(trees[wholeBetween(random, 0, trees.length - 1)], random),
    }
  }

  /** @type {(states: Uint16Array, chunkX: number, chunkZ: number) => void} */
  function addTrees(states, chunkX, chunkZ) {
    const firstPlot = (/** @type {number} */ chunk) => Math.floor((chunk * 16 - CROWN_RADIUS) / TREE_PLOT)
    for (let plotX = firstPlot(chunkX); plotX * TREE_PLOT < chunkX * 16 + 16 + CROWN_RADIUS; plotX++) {
      for (let plotZ = firstPlot(chunkZ); plotZ * TREE_PLOT < chunkZ * 16 + 16 + CROWN_RADIUS; plotZ++) {
        const tree = treeIn(plotX, plotZ)
        if (!tree) continue
        for (const { dx, dy, dz, id, isLog } of tree.parts) {
          const { x, y, z } = tree.foot.offset(dx, dy, dz)
          if (x >> 4 !== chunkX || z >> 4 !== chunkZ) continue
          if (isLog || !states[stateIndex(x, y, z)]) states[stateIndex(x, y, z)] = id
          if (isLog && dy === 0) states[stateIndex(x, y - 1, z)] = DIRT
        }
      }
    }
  }

  return {
    spawn,
    hasOwnAnimals: false,
    generate(chunkX, chunkZ) {
      const states = emptyStates()
      const random = randomFor(seed, 'chunk', chunkX, chunkZ)
      for (let i = 0; i < 256; i++) {
        addGround(states, landscape, { x: chunkX * 16 + (i & 15), z: chunkZ * 16 + (i >> 4), random })
      }
      addOres(states, random)
      addTrees(states, chunkX, chunkZ)
      return { states, biomes: uniformBiomes(landscape.biome(chunkX * 16 + 8, chunkZ * 16 + 8).name) }
    },
  }
}

module.exports = { hillyLand }
