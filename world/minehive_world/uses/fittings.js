// Flower pots, cauldrons and candles.

const { data } = require('../game')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')
const { blockState, withProperties } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, slot, item, position, block }) {
    const potted = `potted_${item.replace(/azalea$/, '$&_bush')}`
    if (block.name === 'flower_pot' && data.blocksByName[potted]) {
      world.terrain.setBlock(position, blockState(potted))
      player.spend(slot)
    } else if (block.name === 'cauldron' && /^(water|lava)_bucket$/.test(item)) {
      world.terrain.setBlock(position, blockState(item.replace('bucket', 'cauldron'), { level: '3' }))
      player.exchange(slot, stackOf('bucket', 1))
    } else if (block.name.endsWith('candle') && item === 'flint_and_steel' && block.properties.lit === 'false') {
      world.terrain.setBlock(position, withProperties(block, { lit: 'true' }))
      wear(player, slot, 1)
    } else return false
    return true
  },
}
