const { spill } = require('./blocks/containers')
const { harvestOf, isRipe } = require('./blocks/crops')
const { isChest, otherPart } = require('./blocks/joints')
const { chance, pickWeighted, roll } = require('./chance')
const { popOut } = require('./dropped-item')
const { data } = require('./game')
const { FACES } = require('./geometry')
const { stackOf } = require('./inventory/stacks')
const { AIR, blockState } = require('./terrain/block-states')
const { canStand } = require('./terrain/support')

/**
 * @typedef {import('./terrain/block-states').BlockState} BlockState
 * @typedef {import('./inventory/stacks').Held} Held
 * @typedef {import('./game').Rules} Rules
 * @typedef {import('./world').World} World
 * @typedef {import('vec3').Vec3} Vec3
 */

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
 * @param {{tool: Held, onGround: boolean, underWater: boolean}} digger
 * @param {Rules} rules
 */
function digRate(block, { tool, onGround, underWater }, rules) {
  const { hardness, material } = data.blocksByName[block.name]
  if (hardness === null || hardness < 0) return 0
  const toolSpeeds = data.materials[rules.materials[block.name] ?? material]
  const speed = (tool && toolSpeeds?.[data.itemsByName[tool.name].id]) || 1
  return (speed * (onGround ? 1 : 0.2) * (underWater ? 0.2 : 1)) / hardness / (canHarvest(block, tool) ? 30 : 100)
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
 * @param {BlockState} block
 * @param {Rules} rules
 */
function rollDrops(block, rules) {
  if (isRipe(block)) return harvestOf(block)
  // Of two parts, one holds the item.
  if (block.properties.half === 'upper' || block.properties.part === 'foot') return []
  const rows = rules.drops[block.name] ?? []
  const halves = block.properties.type === 'double' ? 2 : 1
  // Rows whose chances add up to 1 exclude each other, as flint and gravel do.
  const isEitherOr = Math.abs(rows.reduce((sum, row) => sum + row.chance, 0) - 1) < 1e-9
  return (isEitherOr ? [pickWeighted(rows)] : rows.filter((row) => chance(row.chance)))
    .map(({ item, min, max }) => stackOf(item, halves * roll(min, max)))
    .filter(({ count }) => count > 0)
}

/**
 * @param {World} world
 * @param {Vec3} position
 * @param {{drops: boolean}} how
 */
function breakBlock(world, position, { drops }) {
  const block = world.terrain.blockAt(position)
  if (drops) for (const stack of rollDrops(block, world.rules)) popOut(world, position, stack)
  spill(world, position)
  world.terrain.setBlock(position, block.properties.waterlogged === 'true' ? blockState('water') : AIR)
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
  }
}

module.exports = { canHarvest, digRate, wearFrom, rollDrops, breakBlock, breakUnsupportedAround }
