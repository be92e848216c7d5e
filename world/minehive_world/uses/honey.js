// Emptying nests and hives. Bees neither fill them nor mind it here.

const { popOut } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')
const { withProperties } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, slot, item, position, block }) {
    if (block.properties.honey_level !== '5') return false
    if (item === 'glass_bottle') player.exchange(slot, stackOf('honey_bottle', 1))
    else if (item === 'shears') {
      popOut(world, position, stackOf('honeycomb', 3))
      wear(player, slot, 1)
    } else return false
    world.terrain.setBlock(position, withProperties(block, { honey_level: '0' }))
    return true
  },
}
