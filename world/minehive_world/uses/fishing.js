const { Bobber } = require('../projectiles/fishing')

/** @type {UseRules} */
module.exports = {
  inAir({ player, world, slot, item }) {
    if (item !== 'fishing_rod') return false
    const cast = [...world.projectiles].find((each) => each instanceof Bobber && each.angler === player)
    if (cast instanceof Bobber) cast.reelIn(slot)
    else new Bobber(player)
    return true
  },
}
