const { data } = require('../game')

const Block = require('prismarine-block')(
  /** @type {any} */ (require('prismarine-registry'))(data.version.minecraftVersion),
)

/**
 * @typedef {object} BlockState
 * @property {number} id
 * @property {string} name
 * @property {Record<string, string>} properties
 * @property {Box[]} shapes
 * @property {boolean} fullCube
 * @property {boolean} opaque
 * @property {boolean} dimsSky as leaves and water do, besides all that is opaque
 * @property {number} glow the light that it gives
 * @property {boolean} isAir
 * @property {'water' | 'lava' | null} fluid
 * @property {number} depth of the fluid, from 1 to 8
 * @property {boolean} isSource of a fluid
 * @property {boolean} isReplaceable by a block that is placed or falls there
 * @property {boolean} grows or decays with random ticks
 */

const FURNACE_LIGHT = 13

/** @type {(name: string, properties: Record<string, string>) => number} */
const glowOf = (name, { lit }) =>
  lit === 'false' ? 0 : data.blocksByName[name].emitLight || (lit === 'true' ? FURNACE_LIGHT : 0)

/** @type {Record<string, string | undefined>} by block: the age at which it stops growing */
const FULL_AGE = { kelp: '25', cave_vines: '25', cocoa: '2', sweet_berry_bush: '3', nether_wart: '3' }
const ALWAYS_GROWING =
  /^(wheat|carrots|potatoes|beetroots|sugar_cane|cactus|farmland|(melon|pumpkin)_stem|(?!potted).*_sapling)$/

/** @type {(name: string, properties: Record<string, string>) => boolean} */
function getsRandomTicks(name, { age, stage, distance, persistent }) {
  if (name === 'bamboo') return stage === '0'
  if (FULL_AGE[name]) return age !== FULL_AGE[name]
  return ALWAYS_GROWING.test(name) || (distance === '7' && persistent === 'false')
}

/** @type {(BlockState | null)[]} It is filled, since V8 turns an array with wide gaps into a slow dictionary. */
const known = Array.from({ length: data.blocksArray[data.blocksArray.length - 1].maxStateId + 1 }, () => null)

/** @type {(id: number) => BlockState} */
const blockStateById = (id) => known[id] ?? describe(id)

/**
 * @param {number} id
 * @returns {BlockState}
 */
function describe(id) {
  const block = Block.fromStateId(id, 0)
  const properties = Object.fromEntries(
    Object.entries(block.getProperties()).map(([key, value]) => [key, String(value)]),
  )
  const isWet =
    properties.waterlogged === 'true' || /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/.test(block.name)
  const level = Number(properties.level ?? 0)
  known[id] = {
    id,
    name: block.name,
    properties,
    shapes: block.shapes,
    fullCube: String(block.shapes) === '0,0,0,1,1,1',
    opaque: data.blocksByName[block.name].filterLight === 15,
    dimsSky: data.blocksByName[block.name].filterLight > 0,
    glow: glowOf(block.name, properties),
    isAir: /^(cave_|void_)?air$/.test(block.name),
    fluid: isWet ? 'water' : block.name === 'lava' ? 'lava' : null,
    // Levels from 8 up are falling, and fill their block.
    depth: level < 8 ? 8 - level : 8,
    isSource: (isWet || block.name === 'lava') && level === 0,
    isReplaceable:
      /^((cave_|void_)?air|water|lava|short_grass|fern|dead_bush|seagrass|vine|snow|(soul_)?fire|(crimson|warped)_roots|nether_sprouts)$/.test(
        block.name,
      ),
    grows: getsRandomTicks(block.name, properties),
  }
  return known[id]
}

/** @param {string} name */
function statesOf(name) {
  const { minStateId, maxStateId } = data.blocksByName[name]
  return Array.from({ length: maxStateId - minStateId + 1 }, (_, i) => blockStateById(minStateId + i))
}

/** @type {(state: BlockState, properties: Record<string, string>) => boolean} */
const hasProperties = (state, properties) =>
  Object.entries(properties).every(([key, value]) => state.properties[key] === value)

/** @type {Map<string, BlockState>} */
const variants = new Map()

/**
 * A state, changed by those of the wishes that it can meet.
 * @param {BlockState} start
 * @param {Record<string, string>} wishes
 */
function withProperties(start, wishes) {
  let state = start
  for (const [key, value] of Object.entries(wishes)) {
    if (!(key in state.properties) || state.properties[key] === value) continue
    const wanted = { ...state.properties, [key]: value }
    const change = `${state.id} ${key} ${value}`
    state = variants.get(change) ?? statesOf(state.name).find((other) => hasProperties(other, wanted)) ?? state
    variants.set(change, state)
  }
  return state
}

/** @type {(name: string, wishes?: Record<string, string>) => BlockState} */
const blockState = (name, wishes = {}) => withProperties(blockStateById(data.blocksByName[name].defaultState), wishes)

module.exports = { AIR: blockState('air'), blockState, blockStateById, withProperties, statesOf, hasProperties }
