const { Vec3 } = require('vec3')
const { NETHER } = require('../../dimensions')
const { blockState, blockStateById } = require('../block-states')
const { emptyStates, stateIndex, uniformBiomes } = require('../chunk')
const { NETHER_VEINS, addOres } = require('../ores')
const { randomFor, wholeBetween } = require('../random')
const { Caverns, LAVA_TOP } = require('./caverns')
const { BRICKS, fortressAround, fortressColumn, spawnersOf } = require('./fortress')
const { GROWTH_RADIUS, glowstoneCluster, hugeFungus } = require('./growths')

const ROOF = 127
/** Each square of this size holds at most one fungus or cluster of glowstone. */
const PLOT = 7
const SHARE_OF_PLOTS = { fungus: 0.6, glowstone: 0.07 }
const [BEDROCK, NETHERRACK, LAVA] = ['bedrock', 'netherrack', 'lava'].map((name) => blockState(name).id)

/** @type {(states: Uint16Array, caverns: Caverns, column: {x: number, z: number, random: Random}) => void} */
function addRock(states, caverns, { x, z, random }) {
  const [floor, ceiling] = [caverns.floor(x, z), caverns.ceiling(x, z)]
  const { cover, depth, growth } = caverns.biome(x, z)
  const isDry = floor > LAVA_TOP && ceiling > floor + 2
  const ground = blockState(cover[caverns.patches(x, z) > 0.5 ? 1 : 0])
  let y = 0
  for (const [top, id] of [
    [wholeBetween(random, 0, 4), BEDROCK],
    [floor - depth, NETHERRACK],
    [floor, isDry ? ground.id : NETHERRACK],
    [LAVA_TOP, LAVA],
    [ceiling - 1, 0],
    [ROOF - wholeBetween(random, 1, 5), NETHERRACK],
    [ROOF, BEDROCK],
  ]) {
    for (; y <= top; y++) states[stateIndex(x, y, z)] = id
  }
  const grown = growth.find(([name, share]) => random() < share && (name !== 'fire' || ground.id === NETHERRACK))
  if (isDry && grown) states[stateIndex(x, floor + 1, z)] = blockState(grown[0]).id
}

/** @type {(states: Uint16Array, middle: Vec3, x: number, z: number) => void} */
function addFortress(states, middle, x, z) {
  const column = fortressColumn(x - middle.x, z - middle.z)
  if (!column) return
  for (const [up, id] of [BRICKS, ...column.blocks].entries()) states[stateIndex(x, middle.y - 1 + up, z)] = id
  for (let y = middle.y - 2; column.hasPier && !blockStateById(states[stateIndex(x, y, z)]).fullCube; y--)
    states[stateIndex(x, y, z)] = BRICKS
}

/**
 * @param {string} seed
 * @returns {import('../terrain').Land}
 */
function netherLand(seed) {
  const caverns = new Caverns(seed)

  /** @type {(plotX: number, plotZ: number) => {start: Vec3, parts: import('./growths').Part[]} | null} */
  function growthIn(plotX, plotZ) {
    const random = randomFor(seed, 'nether growth', plotX, plotZ)
    const [x, z] = [plotX, plotZ].map((plot) => plot * PLOT + wholeBetween(random, 0, PLOT - 3))
    const [floor, ceiling, { fungus }] = [caverns.floor(x, z), caverns.ceiling(x, z), caverns.biome(x, z)]
    if (ceiling < Math.max(floor, LAVA_TOP) + 11) return null
    if (random() < SHARE_OF_PLOTS.glowstone)
      return { start: new Vec3(x, ceiling - 1, z), parts: glowstoneCluster(random) }
    if (!fungus || floor <= LAVA_TOP || random() > SHARE_OF_PLOTS.fungus) return null
    return { start: new Vec3(x, floor + 1, z), parts: hugeFungus(fungus, random) }
  }

  /** @type {(states: Uint16Array, chunkX: number, chunkZ: number) => void} */
  function addGrowths(states, chunkX, chunkZ) {
    const firstPlot = (/** @type {number} */ chunk) => Math.floor((chunk * 16 - GROWTH_RADIUS) / PLOT)
    for (let plotX = firstPlot(chunkX); plotX * PLOT < chunkX * 16 + 16 + GROWTH_RADIUS; plotX++) {
      for (let plotZ = firstPlot(chunkZ); plotZ * PLOT < chunkZ * 16 + 16 + GROWTH_RADIUS; plotZ++) {
        const growth = growthIn(plotX, plotZ)
        if (!growth) continue
        for (const { dx, dy, dz, id } of growth.parts) {
          const { x, y, z } = growth.start.offset(dx, dy, dz)
          const isHere = x >> 4 === chunkX && z >> 4 === chunkZ
          if (isHere && !blockStateById(states[stateIndex(x, y, z)]).fullCube) states[stateIndex(x, y, z)] = id
        }
      }
    }
  }

  return {
    dimension: NETHER,
    spawn: new Vec3(0, 64, 0),
    hasOwnAnimals: true,
    generate(chunkX, chunkZ) {
      const states = emptyStates()
      const random = randomFor(seed, 'nether chunk', chunkX, chunkZ)
      const columns = Array.from({ length: 256 }, (_, i) => ({ x: chunkX * 16 + (i & 15), z: chunkZ * 16 + (i >> 4) }))
      for (const column of columns) addRock(states, caverns, { ...column, random })
      addOres(states, random, NETHER_VEINS)
      addGrowths(states, chunkX, chunkZ)
      const fortress = fortressAround(seed, caverns, chunkX * 16, chunkZ * 16)
      for (const { x, z } of columns) addFortress(states, fortress, x, z)
      const spawners = spawnersOf(fortress)
        .filter(({ x, z }) => x >> 4 === chunkX && z >> 4 === chunkZ)
        .map((position) => ({ position: position.toArray(), type: 'blaze' }))
      const biomes = uniformBiomes(caverns.biome(chunkX * 16 + 8, chunkZ * 16 + 8).name)
      return { states, biomes, contents: () => ({ containers: [], mobs: [], spawners }) }
    },
  }
}

module.exports = { netherLand }
