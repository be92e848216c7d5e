// Blocks that join their neighbours: fences, double chests, and the two parts of a door or bed.

const { SIDES, sideOf } = require('../geometry')
const { withProperties } = require('../terrain/block-states')
const { TALL_PLANT } = require('../terrain/support')

/** @param {BlockState} block */
const isChest = ({ name }) => name === 'chest' || name === 'trapped_chest'

/** @type {(block: BlockState, position: Vec3) => Vec3 | null} where the rest of a door, bed, tall plant or double chest belongs */
function otherPart(block, position) {
  const { facing, half, part, type } = block.properties
  if (block.name.endsWith('_door') || TALL_PLANT.test(block.name))
    return position.offset(0, half === 'lower' ? 1 : -1, 0)
  if (block.name.endsWith('_bed')) return position.plus(sideOf(facing, part === 'foot' ? 0 : 2).step)
  if (isChest(block) && type !== 'single') return position.plus(sideOf(facing, type === 'left' ? 1 : 3).step)
  return null
}

/** @type {(fence: BlockState, other: BlockState, side: (typeof SIDES)[number]) => boolean} */
function fenceJoins(fence, other, side) {
  if (other.name.endsWith('_fence')) return fence.name.startsWith('nether') === other.name.startsWith('nether')
  if (other.name.endsWith('_fence_gate')) return sideOf(other.properties.facing).axis !== side.axis
  return other.fullCube && !/(_leaves|pumpkin|^melon|^jack_o_lantern|^barrier|shulker_box)$/.test(other.name)
}

/** @type {(block: BlockState, position: Vec3, terrain: Terrain) => BlockState} a block as its neighbours shape it */
function joined(block, position, terrain) {
  if (block.name.endsWith('_fence')) {
    const arms = SIDES.map((side) => [
      side.name,
      String(fenceJoins(block, terrain.blockAt(position.plus(side.step)), side)),
    ])
    return withProperties(block, Object.fromEntries(arms))
  }
  if (!isChest(block)) return block
  const partner = otherPart(block, position)
  if (partner) return terrain.blockAt(partner).name === block.name ? block : withProperties(block, { type: 'single' })
  for (const { step } of SIDES) {
    const other = terrain.blockAt(position.plus(step))
    if (other.name === block.name && otherPart(other, position.plus(step))?.equals(position)) {
      return withProperties(block, { type: other.properties.type === 'left' ? 'right' : 'left' })
    }
  }
  return block
}

module.exports = { isChest, otherPart, joined }
