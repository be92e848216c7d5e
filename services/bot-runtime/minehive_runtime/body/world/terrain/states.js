// What each block state means to a bot, worked out once per state.

const loadBlock = /** @type {any} */ (require('prismarine-block'))
const { IN_WALLS, fittingOf, mountOf } = require('./fittings')
const { habitatsOf } = require('./natural')

/**
 * @typedef {import('prismarine-block').Block} Block
 *
 * @typedef {object} State
 * @property {string} name
 * @property {string} text with its properties, as in oak_log[axis=y]
 * @property {Block | null} template a block without a position; null where nothing is loaded
 * @property {number} top height of the collision shape
 * @property {boolean} air
 * @property {boolean} open dry, harmless and can be walked through
 * @property {boolean} floor can be stood on
 * @property {boolean} water can be swum in
 * @property {boolean} lava
 * @property {boolean} leaks holds a liquid that would flow into a hole beside it
 * @property {boolean} falls
 * @property {boolean} log
 * @property {boolean} ore
 * @property {boolean} foliage leaves that grew on a tree
 * @property {boolean} ground what the land is made of
 * @property {boolean} banded what badlands are made of, and elsewhere buildings
 * @property {import('./natural').Habitat[]} habitats where it is natural, though it is not ground
 * @property {boolean} opaque a whole cube that smothers a head and holds a chest's lid down
 * @property {boolean} plant wild growth or snow that a walker passes through
 * @property {boolean} built a material that players build with
 * @property {boolean} solid bounds a room, as furniture, leaves and stalks do not
 * @property {boolean} mason solid, and a player could have put it there
 * @property {import('./fittings').Fitting | null} fitting
 * @property {{x: number, y: number, z: number}} mount from a fitting to the block that holds it
 * @property {boolean} fence
 * @property {boolean} worked farmland or a path
 * @property {boolean} crop grows again when it is planted or cut
 * @property {boolean} unripe a crop that is still growing
 * @property {boolean} door a door or gate that a hand can move
 * @property {boolean} opened
 * @property {boolean} trapdoor one that a hand can move
 * @property {unknown} facing
 * @property {boolean} ladder
 * @property {boolean} vine any that can be climbed
 * @property {boolean} scaffolding
 * @property {{x: number, z: number}} leaf for a door or ladder, the side of its cell that it is on: -1, 0 or 1 per axis
 */

const HARMFUL =
  /^(lava|(soul_)?(camp)?fire|cactus|magma_block|cobweb|sweet_berry_bush|wither_rose|powder_snow|pointed_dripstone|tripwire|\w+_portal)$/
const WATER = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/
const FALLING = /^((red_|suspicious_)?sand|(suspicious_)?gravel|\w+_concrete_powder|\w*anvil)$/
const LOG = /^(?!stripped_)\w+_log$/
const GROUND =
  /^((coarse_|rooted_)?dirt|grass_block|podzol|mycelium|mud|clay|(pale_)?moss_block|(red_)?sand(stone)?|gravel|snow(_block)?|stone|granite|diorite|andesite|deepslate|tuff|calcite|dripstone_block|terracotta|\w+_ore|netherrack|\w+_nylium|soul_(sand|soil)|(smooth_)?basalt|blackstone|end_stone|sculk|(muddy_)?mangrove_roots)$/
const BANDED = /^(white|orange|yellow|brown|red|light_gray)_terracotta$/
const PLANT =
  /^((short_|tall_)?(dry_)?grass|(large_)?fern|(dead_)?bush|snow|vine|leaf_litter|dandelion|poppy|blue_orchid|allium|azure_bluet|\w+_tulip|oxeye_daisy|cornflower|lily_of_the_valley|pink_petals|wildflowers)$/
const BUILT =
  /_(planks|stairs|slab|fence|gate|door|trapdoor|wall|tiles|wool|concrete|wood|hyphae|bed|bars|pane|pillar|mosaic|glazed_terracotta|concrete_powder)$|(bricks|glass|cobblestone|copper|bookshelf|chest|prismarine)$|^(magenta|light_blue|lime|pink|gray|cyan|purple|blue|green|black)_terracotta$|^(stripped|polished|cut|chiseled|cobbled)_|^smooth_(?!basalt)|^(barrel|farmland|packed_mud|(quartz|purpur|hay|iron|gold|diamond|emerald|lapis|redstone|coal|netherite|copper|bamboo|slime|honey|honeycomb|dried_kelp)_block)$/
const STALK = /^(cactus|bamboo|pointed_dripstone|chorus_\w+|(flowering_)?azalea|big_dripleaf|cocoa|mangrove_roots)$/
const DOOR = /^(?!iron_)\w+_(door|fence_gate)$/
/** @type {Record<string, number>} */
const RIPE_AGE = { wheat: 7, carrots: 7, potatoes: 7, beetroots: 3, nether_wart: 3, cocoa: 2, sweet_berry_bush: 2 }
/** Carpets and thin snow are walked over as if they were not there. */
const LOW = 0.2

