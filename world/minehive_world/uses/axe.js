const { OFF_HAND } = require('../inventory/inventory')
const { wear } = require('../living/gear')
const { blockState } = require('../terrain/block-states')

const HAS_BARK = /^(?!stripped_)(\w+_(log|wood|hyphae)|(crimson|warped)_stem|bamboo_block)$/

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block }) {
    const raisesShield = player.inventory.slots[OFF_HAND]?.name === 'shield' && !player.sneaking
    if (!item.endsWith('_axe') || raisesShield || !HAS_BARK.test(block.name)) return false
    world.terrain.setBlock(position, blockState(`stripped_${block.name}`, block.properties))
    wear(player, slot, 1)
    return true
  },
}
