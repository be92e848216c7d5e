const { chance } = require('../chance')
const { MAX_Y, data } = require('../game')
const { tagged } = require('../protocol/tags')
const { blockState, blockStateById, withProperties } = require('../terrain/block-states')
const { brightnessAt } = require('../terrain/light')
const { blocksBetween } = require('../terrain/terrain')
const { growTree, isTreeKind } = require('../terrain/trees')
const { isLog } = require('./leaves')

const GROWING_LIGHT = 9
const ODDS = { randomTick: 1 / 7, boneMeal: 0.45 }
const NEEDS_FOUR = /^(dark|pale)_oak_sapling$/

/** @param {BlockState} block */
const isSapling = ({ name }) => isTreeKind(name.replace(/_sapling$/, '')) && name.endsWith('_sapling')

/** @param {BlockState} block */
const yieldsToTrees = (block) =>
  block.isAir || Boolean(tagged('block', 'replaceable_by_trees')?.has(data.blocksByName[block.name].id))

/** @type {(terrain: Terrain, position: Vec3, name: string) => Vec3[] | undefined} the saplings that become one tree */
function trunksFor(terrain, position, name) {
  if (!NEEDS_FOUR.test(name)) return [position]
  return [...blocksBetween(position.offset(-1, 0, -1), position)]
    .map((corner) => [...blocksBetween(corner, corner.offset(1, 0, 1))])
    .find((square) => square.every((place) => terrain.blockAt(place).name === name))
}

/** @type {(terrain: Terrain, foot: Vec3, height: number) => boolean} around the trunk, and just over it */
const hasRoom = (terrain, foot, height) =>
  foot.y + height < MAX_Y &&
  [...blocksBetween(foot.offset(-1, 1, -1), foot.offset(1, height + 1, 1))]
    .map((place) => terrain.blockAt(place))
    .every((block) => yieldsToTrees(block) || isLog(block))

/** @type {(terrain: Terrain, position: Vec3) => void} The first step only marks the sapling, and the second is the tree. */
function advance(terrain, position) {
  const sapling = terrain.blockAt(position)
  if (sapling.properties.stage === '0') return void terrain.setBlock(position, withProperties(sapling, { stage: '1' }))
  const kind = sapling.name.replace('_sapling', '')
  const trunks = trunksFor(terrain, position, sapling.name)
  if (!trunks || !isTreeKind(kind)) return
  const parts = growTree(kind, Math.random)
  const height = parts.filter((part) => part.isLog).length
  if (!trunks.every((foot) => hasRoom(terrain, foot, height))) return
  for (const foot of trunks) {
    const soil = foot.offset(0, -1, 0)
    if (/^(grass_block|mycelium|farmland)$/.test(terrain.blockAt(soil).name)) terrain.setBlock(soil, blockState('dirt'))
    for (const { dx, dy, dz, id } of parts) {
      const place = foot.offset(dx, dy, dz)
      if (place.equals(foot) || yieldsToTrees(terrain.blockAt(place))) terrain.setBlock(place, blockStateById(id))
    }
  }
}

/** @type {(world: World, position: Vec3) => void} on a random tick */
function growSapling(world, position) {
  if (chance(ODDS.randomTick) && brightnessAt(world, position.offset(0, 1, 0)) >= GROWING_LIGHT)
    advance(world.terrain, position)
}

/** @type {(terrain: Terrain, position: Vec3) => void} */
function feedSapling(terrain, position) {
  if (chance(ODDS.boneMeal)) advance(terrain, position)
}

module.exports = { isSapling, growSapling, feedSapling }
