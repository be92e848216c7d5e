const { chance, roll } = require('../chance')
const { stackOf } = require('../inventory/stacks')
const { blockState, withProperties } = require('../terrain/block-states')
const { lightAt } = require('../terrain/light')
const { blocksBetween } = require('../terrain/terrain')

/** @type {Record<string, {seed: string, fruit: string, ripeAge: number}>} */
const CROPS = {
  wheat: { seed: 'wheat_seeds', fruit: 'wheat', ripeAge: 7 },
  carrots: { seed: 'carrot', fruit: 'carrot', ripeAge: 7 },
  potatoes: { seed: 'potato', fruit: 'potato', ripeAge: 7 },
  beetroots: { seed: 'beetroot_seeds', fruit: 'beetroot', ripeAge: 3 },
}
const GROWING_LIGHT = 9

/** @param {BlockState} block */
const isOnFarmland = ({ name }) => name in CROPS || /(melon|pumpkin)_stem$/.test(name)

/** @param {BlockState} block */
const isRipe = ({ name, properties }) => Number(properties.age) === CROPS[name]?.ripeAge

/** @type {(ripe: BlockState, fortune: number) => Stack[]} */
function harvestOf({ name }, fortune) {
  const seeds = 1 + Array.from({ length: 3 + fortune }).filter(() => chance(4 / 7)).length
  const spoiled = name === 'potatoes' && chance(0.02) ? [stackOf('poisonous_potato', 1)] : []
  return [stackOf(CROPS[name].fruit, 1), stackOf(CROPS[name].seed, seeds), ...spoiled]
}

/** @type {(block: BlockState, stages: number) => BlockState} */
const older = (block, stages) =>
  withProperties(block, { age: String(Math.min(CROPS[block.name].ripeAge, Number(block.properties.age) + stages)) })

/** @type {(block: BlockState) => BlockState | null} a crop after bone meal, unless that is of no use */
function fertilised(block) {
  if (!CROPS[block.name] || isRipe(block)) return null
  return older(block, Math.floor(roll(2, 5) / (block.name === 'beetroots' ? 3 : 1)))
}

/** @type {(terrain: Terrain, position: Vec3, name: string) => number} wet soil around it helps, and crowding halves it */
function growthChance(terrain, position, name) {
  let speed = 1
  for (const soil of blocksBetween(position.offset(-1, -1, -1), position.offset(1, -1, 1))) {
    const { moisture } = terrain.blockAt(soil).properties
    const worth = moisture === undefined ? 0 : moisture === '0' ? 1 : 3
    speed += soil.x === position.x && soil.z === position.z ? worth : worth / 4
  }
  const has = (/** @type {number} */ x, /** @type {number} */ z) =>
    terrain.blockAt(position.offset(x, 0, z)).name === name
  const isCrowded =
    ((has(-1, 0) || has(1, 0)) && (has(0, -1) || has(0, 1))) || has(-1, -1) || has(-1, 1) || has(1, -1) || has(1, 1)
  return (name === 'beetroots' ? 2 / 3 : 1) / (Math.floor(25 / (isCrowded ? speed / 2 : speed)) + 1)
}

/** @type {(world: World, position: Vec3, block: BlockState) => void} */
function soak({ terrain, sky }, position, block) {
  const above = position.offset(0, 1, 0)
  const moisture = Number(block.properties.moisture)
  const nearby = [...blocksBetween(position.offset(-4, 0, -4), position.offset(4, 1, 4))]
  if (
    nearby.some((place) => terrain.blockAt(place).fluid === 'water') ||
    (sky.isRaining && terrain.isUnderOpenSky(above))
  )
    terrain.setBlock(position, withProperties(block, { moisture: '7' }))
  else if (moisture > 0) terrain.setBlock(position, withProperties(block, { moisture: String(moisture - 1) }))
  else if (!isOnFarmland(terrain.blockAt(above))) terrain.setBlock(position, blockState('dirt'))
}

/** @type {(terrain: Terrain, position: Vec3) => boolean} Night does not stop growth: only the way to the sky counts. */
const hasLight = (terrain, position) =>
  terrain.isUnderOpenSky(position) || Math.max(...Object.values(lightAt(terrain, position))) >= GROWING_LIGHT

/** @type {(terrain: Terrain, position: Vec3) => boolean} whether a crop or a stem makes use of this random tick */
const thrives = (terrain, position) =>
  chance(growthChance(terrain, position, terrain.blockAt(position).name)) && hasLight(terrain, position)

/**
 * What a random tick does to a crop or to farmland.
 * @param {World} world
 * @param {Vec3} position
 */
function grow(world, position) {
  const { terrain } = world
  const block = terrain.blockAt(position)
  if (block.name === 'farmland') soak(world, position, block)
  else if (!isRipe(block) && thrives(terrain, position)) terrain.setBlock(position, older(block, 1))
}

module.exports = { CROPS, isRipe, harvestOf, fertilised, grow, hasLight, thrives }
