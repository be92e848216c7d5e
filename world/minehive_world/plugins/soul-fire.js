const { AIR, blockState } = require('../terrain/block-states')

/** @type {(terrain: Terrain, position: Vec3) => boolean} */
const isOverSouls = (terrain, position) => /^soul_(sand|soil)$/.test(terrain.blockAt(position.offset(0, -1, 0)).name)

/** @type {Plugin} Fire on soul sand or soil is soul fire, which burns for as long as that lies under it. */
module.exports = (world) => {
  const { terrain } = world
  world.on('block', (position) => {
    const above = position.offset(0, 1, 0)
    if (terrain.blockAt(position).name === 'fire' && isOverSouls(terrain, position))
      terrain.setBlock(position, blockState('soul_fire'))
    if (terrain.blockAt(above).name === 'soul_fire' && !isOverSouls(terrain, above)) terrain.setBlock(above, AIR)
  })
}
