const { open } = require('../inventory/opening')
const { careerOf, offersOf } = require('../trading/career')
const { MerchantMenu } = require('../trading/merchant-menu')
const { counters, hasCustomer } = require('../trading/villager')

/** @type {UseRules} */
module.exports = {
  onMob({ player, mob }) {
    if (mob.type !== 'villager' || hasCustomer(mob)) return false
    const career = careerOf(mob)
    if (mob.isBaby || offersOf(career).length === 0) return true
    const title = mob.traits.customName ? mob.name : { translate: `entity.minecraft.villager.${career.profession}` }
    open(player, 'merchant', (id) => new MerchantMenu(player, id, mob), title)
    counters.set(mob, player.menu)
    if (player.menu instanceof MerchantMenu) player.menu.sendOffers()
    return true
  },
}
