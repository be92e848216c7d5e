// How the plants grow that are neither crops nor trees.

const { chance, pick, roll } = require('../chance')
const { SIDES } = require('../geometry')
const { stackOf } = require('../inventory/stacks')
const { blockState, withProperties } = require('../terrain/block-states')
const { hasLight, thrives } = require('./crops')

const TALLEST = { cane: 3, bamboo: 16 }
const RIPE_STEM = 7
const FRUIT_SOIL = /^(farmland|grass_block|(coarse_|rooted_)?dirt|podzol|mycelium|(pale_)?moss_block|mud)$/
/** @type {Record<string, string | undefined>} by item, where the block has another name */
const PLANTED_AS = {
  melon_seeds: 'melon_stem',
  pumpkin_seeds: 'pumpkin_stem',
  sweet_berries: 'sweet_berry_bush',
  cocoa_beans: 'cocoa',
}

/** @typedef {(terrain: Terrain, position: Vec3, block: BlockState) => void} Growth */

/** @param {BlockState} block */
const ageOf = ({ properties }) => Number(properties.age)

/** @type {Growth} */
const ripen = (terrain, position, block) =>
  void terrain.setBlock(position, withProperties(block, { age: String(ageOf(block) + 1) }))

/** @type {(terrain: Terrain, top: Vec3, most: number) => number} */
function heightOf(terrain, top, most) {
  let height = 1
  while (height < most && terrain.blockAt(top.offset(0, -height, 0)).name === terrain.blockAt(top).name) height++
  return height
}

/** @type {Growth} Sugar cane and cactus gain a block with every sixteenth tick. */
function growStalk(terrain, position, block) {
  const above = position.offset(0, 1, 0)
  if (!terrain.blockAt(above).isAir || heightOf(terrain, position, TALLEST.cane) === TALLEST.cane) return
  const age = (ageOf(block) + 1) % 16
  terrain.setBlock(position, withProperties(block, { age: String(age) }))
  if (age === 0) terrain.setBlock(above, blockState(block.name))
}

/** @type {Growth} From the twelfth block on, each may be the last. */
function growBamboo(terrain, position, block) {
  const above = position.offset(0, 1, 0)
  if (!terrain.blockAt(above).isAir || !chance(1 / 3) || !hasLight(terrain, above)) return
  const height = heightOf(terrain, position, TALLEST.bamboo)
  if (height === TALLEST.bamboo) return
  if (block.name === 'bamboo_sapling') terrain.setBlock(position, blockState('bamboo'))
  const isLast = height === TALLEST.bamboo - 1 || (height >= 11 && chance(0.25))
  terrain.setBlock(above, blockState('bamboo', { leaves: 'small', stage: String(Number(isLast)) }))
}

/** @type {Growth} */
function growStem(terrain, position, block) {
  if (!thrives(terrain, position)) return
  if (ageOf(block) < RIPE_STEM) return ripen(terrain, position, block)
  const side = pick(SIDES)
  const place = position.plus(side.step)
  if (!terrain.blockAt(place).isAir || !FRUIT_SOIL.test(terrain.blockAt(place.offset(0, -1, 0)).name)) return
  terrain.setBlock(place, blockState(block.name.replace('_stem', '')))
  terrain.setBlock(position, blockState(`attached_${block.name}`, { facing: side.name }))
  const soil = place.offset(0, -1, 0)
  if (terrain.blockAt(soil).name === 'farmland') terrain.setBlock(soil, blockState('dirt'))
}

/** @type {Growth} */
function growKelp(terrain, position, block) {
  const above = position.offset(0, 1, 0)
  if (!chance(0.14) || terrain.blockAt(above).name !== 'water') return
  terrain.setBlock(above, withProperties(block, { age: String(ageOf(block) + 1) }))
  terrain.setBlock(position, blockState('kelp_plant'))
}

/** @type {Growth} Only a new length of vine comes with berries. */
function growCaveVines(terrain, position, block) {
  const below = position.offset(0, -1, 0)
  if (!chance(0.1) || !terrain.blockAt(below).isAir) return
  terrain.setBlock(below, withProperties(block, { age: String(ageOf(block) + 1), berries: String(chance(0.11)) }))
  terrain.setBlock(position, blockState('cave_vines_plant', block.properties))
}

/** @type {(odds: number, needsLight?: boolean) => Growth} */
const ripening = (odds, needsLight) => (terrain, position, block) => {
  if (chance(odds) && (!needsLight || hasLight(terrain, position.offset(0, 1, 0)))) ripen(terrain, position, block)
}

/** @type {Record<string, Growth | undefined>} what a random tick does, by block */
const GROWTH = {
  sugar_cane: growStalk,
  cactus: growStalk,
  bamboo: growBamboo,
  bamboo_sapling: growBamboo,
  melon_stem: growStem,
  pumpkin_stem: growStem,
  kelp: growKelp,
  cave_vines: growCaveVines,
  sweet_berry_bush: ripening(1 / 5, true),
  cocoa: ripening(1 / 5),
  nether_wart: ripening(1 / 10),
}

/** @type {(block: BlockState) => BlockState | null} after bone meal, unless that is of no use */
function fertilisedPlant(block) {
  const { name, properties } = block
  if (properties.berries === 'false') return withProperties(block, { berries: 'true' })
  if (/^(melon|pumpkin)_stem$/.test(name) && ageOf(block) < RIPE_STEM)
    return withProperties(block, { age: String(Math.min(RIPE_STEM, ageOf(block) + roll(2, 5))) })
  const ripens = block.grows && (name === 'cocoa' || name === 'sweet_berry_bush')
  return ripens ? withProperties(block, { age: String(ageOf(block) + 1) }) : null
}

/** @type {(block: BlockState) => Stack[] | null} what it gives, picked or broken; null if its age says nothing of that */
function fruitOf(block) {
  const [{ name, properties }, age] = [block, ageOf(block)]
  if (properties.berries) return properties.berries === 'true' ? [stackOf('glow_berries', 1)] : []
  if (name === 'sweet_berry_bush') return age >= 2 ? [stackOf('sweet_berries', roll(1, 2) + age - 2)] : []
  if (name === 'cocoa') return [stackOf('cocoa_beans', age === 2 ? 3 : 1)]
  return name === 'nether_wart' ? [stackOf(name, age === 3 ? roll(2, 4) : 1)] : null
}

/** @type {(block: BlockState, position: Vec3, terrain: Terrain) => BlockState} as it is once a neighbour has gone */
function recovered(block, position, terrain) {
  const { name, properties } = block
  /** @type {(dy: number, head: string) => BlockState} */
  const tipped = (dy, head) =>
    terrain.blockAt(position.offset(0, dy, 0)).name.startsWith(head)
      ? block
      : blockState(head, { ...properties, age: String(roll(0, 24)) })
  if (name === 'kelp_plant') return tipped(1, 'kelp')
  if (name === 'cave_vines_plant') return tipped(-1, 'cave_vines')
  const side = name.startsWith('attached_') && SIDES.find((each) => each.name === properties.facing)
  if (!side || name === `attached_${terrain.blockAt(position.plus(side.step)).name}_stem`) return block
  return blockState(name.replace('attached_', ''), { age: String(RIPE_STEM) })
}

module.exports = { GROWTH, PLANTED_AS, fertilisedPlant, fruitOf, recovered }
