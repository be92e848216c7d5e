const { MAX_Y, MIN_Y } = require('../game')
const { lookVector } = require('../geometry')
const { stackOf } = require('../inventory/stacks')
const { AIR, blockState, withProperties } = require('../terrain/block-states')
const { castRay } = require('../terrain/rays')
const { flood, washesAway } = require('./fluids')

const REACH = 4.5
const POOL = [[0, 0, 0, 1, 8 / 9, 1]]

/** @type {(player: Player, shapesOf?: (block: BlockState) => Box[]) => ReturnType<typeof castRay>} */
function aim(player, shapesOf) {
  const { world, eye, yaw, pitch } = player
  const hit = castRay(world.terrain, eye, eye.plus(lookVector(yaw, pitch).scaled(REACH)), shapesOf)
  return hit && player.mayBuild && !world.protects(hit.position, player) ? hit : null
}

/** @type {(player: Player) => Vec3 | undefined} the block that an empty bucket or bottle meets, if that can fill one */
function aimAtSource(player) {
  const holds = (/** @type {BlockState} */ { isSource, name }) => isSource || name === 'powder_snow'
  const hit = aim(player, (block) => (holds(block) ? [...POOL, ...block.shapes] : block.shapes))
  return hit && holds(player.world.terrain.blockAt(hit.position)) ? hit.position : undefined
}

/** @type {(player: Player, slot: number) => void} */
function fillBucket(player, slot) {
  const { terrain } = player.world
  const source = aimAtSource(player)
  if (!source) return
  const block = terrain.blockAt(source)
  const content = block.fluid ?? block.name
  const drained = block.name === content ? AIR : withProperties(block, { waterlogged: 'false' })
  if (terrain.setBlock(source, drained)) player.exchange(slot, stackOf(`${content}_bucket`, 1))
}

/** @type {(player: Player, slot: number, fluid: string) => void} */
function emptyBucket(player, slot, fluid) {
  const { world } = player
  const hit = aim(player)
  if (!hit) return
  const soaks = (/** @type {BlockState} */ block) => fluid === 'water' && block.properties.waterlogged === 'false'
  const position = soaks(world.terrain.blockAt(hit.position)) ? hit.position : hit.position.plus(hit.face.step)
  const old = world.terrain.blockAt(position)
  if (position.y < MIN_Y || position.y > MAX_Y) return
  const boilsAway = fluid === 'water' && world.dimension.isHot
  if (boilsAway) return player.exchange(slot, stackOf('bucket', 1))
  if (soaks(old)) world.terrain.setBlock(position, withProperties(old, { waterlogged: 'true' }))
  else if (washesAway(old) || old.name === old.fluid) flood(world, position, blockState(fluid))
  else return
  player.exchange(slot, stackOf('bucket', 1))
}

module.exports = { aim, aimAtSource, fillBucket, emptyBucket }
