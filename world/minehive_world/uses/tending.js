const { roll } = require('../chance')
const { dropAt } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')

/** @type {UseRules} */
module.exports = {
  onMob({ player, world, slot, item, mob }) {
    if (mob.isBaby) return false
    if (item === 'bucket' && /^(cow|mooshroom|goat)$/.test(mob.type)) player.exchange(slot, stackOf('milk_bucket', 1))
    else if (item === 'bowl' && mob.type === 'mooshroom') player.exchange(slot, stackOf('mushroom_stew', 1))
    else if (item === 'shears' && mob.wool) {
      dropAt(world, mob.position.offset(0, 1, 0), stackOf(mob.wool, roll(1, 3)))
      mob.traits.sheared = true
      wear(player, slot, 1)
    } else return false
    return true
  },
}
