const { fruitOf } = require('../blocks/plants')
const { popOut } = require('../dropped-item')
const { withProperties } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  ofBlock({ world, item, position, block }) {
    const isBush = block.name === 'sweet_berry_bush'
    if (isBush ? item === 'bone_meal' && block.grows : !block.properties.berries) return false
    const [berries] = fruitOf(block) ?? []
    if (!berries) return false
    world.terrain.setBlock(position, withProperties(block, isBush ? { age: '1' } : { berries: 'false' }))
    popOut(world, position, berries)
    return true
  },
}
