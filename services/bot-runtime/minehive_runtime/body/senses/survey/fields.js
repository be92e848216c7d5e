// The swarm's plants that are still growing, and ground for more. A plan is told of both as it is of deposits.

const { shareTime } = require('../../core/time-slices')
const { PLANTS, WATER_REACH, above, ownYoung, secondsToRipen } = require('../../world/plants')
const { Ground, slownessWith } = require('./ground')

const MOST_SITES = 3
const SITE_SPACING = 12
const LEAST_PLANTS = 4
/** With fewer tilled blocks around it, a crop takes more than half an hour. */
const LEAST_SURROUND = 4
/** Plants this near each other are one field. */
const FIELD_RADIUS = 16
/** Of the places that turn out to be too cramped, so many are looked at. */
const MOST_TRIED = 150

/**
 * @typedef {import('../../world/plants').Plant} Plant
 * @typedef {{position: Point, count: number, slowness: number}} Site `position` is just above the soil
 */

/** @type {(a: Point, b: Point) => number} */
const across = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)
/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length
/** @type {(middle: Point, soil: Point) => boolean} */
const isInSquare = (middle, { x, z }) => Math.max(Math.abs(x - middle.x), Math.abs(z - middle.z)) <= WATER_REACH

/**
 * @param {Ground} ground
 * @param {Point} middle
 * @param {Point[]} places
 * @param {(soil: Point) => boolean} isWet
 * @returns {Site}
 */
function fieldAround(ground, middle, places, isWet) {
  const surrounds = places
    .filter((soil) => isInSquare(middle, soil) && isWet(soil) && ground.isUsable(soil))
    .map((soil) => ground.surroundOf(soil, isWet).length)
    .filter((around) => around >= LEAST_SURROUND)
  return { position: above(middle), count: surrounds.length, slowness: mean(surrounds.map(slownessWith)) }
}

/** @typedef {(ground: Ground, soil: Point, places: Point[]) => Site | null} Judge null if it is not worth a closer look */

/** @type {Judge} */
function byWater(ground, soil, places) {
  if (soil.x % 2 !== 0 || !ground.isWatered(soil) || !ground.isUsable(soil)) return null
  return fieldAround(ground, soil, places, (other) => ground.isWatered(other))
}

/** @type {Judge} its middle lies between two rows, where water can be poured */
function roundAWell(ground, soil, places) {
  const well = { ...soil, z: soil.z + 1 }
  if (soil.x % 2 !== 0 || !ground.holdsWater(well)) return null
  return fieldAround(ground, well, places, (other) => other.y === well.y && isInSquare(well, other))
}

/** @type {Judge} */
function untilled(ground, soil, places) {
  if (!ground.isUsable(soil)) return null
  const count = places.filter((other) => across(other, soil) <= SITE_SPACING && ground.isUsable(other)).length
  return { position: above(soil), count, slowness: 1 }
}

/** @type {(policy: Policy, plant: Plant, judge: Judge, origin: Point, radius: number) => Promise<Site[]>} */
async function findSites(policy, plant, judge, origin, radius) {
  const ground = new Ground(policy, plant)
  const places = await ground.places(origin, radius)
  /** @type {Site[]} */
  const sites = []
  let tried = 0
  for (const soil of places) {
    if (sites.length === MOST_SITES || tried === MOST_TRIED) break
    if (sites.some(({ position }) => across(position, soil) < SITE_SPACING)) continue
    await shareTime(policy.task)
    const site = judge(ground, soil, places)
    tried += Number(site !== null)
    if (site && site.count >= (judge === untilled ? 1 : LEAST_PLANTS)) sites.push(site)
  }
  return sites
}

/** @type {(task: Task, plant: Plant, origin: Point, radius: number) => Reports.Deposit[]} */
function findGrowing({ body, terrain }, plant, origin, radius) {
  /** @type {Point[][]} */
  const fields = []
  // In a fixed order, so that all bots name a field after the same plant.
  for (const cell of ownYoung(body, plant, origin, radius).sort((a, b) => a.x - b.x || a.z - b.z)) {
    const field = fields.find(([first]) => across(first, cell) <= FIELD_RADIUS)
    if (field) field.push(cell)
    else fields.push([cell])
  }
  return fields.map((cells) => {
    const seconds = Math.round(mean(cells.map((cell) => secondsToRipen(terrain, plant, cell))))
    return { block: plant.own_plants, count: cells.length, position: cells[0], cover: 0, ripens_in: seconds }
  })
}

/**
 * @param {Policy} policy
 * @param {{names: string[], origin: Point, radius: number}} search
 * @returns {Promise<Reports.Deposit[]>}
 */
async function findFields(policy, { names, origin, radius }) {
  const deposits = []
  /** @type {Map<string, Site[]>} plants that want the same ground share a search */
  const found = new Map()
  for (const plant of PLANTS) {
    if (names.includes(plant.own_plants)) deposits.push(...findGrowing(policy.task, plant, origin, radius))
    for (const block of [plant.free_ground, plant.watered_ground].filter((name) => names.includes(name))) {
      const judge = block === plant.watered_ground ? byWater : plant.ground === 'farmland' ? roundAWell : untilled
      const key = `${plant.ground} ${judge.name}`
      const sites = found.get(key) ?? (await findSites(policy, plant, judge, origin, radius))
      found.set(key, sites)
      for (const { position, count, slowness } of sites) {
        deposits.push({ block, count, position, cover: 0, ripens_in: Math.round(plant.seconds * slowness) })
      }
    }
  }
  return deposits
}

module.exports = { FIELD_RADIUS, findFields }
