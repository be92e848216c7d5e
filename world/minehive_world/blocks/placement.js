// What an item becomes when it is placed.

const { data } = require('../game')
const { FACES, SIDES, lookVector, sideOf } = require('../geometry')
const { blockState, withProperties } = require('../terrain/block-states')
const { CROPS } = require('./crops')
const { isChest, otherPart } = require('./joints')
const { PLANTED_AS } = require('./plants')
const { isScaffolding, isUnpropped, propped, scaffoldEnd } = require('./scaffolding')

const WALL_FORM = /(torch|(hanging_)?sign|banner|(?<!piston_)head|skull|fan)$/
const MANY_SIDED = /^(vine|glow_lichen|sculk_vein|resin_clump)$/
const COUNTED = ['candles', 'pickles', 'eggs', 'layers', 'flower_amount']

/** @typedef {{clicked: Vec3, face: (typeof import('../geometry').FACES)[number], cursor: Vec3, slot: number}} Use */

/** @param {string} item */
function blockNameOf(item) {
  const crop = Object.keys(CROPS).find((name) => CROPS[name].seed === item)
  if (item === 'redstone') return 'redstone_wire'
  if (item === 'string') return 'tripwire'
  return crop ?? PLANTED_AS[item] ?? (data.blocksByName[item] && item !== 'wheat' ? item : null)
}

/** @type {(player: Player, name: string, face: Use['face']) => string} */
function facingOf({ yaw, pitch }, name, face) {
  if (face.axis !== 'y' && /(^ladder|_trapdoor|_button|^lever|^grindstone|_hook)$/.test(name)) return face.name
  if (/(_rod|_bud|_cluster|shulker_box)$/.test(name)) return face.name
  if (name === 'bell' && face.axis !== 'y') return sideOf(face.name, 2).name
  if (name === 'hopper') return face.axis === 'y' ? 'down' : sideOf(face.name, 2).name
  if (name.endsWith('anvil')) return sideOf(SIDES[Math.round(yaw / 90) & 3].name, 1).name
  const facesAway =
    /(_stairs|_fence_gate|_door|_bed|_button|^lever|campfire|^observer|^grindstone|^bell|_pot|_sensor)$/.test(name)
  const { x, y, z } = lookVector(yaw, pitch)
  const isSteep = Math.abs(y) > Math.max(Math.abs(x), Math.abs(z))
  if (isSteep && /^(barrel|dispenser|dropper|(sticky_)?piston|observer)$/.test(name))
    return y > 0 === facesAway ? 'up' : 'down'
  return sideOf(SIDES[Math.round(yaw / 90) & 3].name, facesAway ? 0 : 2).name
}

/**
 * A door swings away from one beside it, or else from the fuller wall. Only then does the click decide.
 * @type {(terrain: Terrain, position: Vec3, facing: string, cursor: Vec3) => string}
 */
function hingeOf(terrain, position, facing, cursor) {
  const [left, right] = [3, 1].map((turns) => {
    const [lower, upper] = [0, 1].map((y) => terrain.blockAt(position.plus(sideOf(facing, turns).step).offset(0, y, 0)))
    const isDoor = lower.name.endsWith('_door') && lower.properties.half === 'lower'
    return { isDoor, walls: Number(lower.fullCube) + Number(upper.fullCube) }
  })
  if ((left.isDoor && !right.isDoor) || right.walls > left.walls) return 'right'
  if ((right.isDoor && !left.isDoor) || left.walls > right.walls) return 'left'
  return cursor.offset(-0.5, 0, -0.5).dot(sideOf(facing, 1).step) > 0 ? 'right' : 'left'
}

/** @type {(player: Player, face: Use['face']) => string} of the two sides along that wall, the one towards the player */
function sideways({ yaw, pitch }, face) {
  const { name, step } = sideOf(face.name, 1)
  return lookVector(yaw, pitch).dot(step) < 0 ? name : sideOf(name, 2).name
}

/** @type {(player: Player, name: string, position: Vec3) => Record<string, string>} */
function turnOf({ yaw, sneaking, world }, name, position) {
  const degrees = /_(sign|banner)$/.test(name) ? yaw + 180 : yaw
  if (!name.endsWith('hanging_sign')) return { rotation: String(Math.round(degrees / 22.5) & 15) }
  const isAttached = sneaking || !world.terrain.blockAt(position.offset(0, 1, 0)).fullCube
  const rotation = isAttached ? Math.round(degrees / 22.5) : 4 * Math.round(degrees / 90)
  return { rotation: String(rotation & 15), attached: String(isAttached) }
}

/** @type {(terrain: Terrain, position: Vec3, face: Use['face']) => string} a bell's */
function attachmentOf(terrain, position, face) {
  if (face.axis === 'y') return face.name === 'up' ? 'floor' : 'ceiling'
  return terrain.blockAt(position.plus(face.step)).fullCube ? 'double_wall' : 'single_wall'
}

