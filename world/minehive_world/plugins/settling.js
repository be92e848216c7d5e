// What blocks do when something beside them changes: they join up, flow, fall, burn out or lose their tree.

const { flow, flowOf, quenched } = require('../blocks/fluids')
const { joined } = require('../blocks/joints')
const { isLeaves, measureLeaves } = require('../blocks/leaves')
const { isScaffolding, isUnpropped, propped } = require('../blocks/scaffolding')
const { breakBlock } = require('../breaking')
const { chance, roll } = require('../chance')
const { dropAt } = require('../dropped-item')
const { FallingBlock } = require('../falling-block')
const { MAX_Y, MIN_Y } = require('../game')
const { FACES, grown } = require('../geometry')
const { stackOf } = require('../inventory/stacks')
const { slide } = require('../physics')
const { AIR, blockState, withProperties } = require('../terrain/block-states')

const FALLS = /(^sand|^red_sand|^gravel|_concrete_powder|anvil)$/
const GRAVITY = 0.04
const OLDEST_FIRE = 3
const RETRY_TICKS = 40
const ROTTING_TICKS = 20

/** @param {BlockState} block */
const isRotting = ({ name, properties }) => name === 'composter' && properties.level === '7'

/** @type {(terrain: Terrain, block: BlockState) => number | null} */
function ticksToSettle(terrain, block) {
  const { name, fluid } = block
  if (fluid) return flowOf(terrain, fluid).ticks
  if (isLeaves(block) || isScaffolding(block)) return 1
  if (name === 'fire') return roll(30, 39)
  if (isRotting(block)) return ROTTING_TICKS
  return FALLS.test(name) ? 2 : null
}

/** @type {(world: World, position: Vec3) => void} Fire does not spread, so it lasts as it would with nothing to burn. */
function ageFire({ terrain, sky, gameRules }, position) {
  const [fire, below] = [terrain.blockAt(position), terrain.blockAt(position.offset(0, -1, 0))]
  if (!gameRules.doFireTick || below.name === 'netherrack' || below.name === 'magma_block') return
  const age = Number(fire.properties.age)
  const isRainedOut = sky.isRaining && terrain.isUnderOpenSky(position) && chance(0.2)
  if (age > OLDEST_FIRE || !below.fullCube || isRainedOut) terrain.setBlock(position, AIR)
  else if (chance(1 / 3)) terrain.setBlock(position, withProperties(fire, { age: String(age + 1) }))
}

/** @type {(world: World, position: Vec3) => void} What loses its hold breaks, and what never had one falls. */
function propScaffolding(world, position) {
  const { terrain } = world
  const old = terrain.blockAt(position)
  const block = propped(old, position, terrain)
  if (!isUnpropped(block)) return void terrain.setBlock(position, block)
  breakBlock(world, position, { drops: !isUnpropped(old) })
  if (isUnpropped(old)) new FallingBlock(world, blockState(block.name, { distance: '0' }), position.offset(0.5, 0, 0.5))
}

/** @type {(world: World, position: Vec3) => void} */
function settle(world, position) {
  const { terrain } = world
  const block = terrain.blockAt(position)
  if (isLeaves(block)) measureLeaves(terrain, position)
  else if (isScaffolding(block)) propScaffolding(world, position)
  if (block.fluid) flow(world, position)
  else if (block.name === 'fire') ageFire(world, position)
  else if (isRotting(block)) terrain.setBlock(position, withProperties(block, { level: '8' }))
  else if (FALLS.test(block.name) && terrain.blockAt(position.offset(0, -1, 0)).isReplaceable) {
    terrain.setBlock(position, AIR)
    new FallingBlock(world, block, position.offset(0.5, 0, 0.5))
  }
}

/** @type {(world: World, falling: FallingBlock) => void} */
function fall(world, falling) {
  const { terrain } = world
  const velocity = falling.velocity.offset(0, -GRAVITY, 0)
  falling.velocity = slide(falling, velocity, terrain.obstaclesIn(grown(falling.box, 0, -velocity.y))).scaled(0.98)
  const position = falling.position.offset(0, 0.001, 0).floored()
  if (position.y < MIN_Y || position.y > MAX_Y) return world.remove(falling)
  if (!falling.onGround) return
  world.remove(falling)
  if (terrain.blockAt(position).isReplaceable) terrain.setBlock(position, falling.block)
  else dropAt(world, falling.position, stackOf(falling.block.name, 1))
}

/** @type {Plugin} */
module.exports = (world) => {
  const { terrain } = world
  /** @type {Map<number, Vec3[]>} by the tick at which they are due */
  const agenda = new Map()
  const waiting = new Set()

  /** @type {(position: Vec3, ticks: number | null) => void} */
  function schedule(position, ticks) {
    if (ticks === null || waiting.has(String(position))) return
    waiting.add(String(position))
    if (!agenda.get(world.age + ticks)?.push(position)) agenda.set(world.age + ticks, [position])
  }

  world.on('block', (changed) => {
    for (const position of [changed, ...FACES.map(({ step }) => changed.plus(step))]) {
      const block = terrain.blockAt(position)
      if (block.isAir) continue
      terrain.setBlock(position, quenched(joined(block, position, terrain), position, terrain))
      schedule(position, ticksToSettle(terrain, block))
    }
  })

  world.on('tick', () => {
    for (const position of agenda.get(world.age) ?? []) {
      waiting.delete(String(position))
      if (!world.isTicking(position)) {
        schedule(position, RETRY_TICKS)
        continue
      }
      settle(world, position)
      if (terrain.blockAt(position).name === 'fire')
        schedule(position, ticksToSettle(terrain, terrain.blockAt(position)))
    }
    agenda.delete(world.age)
    for (const falling of world.fallingBlocks) if (world.isTicking(falling.position)) fall(world, falling)
  })
}
