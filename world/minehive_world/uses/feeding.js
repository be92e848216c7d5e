const { HEARTS, eats } = require('../mobs/husbandry')

const LOVE_TICKS = 600
const BREEDS = /^(cow|mooshroom|pig|sheep|chicken|rabbit)$/

/** @type {UseRules} */
module.exports = {
  onMob({ player, slot, item, mob }) {
    const { traits } = mob
    if (!BREEDS.test(mob.type) || !eats(mob, item) || traits.age > 0 || traits.love > 0) return false
    // A baby gains a tenth of the time that it has left, in whole seconds.
    if (mob.isBaby) traits.age += 20 * Math.floor(Math.floor(-traits.age / 20) / 10)
    else {
      traits.love = LOVE_TICKS
      mob.showStatus(HEARTS)
    }
    player.spend(slot)
    return true
  },
}
