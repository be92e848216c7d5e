const { grow } = require('../blocks/crops')
const { isLeaves } = require('../blocks/leaves')
const { growSapling, isSapling } = require('../blocks/saplings')
const { breakBlock, breakUnsupportedAround } = require('../breaking')
const { chance, roll } = require('../chance')
const { dropAt } = require('../dropped-item')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')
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

/** @type {(player: Player, mob: Mob, slot: number) => void} */
function tend(player, mob, slot) {
  const tool = player.inventory.slots[slot]?.name
  if (mob.isBaby || !mob.isAlive) return
  if (tool === 'bucket' && /^(cow|mooshroom|goat)$/.test(mob.type)) player.exchange(slot, stackOf('milk_bucket', 1))
  if (tool === 'bowl' && mob.type === 'mooshroom') player.exchange(slot, stackOf('mushroom_stew', 1))
  if (tool === 'shears' && mob.wool) {
    dropAt(player.world, mob.position.offset(0, 1, 0), stackOf(mob.wool, roll(1, 3)))
    mob.traits.sheared = true
    wear(player, slot, 1)
  }
}

/** @type {(world: World, position: Vec3) => void} */
function tickAtRandom(world, position) {
  const block = world.terrain.blockAt(position)
  // A tree that grew in this tick may have taken the place.
  if (!block.grows) return
  if (isLeaves(block)) breakBlock(world, position, { drops: true })
  else if (isSapling(block)) growSapling(world, position)
  else grow(world, position)
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('land', trample)
  world.on('interact', tend)
  world.on('tick', () => {
    // Vanilla draws random blocks from every section. Drawing only among those that grow gives the same odds.
    const odds = world.gameRules.randomTickSpeed / BLOCKS_PER_SECTION
    const drawn = world.terrain.drawGrowing(odds)
    for (const position of drawn) if (world.isTicking(position)) tickAtRandom(world, position)
  })
}
