const { breakBlock } = require('../breaking')
const { MIN_Y } = require('../game')
const { SIDES } = require('../geometry')
const { AIR, blockState, withProperties } = require('../terrain/block-states')

/** @typedef {'water' | 'lava'} Fluid */

/** Ticks between steps, depth lost with each, and how far the fluid looks for a way down. */
const FLOWS = { water: { ticks: 5, loss: 1, sight: 4 }, lava: { ticks: 30, loss: 2, sight: 2 } }
const HOT_LAVA = { ticks: 10, loss: 1, sight: 4 }
const [SOURCE, FALLING] = [0, 8]

/** @type {(terrain: Terrain, fluid: Fluid) => typeof HOT_LAVA} */
const flowOf = ({ dimension }, fluid) => (fluid === 'lava' && dimension.isHot ? HOT_LAVA : FLOWS[fluid])

/** @type {(fluid: Fluid, level: number) => BlockState} */
const atLevel = (fluid, level) => withProperties(blockState(fluid), { level: String(level) })

/** @param {BlockState} block */
const washesAway = ({ shapes, fluid, name }) =>
  shapes.length === 0 && !fluid && !/(_sign|_gate|^sugar_cane)$/.test(name)

/** @type {(block: BlockState, fluid: Fluid) => boolean} */
const lets = (block, fluid) => washesAway(block) || block.name === fluid

/** @type {(terrain: Terrain, position: Vec3, fluid: Fluid) => BlockState[]} */
const sameAround = (terrain, position, fluid) =>
  SIDES.map(({ step }) => terrain.blockAt(position.plus(step))).filter((block) => block.fluid === fluid)

/** @type {(terrain: Terrain, position: Vec3, fluid: Fluid) => BlockState} what its neighbours keep in a place */
function fedState(terrain, position, fluid) {
  const around = sameAround(terrain, position, fluid)
  const below = terrain.blockAt(position.offset(0, -1, 0))
  const isSpring = fluid === 'water' && around.filter(({ isSource }) => isSource).length >= 2
  if (isSpring && (below.fullCube || below.isSource)) return atLevel(fluid, SOURCE)
  if (terrain.blockAt(position.offset(0, 1, 0)).fluid === fluid) return atLevel(fluid, FALLING)
  const depth = Math.max(0, ...around.map((block) => block.depth)) - flowOf(terrain, fluid).loss
  return depth > 0 ? atLevel(fluid, 8 - depth) : AIR
}

/** @type {(terrain: Terrain, start: Vec3, fluid: Fluid) => number} */
function stepsToDrop(terrain, start, fluid) {
  const seen = new Set([String(start)])
  let front = [start]
  for (let steps = 0; steps <= flowOf(terrain, fluid).sight; steps++) {
    if (front.some((place) => lets(terrain.blockAt(place.offset(0, -1, 0)), fluid))) return steps
    front = front
      .flatMap((place) => SIDES.map(({ step }) => place.plus(step)))
      .filter((place) => !seen.has(String(place)) && seen.add(String(place)))
      .filter((place) => lets(terrain.blockAt(place), fluid) && !terrain.blockAt(place).isSource)
  }
  return Infinity
}

/**
 * Puts a fluid in a place. Water lets what stood there drop.
 * @type {(world: World, position: Vec3, block: BlockState) => void}
 */
function flood(world, position, block) {
  const old = world.terrain.blockAt(position)
  if (!old.isAir && !old.fluid) breakBlock(world, position, { drops: block.fluid === 'water' })
  world.terrain.setBlock(position, block)
}

/**
 * One step of flow: down if it can, and else sideways towards the nearest drop.
 * @param {World} world
 * @param {Vec3} position
 */
function flow(world, position) {
  const { terrain } = world
  const { fluid, isSource } = terrain.blockAt(position)
  if (!fluid) return
  if (!isSource) terrain.setBlock(position, fedState(terrain, position, fluid))
  const block = terrain.blockAt(position)
  if (block.fluid !== fluid || position.y === MIN_Y) return

  const under = position.offset(0, -1, 0)
  const below = terrain.blockAt(under)
  if (fluid === 'lava' && below.name === 'water') return void terrain.setBlock(under, blockState('stone'))
  if (washesAway(below)) return flood(world, under, atLevel(fluid, FALLING))
  if ((below.name === fluid && !block.isSource) || block.depth <= flowOf(terrain, fluid).loss) return
  const ways = SIDES.map(({ step }) => position.plus(step))
    .filter((place) => lets(terrain.blockAt(place), fluid) && !terrain.blockAt(place).isSource)
    .map((place) => ({ place, steps: stepsToDrop(terrain, place, fluid) }))
  const fewest = Math.min(...ways.map(({ steps }) => steps))
  for (const { place, steps } of ways) {
    if (steps === fewest && washesAway(terrain.blockAt(place))) flood(world, place, fedState(terrain, place, fluid))
  }
}

/** @type {(block: BlockState, position: Vec3, terrain: Terrain) => BlockState} lava and concrete powder set in water */
function quenched(block, position, terrain) {
  const isPowder = block.name.endsWith('_concrete_powder')
  if (block.name !== 'lava' && !isPowder) return block
  const touching = [position.offset(0, 1, 0), ...SIDES.map(({ step }) => position.plus(step))]
  if (!touching.some((place) => terrain.blockAt(place).fluid === 'water')) return block
  if (isPowder) return blockState(block.name.replace('_powder', ''))
  return blockState(block.isSource ? 'obsidian' : 'cobblestone')
}

module.exports = { flowOf, washesAway, flood, flow, quenched }