/** A walker slips off a pane or a chain, and may land beside it in its cell, from where no path leads on. */
const NARROW = 0.25

/** @param {number[][]} shapes */
function isFooting(shapes) {
  const span = (/** @type {number} */ axis) =>
    Math.max(...shapes.map((shape) => shape[axis + 3])) - Math.min(...shapes.map((shape) => shape[axis]))
  const coversMiddle = shapes.some(([x0, , z0, x1, , z1]) => x0 <= 0.5 && x1 >= 0.5 && z0 <= 0.5 && z1 >= 0.5)
  return coversMiddle && Math.min(span(0), span(2)) > NARROW
}

/** @param {number[]} shape */
function sideOf([x0, , z0, x1, , z1] = [0, 0, 0, 1, 1, 1]) {
  return { x: Math.sign(x0 + x1 - 1), z: Math.sign(z0 + z1 - 1) }
}

/**
 * @param {Pick<Block, 'name' | 'shapes' | 'transparent' | 'getProperties'>} template
 * @returns {State}
 */
function describe(template) {
  const { name, shapes } = template
  const properties = template.getProperties()
  const { waterlogged, persistent, open, age } = properties
  const top = Math.max(0, ...shapes.map((shape) => shape[4]))
  const harmful = HARMFUL.test(name)
  const water = WATER.test(name) || (waterlogged === true && top === 0)
  const underfoot = isFooting(shapes)
  const foliage = name.endsWith('_leaves') && !persistent
  const fitting = fittingOf(name)
  const solid = fitting ? IN_WALLS.test(name) : top >= 0.5 && !foliage && !STALK.test(name)
  return {
    name,
    text: `${name}[${Object.entries(properties).map((pair) => pair.join('='))}]`,
    template: /** @type {Block} */ (template),
    top,
    air: /(^|_)air$/.test(name),
    open: top <= LOW && !water && !harmful,
    floor: top > LOW && top <= 1 && underfoot && !harmful,
    water,
    lava: name === 'lava',
    leaks: water || waterlogged === true || name === 'lava',
    falls: FALLING.test(name),
    log: LOG.test(name),
    ore: name.endsWith('_ore'),
    foliage,
    ground: GROUND.test(name),
    banded: BANDED.test(name),
    habitats: habitatsOf(name),
    opaque: !template.transparent && shapes.length === 1 && shapes[0].join() === '0,0,0,1,1,1',
    plant: PLANT.test(name) && top <= LOW,
    built: BUILT.test(name) || persistent === true,
    solid,
    mason: solid && !/^(bedrock|barrier)$/.test(name),
    fitting,
    mount: mountOf(name, properties),
    fence: /_(fence|wall)$/.test(name),
    worked: name === 'farmland' || name === 'dirt_path',
    crop: name in RIPE_AGE || name === 'sugar_cane',
    unripe: Number(age) < RIPE_AGE[name] || properties.berries === false,
    door: DOOR.test(name),
    opened: open === true,
    trapdoor: /^(?!iron_)\w+_trapdoor$/.test(name) && !waterlogged,
    facing: properties.facing,
    ladder: name === 'ladder' && !waterlogged,
    vine: /^vine$|_vines(_plant)?$/.test(name),
    scaffolding: name === 'scaffolding' && !waterlogged,
    leaf: sideOf(/_door$|^ladder$/.test(name) || (name.endsWith('_trapdoor') && open) ? shapes[0] : undefined),
  }
}

/** What is not loaded is in the way like any full block, but nothing stands on it and nobody built it. */
const UNLOADED = describe({
  name: 'unloaded',
  transparent: false,
  shapes: [[0, 0, 0, 1, 1, 1]],
  getProperties: () => ({}),
})
Object.assign(UNLOADED, { text: 'unloaded', template: null, floor: false, mason: false })

/** @type {Map<unknown, (id: number) => State>} */
const tables = new Map()

/**
 * @param {Bot['registry']} registry
 * @param {Record<string, string>} materials corrected dig materials, by block name
 * @returns {(id: number) => State} shared by all bots of that version
 */
function stateTable(registry, materials) {
  for (const [name, material] of Object.entries(materials)) {
    if (registry.blocksByName[name]) registry.blocksByName[name].material = material
  }
  let table = tables.get(registry.blocksByName)
  if (!table) {
    const Blocks = loadBlock(registry)
    /** @type {State[]} */
    const states = new Array(Math.max(...registry.blocksArray.map((block) => block.maxStateId)) + 1)
    table = (id) => (states[id] ??= describe(Blocks.fromStateId(id, 0)))
    tables.set(registry.blocksByName, table)
  }
  return table
}

module.exports = { UNLOADED, stateTable }
