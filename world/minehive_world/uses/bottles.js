const { aimAtSource } = require('../blocks/buckets')
const { stackOf } = require('../inventory/stacks')
const { blockState } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  inAir({ player, world, slot, item }) {
    const source = item === 'glass_bottle' && aimAtSource(player)
    if (!source || world.terrain.blockAt(source).fluid !== 'water') return false
    player.exchange(slot, { ...stackOf('potion', 1), potion: 'water' })
    return true
  },
  onBlock({ player, world, slot, item, position, block, face }) {
    const isWater = item === 'potion' && player.inventory.slots[slot]?.potion === 'water'
    if (!isWater || face.name === 'down' || !/^(coarse_|rooted_)?dirt$/.test(block.name)) return false
    world.terrain.setBlock(position, blockState('mud'))
    player.exchange(slot, stackOf('glass_bottle', 1))
    return true
  },
}
