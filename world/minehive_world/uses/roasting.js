const { isCampfire } = require('../blocks/campfires')
const { containerAt } = require('../blocks/containers')
const { stackOf } = require('../inventory/stacks')

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, slot, item, position, block }) {
    const fire = isCampfire(block) && world.rules.smelting[item]?.food && containerAt(world, position)
    if (!fire) return false
    const free = fire.slots.indexOf(null)
    if (free >= 0) {
      fire.slots[free] = stackOf(item, 1)
      player.spend(slot)
    }
    return true
  },
}
