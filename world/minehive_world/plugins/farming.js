const { grow } = require('../blocks/crops')
const { isLeaves } = require('../blocks/leaves')
const { GROWTH } = require('../blocks/plants')
const { growSapling, isSapling } = require('../blocks/saplings')
const { breakBlock, breakUnsupportedAround } = require('../breaking')
const { chance } = require('../chance')
const { blockState } = require('../terrain/block-states')

const BLOCKS_PER_SECTION = 4096

/** @param {Creature} creature */
function trample(creature) {
  const { world, position, size, fallDistance } = creature
  const soil = position.offset(0, -0.2, 0).floored()
  const isHeavy = creature.kind === 'player' || (world.gameRules.mobGriefing && size.width ** 2 * size.height > 0.512)
  if (world.terrain.blockAt(soil).name !== 'farmland' || !isHeavy || !chance(fallDistance - 0.5)) return
  world.terrain.setBlock(soil, blockState('dirt'))
  breakUnsupportedAround(world, soil)
  // Dirt is higher than farmland.
  creature.teleport(position.offset(0, soil.y + 1 - position.y, 0))
}

/** @type {(world: World, position: Vec3) => void} */
function tickAtRandom(world, position) {
  const block = world.terrain.blockAt(position)
  // A tree that grew in this tick may have taken the place.
  if (!block.grows) return
  const growth = GROWTH[block.name]
  if (growth) growth(world.terrain, position, block)
  else if (isLeaves(block)) breakBlock(world, position, { drops: true })
  else if (isSapling(block)) growSapling(world, position)
  else grow(world, position)
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('land', trample)
  world.on('tick', () => {
    // Vanilla draws random blocks from every section. Drawing only among those that grow gives the same odds.
    const odds = world.gameRules.randomTickSpeed / BLOCKS_PER_SECTION
    const drawn = world.terrain.drawGrowing(odds)
    for (const position of drawn) if (world.isTicking(position)) tickAtRandom(world, position)
  })
}
