const { COLOURS } = require('../mobs/mob')

/** @type {UseRules} */
module.exports = {
  onMob({ player, slot, item, mob }) {
    const colour = COLOURS.findIndex((name) => item === `${name}_dye`)
    if (colour < 0 || !mob.wool || mob.traits.colour === colour) return false
    mob.traits.colour = colour
    player.spend(slot)
    return true
  },
}
