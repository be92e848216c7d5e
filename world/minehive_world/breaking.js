const { spill } = require('./blocks/containers')
const { isChest, otherPart } = require('./blocks/joints')
const { recovered } = require('./blocks/plants')
const { popOut } = require('./dropped-item')
const { data } = require('./game')
const { FACES } = require('./geometry')
const { levelOn } = require('./inventory/enchantments')
const { rollDrops } = require('./loot')
const { AIR, blockState } = require('./terrain/block-states')
const { canStand } = require('./terrain/support')

/** What is left of the speed, by the level of Mining Fatigue. */
const FATIGUE = [1, 0.3, 0.09, 0.0027, 0.00081]

/**
 * @param {BlockState} block
 * @param {Held} tool
 */
function canHarvest(block, tool) {
  const { harvestTools } = data.blocksByName[block.name]
  return !harvestTools || (tool !== null && data.itemsByName[tool.name].id in harvestTools)
}

/**
 * The share of a block that one tick of digging breaks.
 * @param {BlockState} block
 * @param {object} digger
 * @param {Held} digger.tool
 * @param {Held} [digger.helmet]
 * @param {boolean} digger.onGround
 * @param {boolean} digger.underWater
 * @param {number} [digger.haste] the level of Haste or Conduit Power
 * @param {number} [digger.fatigue]
 * @param {Rules} rules
 */
function digRate(block, { tool, helmet = null, onGround, underWater, haste = 0, fatigue = 0 }, rules) {
  const { hardness, material } = data.blocksByName[block.name]
  if (hardness === null || hardness < 0) return 0
  let speed = (tool && rules.tool_speeds[rules.materials[block.name] ?? material]?.[tool.name]) || 1
  const efficiency = levelOn(tool, 'efficiency')
  if (speed > 1 && efficiency > 0) speed += efficiency ** 2 + 1
  speed *= (1 + 0.2 * haste) * FATIGUE[Math.min(fatigue, FATIGUE.length - 1)]
  if (underWater) speed *= 0.2 * (1 + 4 * levelOn(helmet, 'aqua_affinity'))
  return (speed * (onGround ? 1 : 0.2)) / hardness / (canHarvest(block, tool) ? 30 : 100)
}

/**
 * How much a tool wears by breaking a block.
 * @param {Held} tool
 * @param {BlockState} block
 */
function wearFrom(tool, block) {
  if (!tool || (data.blocksByName[block.name].hardness === 0 && tool.name !== 'shears')) return 0
  if (/(_sword|^trident|^mace)$/.test(tool.name)) return 2
  return Number(/(_pickaxe|_axe|_shovel|_hoe|^shears)$/.test(tool.name))
}

/**
 * @param {World} world
 * @param {Vec3} position
 * @param {{drops: boolean, tool?: Held}} how
 */
function breakBlock(world, position, { drops, tool }) {
  const block = world.terrain.blockAt(position)
  const stacks = drops && world.gameRules.doTileDrops ? rollDrops(block, world.rules, tool) : []
  for (const stack of stacks) popOut(world, position, stack)
  spill(world, position)
  const below = world.terrain.blockAt(position.offset(0, -1, 0))
  const isByHand = drops && tool !== undefined
  const melts =
    block.name === 'ice' && isByHand && !levelOn(tool, 'silk_touch') && (below.fluid || below.shapes.length > 0)
  world.terrain.setBlock(
    position,
    (melts && !world.dimension.isHot) || (block.fluid === 'water' && block.name !== 'water')
      ? blockState('water')
      : AIR,
  )
  breakUnsupportedAround(world, position, drops)
}

/**
 * @param {World} world
 * @param {Vec3} changed
 * @param {boolean} partsDrop whether the rest of a door or bed that stood there drops its item
 */
function breakUnsupportedAround(world, changed, partsDrop = true) {
  for (const { step } of FACES) {
    const position = changed.plus(step)
    const block = world.terrain.blockAt(position)
    const isHalved =
      !isChest(block) &&
      otherPart(block, position)?.equals(changed) &&
      world.terrain.blockAt(changed).name !== block.name
    if (isHalved) breakBlock(world, position, { drops: partsDrop })
    else if (!canStand(block, position, world.terrain)) breakBlock(world, position, { drops: true })
    else world.terrain.setBlock(position, recovered(block, position, world.terrain))
  }
}

module.exports = { canHarvest, digRate, wearFrom, breakBlock, breakUnsupportedAround }
