// What on a site is somebody's work. Unlike a walker, a builder minds a single torch or plank too.

const { isWorkplace } = require('../workplaces')

/** What grows or lies about by itself, besides ground, plants and trees. All else counts as put there. */
const WILD = new RegExp(
  `^(${[
    'bedrock|ice|packed_ice|powder_snow|(soul_)?fire|magma_block|infested_(stone|deepslate)|suspicious_(sand|gravel)',
    'cactus(_flower)?|bamboo|lily_pad|sunflower|lilac|rose_bush|peony|\\w+_eyeblossom|firefly_bush|sweet_berry_bush',
    '(flowering_)?azalea|(pale_)?moss_carpet|pale_hanging_moss|\\w+_dripleaf(_stem)?|spore_blossom|glow_lichen',
    '(brown|red)_mushroom(_block)?|mushroom_stem|\\w+_roots|\\w+_vines(_plant)?|mangrove_propagule|pointed_dripstone',
    '(crimson|warped)_(fungus|stem)|\\w+_wart_block|nether_sprouts|\\w*coral\\w*|sea_pickle|sculk_vein|chorus_\\w+',
  ].join('|')})$`,
)
const TRODDEN = /^(dirt_path|farmland)$/
const TORCH = /^(wall_)?torch$/

/** @typedef {import('./buildings').Buildings} Buildings */

/**
 * Whether a block shows by its kind that somebody has put it there.
 * @param {Terrain} terrain
 * @param {Buildings} buildings
 * @param {Point} cell
 */
function isManMade(terrain, buildings, cell) {
  const { x, y, z } = cell
  const state = terrain.at(x, y, z)
  if (!state.template || state.air || state.plant || state.foliage || state.lava) return false
  if (state.log) return buildings.judgeLog(cell) !== 'tree'
  if (/^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/.test(state.name)) return false
  return !terrain.isGround(state, x, y, z) && !WILD.test(state.name)
}

/**
 * The same, or else part of a building of natural blocks, such as a hut of dirt.
 * @type {typeof isManMade}
 */
function isHandiwork(terrain, buildings, cell) {
  return isManMade(terrain, buildings, cell) || (terrain.atPoint(cell).floor && buildings.includes(cell))
}

/**
 * Whether the swarm put a block down for its own work, and so may take it away.
 * @param {Task} task
 * @param {Point} cell
 */
function isOurTool({ body, terrain }, cell) {
  const { name } = terrain.atPoint(cell)
  return (isWorkplace(name) || TORCH.test(name)) && body.rules.isOurs(cell)
}

/**
 * Whether a block in this cell would turn the field or path beneath it into dirt.
 * @param {Terrain} terrain
 * @param {Point} cell
 */
function spoilsGround(terrain, { x, y, z }) {
  return TRODDEN.test(terrain.at(x, y - 1, z).name)
}

module.exports = { TRODDEN, spoilsGround, isHandiwork, isManMade, isOurTool }
