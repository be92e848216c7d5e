const { wear } = require('../living/gear')
const { blockState } = require('../terrain/block-states')

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, face }) {
    if (item !== 'flint_and_steel' || !world.terrain.blockAt(position.plus(face.step)).isAir) return false
    world.terrain.setBlock(position.plus(face.step), blockState('fire'))
    wear(player, slot, 1)
    return true
  },
}