/** @type {(block: BlockState, name: string) => BlockState | undefined} with one more candle, pickle or layer */
function withOneMore(block, name) {
  const key = block.name === name && COUNTED.find((each) => each in block.properties)
  const more = key && withProperties(block, { [key]: String(Number(block.properties[key]) + 1) })
  return more && more !== block ? more : undefined
}

/** @type {(block: BlockState, item: string) => boolean} */
const isHalfOf = ({ name, properties }, item) => name === item && item.endsWith('_slab') && properties.type !== 'double'

/** @type {(slab: BlockState, use: Use) => boolean} */
function clicksEmptyHalf({ properties: { type } }, { face, cursor }) {
  return face.axis === 'y' ? (face.name === 'up') === (type === 'bottom') : cursor.y > 0.5 === (type === 'bottom')
}

/** @type {(player: Player, name: string, position: Vec3, use: Use) => BlockState} turned as the click asks */
function turned(player, name, position, { face, cursor }) {
  if (WALL_FORM.test(name) && face.axis !== 'y') {
    // A hanging sign sticks out from its wall.
    const facing = name.endsWith('hanging_sign') ? sideways(player, face) : face.name
    return blockState(name.replace(WALL_FORM, 'wall_$&'), { facing })
  }
  if (MANY_SIDED.test(name)) {
    const old = player.world.terrain.blockAt(position)
    return withProperties(old.name === name ? old : blockState(name), { [FACES[FACES.indexOf(face) ^ 1].name]: 'true' })
  }
  if (name === 'cocoa') return blockState(name, { facing: FACES[FACES.indexOf(face) ^ 1].name })
  const { terrain } = player.world
  if (name === 'bamboo' && !terrain.blockAt(position.offset(0, -1, 0)).name.startsWith(name))
    return blockState('bamboo_sapling')
  const [looking, facing] = [SIDES[Math.round(player.yaw / 90) & 3].name, facingOf(player, name, face)]
  const half = face.name === 'down' || (face.name !== 'up' && cursor.y > 0.5) ? 'top' : 'bottom'
  const old = terrain.blockAt(position)
  if (old.fluid === 'water' && name.endsWith('_concrete_powder')) return blockState(name.replace('_powder', ''))
  const block = blockState(name, {
    axis: face.axis,
    facing,
    half,
    type: half,
    face: face.axis !== 'y' ? 'wall' : face.name === 'up' ? 'floor' : 'ceiling',
    hanging: String(face.name === 'down'),
    ...(name.endsWith('_door') && { hinge: hingeOf(terrain, position, looking, cursor) }),
    ...turnOf(player, name, position),
    attachment: attachmentOf(terrain, position, face),
    vertical_direction: player.pitch < 0 ? 'down' : 'up',
    persistent: 'true',
    waterlogged: String(old.fluid === 'water' && old.isSource),
  })
  if (isScaffolding(block)) return propped(block, position, terrain)
  if (!isChest(block) || player.sneaking) return block
  const pairs = (/** @type {BlockState} */ half) => {
    const other = terrain.blockAt(otherPart(half, position) ?? position)
    return other.name === name && other.properties.type === 'single' && other.properties.facing === facing
  }
  return ['left', 'right'].map((type) => withProperties(block, { type })).find(pairs) ?? block
}

/**
 * The blocks that an item becomes: two for a door, a bed or a tall plant, none for what cannot be placed.
 * @param {Player} player
 * @param {string} item
 * @param {Use} use
 * @returns {{position: Vec3, block: BlockState}[]}
 */
function placedBlocks(player, item, use) {
  const name = blockNameOf(item)
  if (!name) return []
  const clicked = player.world.terrain.blockAt(use.clicked)
  const more = !player.sneaking && withOneMore(clicked, name)
  if (more) return [{ position: use.clicked, block: more }]
  const extendsScaffold = name === 'scaffolding' && isScaffolding(clicked)
  const fillsIt = clicked.isReplaceable || (isHalfOf(clicked, name) && clicksEmptyHalf(clicked, use))
  const beside = fillsIt ? use.clicked : use.clicked.plus(use.face.step)
  if (isHalfOf(player.world.terrain.blockAt(beside), name))
    return [{ position: beside, block: blockState(name, { type: 'double' }) }]
  const position = extendsScaffold ? scaffoldEnd(player, use) : beside
  const block = turned(player, name, position, use)
  if (isScaffolding(block) && isUnpropped(block) && !extendsScaffold) return []
  const second = !isChest(block) && otherPart(block, position)
  const rest = second ? [{ position: second, block: withProperties(block, { half: 'upper', part: 'head' }) }] : []
  return [{ position, block }, ...rest]
}

/** @type {(old: BlockState, block: BlockState) => boolean} whether the new block is the old one and more */
const addsTo = (old, block) =>
  old.name === block.name &&
  (MANY_SIDED.test(block.name) ||
    block.properties.type === 'double' ||
    COUNTED.some((key) => Number(block.properties[key]) > Number(old.properties[key])))

module.exports = { addsTo, placedBlocks }
