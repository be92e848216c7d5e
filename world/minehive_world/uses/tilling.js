const { wear } = require('../living/gear')
const { blockState } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block, face }) {
    if (!item.endsWith('_hoe') || !/^(grass_block|dirt|dirt_path)$/.test(block.name)) return false
    if (face.name === 'down' || !world.terrain.blockAt(position.offset(0, 1, 0)).isAir) return false
    world.terrain.setBlock(position, blockState('farmland'))
    wear(player, slot, 1)
    return true
  },
}
