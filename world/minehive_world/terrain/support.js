const { FACES, SIDES, sideOf } = require('../geometry')
const { lightAt } = require('./light')

const TOO_BRIGHT = 13
const MUSHROOM_SOIL = /^(mycelium|podzol|(crimson|warped)_nylium)$/
const SOIL = /^(grass_block|dirt|coarse_dirt|rooted_dirt|podzol|mycelium|moss_block|mud|farmland)$/
const TALL_PLANT = /^(tall_grass|large_fern|sunflower|lilac|rose_bush|peony)$/
const PLANT =
  /^(short_grass|fern|dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|(red|orange|white|pink)_tulip|(?!potted|bamboo).*_sapling)$/

/** @type {(block: BlockState, face: (typeof FACES)[number]) => boolean} whether it is whole */
function hasFirmFace({ name, shapes }, { step }) {
  const axis = step.toArray().findIndex(Boolean)
  const edge = step.x + step.y + step.z > 0 ? 1 : 0
  const onFace = shapes.filter((shape) => shape[axis + 3 * edge] === edge)
  const areas = onFace.map((shape) =>
    [1, 2].reduce((area, n) => area * (shape[((axis + n) % 3) + 3] - shape[(axis + n) % 3]), 1),
  )
  return !name.endsWith('_leaves') && areas.reduce((sum, area) => sum + area, 0) >= 1
}

/** @type {(vine: BlockState, position: Vec3, terrain: Terrain) => boolean} */
function clings({ properties }, position, terrain) {
  const above = terrain.blockAt(position.offset(0, 1, 0))
  const hangs = (/** @type {string} */ side) =>
    side !== 'up' && above.name === 'vine' && above.properties[side] === 'true'
  return FACES.some(
    ({ name, step }) => properties[name] === 'true' && (terrain.blockAt(position.plus(step)).fullCube || hangs(name)),
  )
}

/** @type {(block: BlockState, position: Vec3, terrain: Terrain) => boolean | undefined} for those with rules of their own */
function isRooted({ name, properties }, position, terrain) {
  const at = (/** @type {number} */ dy) => terrain.blockAt(position.offset(0, dy, 0))
  const sides = () => SIDES.map(({ step }) => terrain.blockAt(position.plus(step)))
  switch (name.replace(/^attached_|_(plant|sapling)$/, '')) {
    case 'cactus':
      return /^(cactus|(red_)?sand)$/.test(at(-1).name) && sides().every(({ shapes }) => shapes.length === 0)
    case 'bamboo':
      return SOIL.test(at(-1).name) || /^(bamboo(_sapling)?|(red_)?sand|gravel)$/.test(at(-1).name)
    case 'kelp':
      return at(-1).name.startsWith('kelp') || at(-1).fullCube
    case 'cave_vines':
      return at(1).name.startsWith('cave_vines') || hasFirmFace(at(1), FACES[0])
    case 'cocoa':
      return /jungle_(log|wood)$/.test(terrain.blockAt(position.plus(sideOf(properties.facing).step)).name)
    case 'sweet_berry_bush':
      return SOIL.test(at(-1).name)
    case 'nether_wart':
      return at(-1).name === 'soul_sand'
    case 'melon_stem':
    case 'pumpkin_stem':
      return at(-1).name === 'farmland'
    default:
      return undefined
  }
}

/**
 * Whether a plant, torch, ladder or door has something to hold it. Any other block stands by itself.
 * @param {BlockState} block
 * @param {Vec3} position
 * @param {Terrain} terrain
 */
function canStand(block, position, terrain) {
  const hasRoots = isRooted(block, position, terrain)
  if (hasRoots !== undefined) return hasRoots
  if (block.name === 'vine') return clings(block, position, terrain)
  if (block.name === 'ladder') {
    const face = sideOf(block.properties.facing)
    return hasFirmFace(terrain.blockAt(position.minus(face.step)), face)
  }
  const isDoor = block.name.endsWith('_door') && block.properties.half === 'lower'
  if ((block.shapes.length > 0 && !isDoor) || block.isAir) return true
  const below = terrain.blockAt(position.offset(0, -1, 0))
  if (isDoor) return below.shapes.some((shape) => String(shape.toSpliced(1, 1)) === '0,0,1,1,1')
  if (block.name === 'sugar_cane') {
    const isWatered = SIDES.some(({ step }) => terrain.blockAt(position.plus(step).offset(0, -1, 0)).fluid === 'water')
    return below.name === block.name || (isWatered && (SOIL.test(below.name) || /^(red_)?sand$/.test(below.name)))
  }
  if (PLANT.test(block.name) || (TALL_PLANT.test(block.name) && block.properties.half === 'lower'))
    return SOIL.test(below.name)
  if (block.grows) return below.name === 'farmland'
  if (/^(red|brown)_mushroom$/.test(block.name)) {
    if (MUSHROOM_SOIL.test(below.name)) return true
    return below.opaque && below.fullCube && Math.max(...Object.values(lightAt(terrain, position))) < TOO_BRIGHT
  }
  if (!block.name.endsWith('torch')) return true
  const wall = FACES.find((face) => face.name === block.properties.facing)
  if (wall) return terrain.blockAt(position.minus(wall.step)).fullCube
  return !below.name.endsWith('_leaves') && below.shapes.some((shape) => shape[4] >= 1)
}

module.exports = { TALL_PLANT, canStand, hasFirmFace }
