// Finds or makes the portal at the other end, as vanilla's PortalForcer does.

const { Vec3 } = require('vec3')
const { chunkKey } = require('../geometry')
const { AIR, blockState } = require('../terrain/block-states')
const { blocksBetween } = require('../terrain/terrain')
const { ALONG, PORTAL, fillOpening, sheetAt } = require('./frame')

/**
 * @typedef {import('./frame').Axis} Axis
 * @typedef {import('./frame').Opening} Opening
 */

const OBSIDIAN = blockState('obsidian')
const SITE_SEARCH = 16
/** Where nothing suits, a portal is forced in from this height up, and so far under the roof at least. */
const FORCED = { lowest: 70, headroom: 9 }
const ACROSS = { x: ALONG.z, z: ALONG.x }

/** @type {(world: World, aim: Vec3) => Vec3 | undefined} */
function nearestPortalBlock({ terrain, dimension, portalChunks }, aim) {
  const reach = dimension.portalSearch
  const found = []
  for (let x = (aim.x - reach) >> 4; x <= (aim.x + reach) >> 4; x++) {
    for (let z = (aim.z - reach) >> 4; z <= (aim.z + reach) >> 4; z++) {
      if (!portalChunks.has(chunkKey(x, z)) && !terrain.land.mayHold?.(PORTAL, x, z)) continue
      const chunk = terrain.chunk(x, z)
      const lamps = [...chunk.lamps.keys()].map((index) => chunk.positionOf(index))
      found.push(...lamps.filter((lamp) => terrain.blockAt(lamp).name === PORTAL))
    }
  }
  return found
    .filter(({ x, z }) => Math.max(Math.abs(x - aim.x), Math.abs(z - aim.z)) <= reach)
    .sort((a, b) => a.distanceSquared(aim) - b.distanceSquared(aim) || a.y - b.y)[0]
}

/** @param {BlockState} block */
const givesWay = ({ isReplaceable, fluid }) => isReplaceable && !fluid

/** @type {(terrain: Terrain, corner: Vec3, axis: Axis) => boolean} on firm ground, and with nothing in the way */
function holdsFrame(terrain, corner, axis) {
  const [low, high] = [corner.minus(ALONG[axis]).offset(0, -1, 0), corner.plus(ALONG[axis].scaled(2)).offset(0, 3, 0)]
  for (const cell of blocksBetween(low, high)) {
    const block = terrain.blockAt(cell)
    if (cell.y < corner.y ? !block.fullCube : !givesWay(block)) return false
  }
  return true
}

/** @type {(world: World, aim: Vec3, axis: Axis) => Vec3 | undefined} the nearest with room on both sides, or else any */
function bestSite({ terrain, dimension }, aim, axis) {
  const floors = []
  for (let x = aim.x - SITE_SEARCH; x <= aim.x + SITE_SEARCH; x++) {
    for (let z = aim.z - SITE_SEARCH; z <= aim.z + SITE_SEARCH; z++) {
      const top = Math.min(dimension.highestPortalY - 4, terrain.chunk(x >> 4, z >> 4).topY + 1)
      for (let y = top; y > dimension.minY; y--) {
        if (givesWay(terrain.block(x, y, z)) && terrain.block(x, y - 1, z).fullCube) floors.push(new Vec3(x, y, z))
      }
    }
  }
  const sites = floors
    .filter((floor) => holdsFrame(terrain, floor, axis))
    .sort((a, b) => a.distanceSquared(aim) - b.distanceSquared(aim))
  const isRoomy = (/** @type {Vec3} */ site) =>
    [site.plus(ACROSS[axis]), site.minus(ACROSS[axis])].every((side) => holdsFrame(terrain, side, axis))
  return sites.find(isRoomy) ?? sites[0]
}

/** @type {(world: World, aim: Vec3, axis: Axis) => Vec3} with a ledge on each side */
function forceSite({ terrain, dimension }, aim, axis) {
  const corner = aim.minus(ALONG[axis])
  corner.y = Math.max(FORCED.lowest, Math.min(aim.y, dimension.highestPortalY - FORCED.headroom))
  const low = corner.minus(ACROSS[axis]).offset(0, -1, 0)
  for (const cell of blocksBetween(low, corner.offset(1, 2, 1)))
    terrain.setBlock(cell, cell.y < corner.y ? OBSIDIAN : AIR)
  return corner
}

/** @type {(world: World, aim: Vec3, axis: Axis) => Opening} */
function makePortal(world, aim, axis) {
  const corner = bestSite(world, aim, axis) ?? forceSite(world, aim, axis)
  for (let along = -1; along <= 2; along++) {
    for (let up = -1; up <= 3; up++) {
      const isFrame = along === -1 || along === 2 || up === -1 || up === 3
      if (isFrame) world.terrain.setBlock(corner.plus(ALONG[axis].scaled(along)).offset(0, up, 0), OBSIDIAN)
    }
  }
  const opening = { corner, axis, width: 2, height: 3 }
  fillOpening(world.terrain, opening)
  return opening
}

/** @type {(world: World, aim: Vec3, axis: Axis) => Opening} `aim` in whole numbers */
function farPortal(world, aim, axis) {
  const standing = nearestPortalBlock(world, aim)
  return standing ? sheetAt(world.terrain, standing) : makePortal(world, aim, axis)
}

module.exports = { ACROSS, farPortal }
