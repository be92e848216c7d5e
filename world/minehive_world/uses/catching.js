const { stackOf } = require('../inventory/stacks')

/** @type {UseRules} */
module.exports = {
  onMob({ player, world, slot, item, mob }) {
    if (item !== 'water_bucket' || !/^(cod|salmon|pufferfish|tropical_fish|axolotl|tadpole)$/.test(mob.type))
      return false
    player.exchange(slot, stackOf(`${mob.type}_bucket`, 1))
    world.remove(mob)
    return true
  },
}
