// A hoe makes farmland. A shovel makes a path, and puts a campfire out.

const { wear } = require('../living/gear')
const { blockState, withProperties } = require('../terrain/block-states')

/** @type {(item: string, block: BlockState, isOpen: boolean) => BlockState | undefined} */
function worked(item, block, isOpen) {
  const { name, properties } = block
  if (item.endsWith('_hoe') && isOpen && /^(grass_block|dirt|dirt_path)$/.test(name)) return blockState('farmland')
  if (!item.endsWith('_shovel')) return
  if (name.endsWith('campfire') && properties.lit === 'true') return withProperties(block, { lit: 'false' })
  if (isOpen && /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium)$/.test(name)) return blockState('dirt_path')
}

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block, face }) {
    const result = face.name !== 'down' && worked(item, block, world.terrain.blockAt(position.offset(0, 1, 0)).isAir)
    if (!result) return false
    world.terrain.setBlock(position, result)
    wear(player, slot, 1)
    return true
  },
}
