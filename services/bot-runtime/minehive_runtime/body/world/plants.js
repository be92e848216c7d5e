// What can be planted, and how far the swarm's own plants have grown.

const { DRY_SLOWDOWN, PLANTS } = require('../core/constants.json')

/** These grow upwards from a root, and come down with all that stands on the block that is cut. */
const STALK = /^(sugar_cane|bamboo|cactus)$/
/** Water keeps farmland wet from this far. */
const WATER_REACH = 4
/** @type {Record<string, number | undefined>} by block: the steps of growth from sowing to a harvest */
const STAGES = {
  wheat: 7,
  carrots: 7,
  potatoes: 7,
  beetroots: 3,
  nether_wart: 3,
  sweet_berry_bush: 2,
  melon_stem: 8,
  pumpkin_stem: 8,
  sugar_cane: 16,
  cactus: 16,
}

/** @typedef {(typeof PLANTS)[number]} Plant */

/** @param {Point} cell */
const above = ({ x, y, z }) => ({ x, y: y + 1, z })
/** @param {Point} cell */
const below = ({ x, y, z }) => ({ x, y: y - 1, z })

/** @param {Plant} plant whether the swarm keeps a record of its soil, which outlasts a harvest, and not of the plant */
const isKnownBySoil = ({ ground }) => ground === 'farmland' || ground === 'soul_sand'

/** @type {(terrain: Terrain, block: Point) => boolean} */
function isRoot(terrain, block) {
  const { name } = terrain.atPoint(block)
  return STALK.test(name) && terrain.atPoint(below(block)).name !== name
}

/** @type {(terrain: Terrain, soil: Point) => boolean} */
function isWatered(terrain, { x, y, z }) {
  for (let dx = -WATER_REACH; dx <= WATER_REACH; dx++) {
    for (let dz = -WATER_REACH; dz <= WATER_REACH; dz++) {
      if (terrain.at(x + dx, y, z + dz).water || terrain.at(x + dx, y + 1, z + dz).water) return true
    }
  }
  return false
}

/** @type {(terrain: Terrain, plant: Plant, cell: Point) => boolean} whether it stands there, with nothing to take yet */
function isYoung(terrain, plant, cell) {
  const { name, crop, unripe } = terrain.atPoint(cell)
  if (name === plant.block && STALK.test(name)) return terrain.atPoint(above(cell)).name !== name
  return name === plant.young && (unripe || !crop)
}

/**
 * @param {BotBody} body
 * @param {Plant} plant
 * @param {Point} near
 * @param {number} radius
 * @returns {Point[]} the swarm's plants of that kind that are not ripe, nearest first
 */
function ownYoung({ belongings, terrain }, plant, near, radius) {
  /** @param {Point} cell */
  const distance = ({ x, z }) => Math.hypot(x - near.x, z - near.z)
  return belongings
    .around(near, radius)
    .filter(({ placed, block }) => placed && (!isKnownBySoil(plant) || block === plant.ground))
    .map(({ position: { x, y, z } }) => ({ x, y: y + Number(isKnownBySoil(plant)), z }))
    .filter((cell) => distance(cell) <= radius && isYoung(terrain, plant, cell))
    .sort((a, b) => distance(a) - distance(b))
}

/** @type {(terrain: Terrain, plant: Plant, cell: Point) => number} on average, for a young one */
function secondsToRipen(terrain, plant, cell) {
  const { name, template } = terrain.atPoint(cell)
  const grown = Number(template?.getProperties().age ?? 0) / (STAGES[name] ?? Infinity)
  const isDry = plant.ground === 'farmland' && !isWatered(terrain, below(cell))
  return plant.seconds * (1 - grown) * (isDry ? DRY_SLOWDOWN : 1)
}

module.exports = {
  PLANTS,
  STALK,
  WATER_REACH,
  above,
  below,
  isKnownBySoil,
  isRoot,
  isWatered,
  isYoung,
  ownYoung,
  secondsToRipen,
}
