const { dropAt } = require('../dropped-item')
const { SIDES, sideOf } = require('../geometry')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')
const { blockState } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, slot, item, position, block, face }) {
    if (item !== 'shears' || block.name !== 'pumpkin') return false
    const front = face.axis === 'y' ? sideOf(SIDES[Math.round(player.yaw / 90) & 3].name, 2) : face
    world.terrain.setBlock(position, blockState('carved_pumpkin', { facing: front.name }))
    dropAt(world, position.offset(0.5, 0.1, 0.5).plus(front.step.scaled(0.65)), stackOf('pumpkin_seeds', 4))
    wear(player, slot, 1)
    return true
  },
}
