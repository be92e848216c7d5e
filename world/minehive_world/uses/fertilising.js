const { fertilised } = require('../blocks/crops')
const { fertilisedPlant } = require('../blocks/plants')
const { feedSapling, isSapling } = require('../blocks/saplings')

/** @type {UseRules} */
module.exports = {
  onBlock({ player, world, slot, item, position, block }) {
    if (item !== 'bone_meal') return false
    const older = fertilised(block) ?? fertilisedPlant(block)
    if (older) world.terrain.setBlock(position, older)
    else if (isSapling(block)) feedSapling(world.terrain, position)
    else return false
    player.spend(slot)
    return true
  },
}
