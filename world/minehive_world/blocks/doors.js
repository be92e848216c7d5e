const { SIDES, sideOf } = require('../geometry')
const { withProperties } = require('../terrain/block-states')
const { otherPart } = require('./joints')

/**
 * Opens or shuts a door, trapdoor or gate. Iron does not move by hand.
 * @param {Player} player
 * @param {Vec3} position
 * @returns {boolean} whether it moved
 */
function swing({ yaw, world: { terrain } }, position) {
  const block = terrain.blockAt(position)
  if (!/_(door|trapdoor|fence_gate)$/.test(block.name) || block.name.startsWith('iron_')) return false
  const open = String(block.properties.open === 'false')
  const looking = SIDES[Math.round(yaw / 90) & 3].name
  // A gate opens away from the player.
  const turnsRound =
    block.name.endsWith('_gate') && open === 'true' && block.properties.facing === sideOf(looking, 2).name
  terrain.setBlock(position, withProperties(block, { open, ...(turnsRound && { facing: looking }) }))
  const other = otherPart(block, position)
  if (other && terrain.blockAt(other).name === block.name)
    terrain.setBlock(other, withProperties(terrain.blockAt(other), { open }))
  return true
}

module.exports = { swing }
