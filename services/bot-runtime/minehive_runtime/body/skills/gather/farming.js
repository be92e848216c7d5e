// Taking crops so that the field goes on bearing.

const { CROP_SEEDS } = require('../../core/constants.json')
const { Failure, Task } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { countItems } = require('../../world/items/inventory')
const { above, below } = require('../../world/plants')
const { occupies } = require('../../world/players')
const { FACES, TOP_FACE, feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { clickStation, reachStation } = require('../use/stations')
const { haul } = require('./haul')
const { fetchDrops } = require('./fetch-drops')
const { dropsAround } = require('./mining')

/** @type {Record<string, string>} */
const SEEDS = { ...CROP_SEEDS, nether_wart: 'nether_wart', cocoa: 'cocoa_beans' }
/** How long a bot that was stopped may take to replant. A reflex may be waiting. */
const LAST_SEED_MS = 4000
const AT_HAND = 2.5
const PRICKLY = /^(cactus|sweet_berries)$/
const COCOA_TRUNK = /jungle_(log|wood)$/

/**
 * Walks to where the top of a soil block can be clicked, unless it is at hand.
 * @param {Task} task
 * @param {Point} soil
 * @param {(cell: Point) => boolean} [suits] where the bot may stand
 */
async function reachSoil(task, soil, suits = (cell) => cell.y > soil.y) {
  const { position } = task.bot.entity
  const isAtHand = position.distanceTo(feetIn(above(soil))) < AT_HAND && suits(cellOf(task.terrain, position))
  return isAtHand || reachStation(task, soil, suits)
}

/**
 * Clicks the top of a soil block with an item.
 * @param {Task} task
 * @param {string} item
 * @param {Point} soil
 * @param {() => boolean} hasWorked
 */
async function workSoil(task, item, soil, hasWorked) {
  if (!(await reachSoil(task, soil))) return false
  await hold(task, item)
  return persist(task, () => {
    clickStation(task, soil, TOP_FACE)
    return takesEffect(task, hasWorked)
  })
}

/** @type {(task: Task, seed: string, soil: Point) => Promise<boolean>} */
async function plantIn(task, seed, soil) {
  // A cactus or a bush cannot go where the bot stands.
  const isClear = (/** @type {Point} */ cell) => cell.y > soil.y && (cell.x !== soil.x || cell.z !== soil.z)
  if (PRICKLY.test(seed) && !(await reachStation(task, soil, isClear))) return false
  return workSoil(task, seed, soil, () => !task.terrain.atPoint(above(soil)).air)
}

/** @type {(terrain: Terrain, cell: Point) => number} the face of the trunk that a pod there would hang on, or -1 */
const trunkFace = (terrain, { x, y, z }) =>
  FACES.findIndex((face) => face.y === 0 && COCOA_TRUNK.test(terrain.at(x - face.x, y, z - face.z).name))

/** @type {(task: Task, cell: Point) => Promise<boolean>} */
async function hangPod(task, cell) {
  const face = trunkFace(task.terrain, cell)
  const trunk = FACES[face].scaled(-1).offset(cell.x, cell.y, cell.z)
  // The pod is solid, so the bot must not stand in its place.
  const isClear = (/** @type {Point} */ feet) => !occupies(feetIn(feet), cell)
  if (!(await reachStation(task, trunk, isClear))) return false
  await hold(task, SEEDS.cocoa)
  return persist(task, () => {
    clickStation(task, trunk, face)
    return takesEffect(task, () => !task.terrain.atPoint(cell).air)
  })
}

/**
 * Plants again where a crop was taken, with its own seed if the bot has no other.
 * @param {Task} task
 * @param {string} seed
 * @param {Point} cell
 */
async function replant(task, seed, cell) {
  const { bot, body, terrain } = task
  const [soil, isPod] = [below(cell), seed === SEEDS.cocoa]
  const carried = await body.windows.confirm(task)
  const hasHold = isPod ? trunkFace(terrain, cell) >= 0 : /^(farmland|soul_sand)$/.test(terrain.atPoint(soil).name)
  if (!terrain.atPoint(cell).air || !hasHold) return
  if (!carried[seed]) {
    await fetchDrops(task, await dropsAround(task, cell))
    await body.windows.confirm(task)
  }
  // If another picked the seed up, the next plant's will do.
  if (!countItems(bot)[seed]) return cell
  if (!(await (isPod ? hangPod(task, cell) : plantIn(task, seed, soil))))
    throw new Failure('refused', `Could not plant ${seed} again at ${spot(cell)}.`)
  await body.windows.confirm(task)
}

/**
 * Collects blocks. If they are a crop it plants each again, even when it is stopped.
 * @param {TaskOf<'collect'>} task
 * @param {import('./haul').Job & {bare?: Point[]}} job `bare` cells are still to be planted
 */
async function haulAndReplant(task, job) {
  const [crop] = job.blocks
  const seed = SEEDS[crop]
  let bare = job.bare ?? []
  /** @param {Task} worker */
  async function replantAll(worker) {
    for (const cell of bare) if (!(await replant(worker, seed, cell))) bare = bare.filter((other) => other !== cell)
  }
  /** @type {import('./haul').Care} */
  const care = {
    before: (cell) => bare.push(cell),
    after: () => replantAll(task),
    rest: () => ({ bare }),
  }
  try {
    return await haul(task, job, seed ? care : undefined)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    if (bare.length === 0 || ['died', 'disconnected', 'refused'].includes(error.code)) throw error
    const last = new Task(task.body)
    const timer = setTimeout(() => last.stop(error), LAST_SEED_MS)
    await replantAll(last).finally(() => clearTimeout(timer))
    throw error
  }
}

/** @type {Skill<'harvest'>} */
async function harvest(task, job) {
  try {
    return await haulAndReplant(task, job)
  } catch (error) {
    const isGone = error instanceof Failure && (error.code === 'none_nearby' || /is not ripe/.test(error.message))
    throw isGone ? new Failure('gone', error.message) : error
  }
}

module.exports = { haulAndReplant, plantIn, reachSoil, workSoil, skills: { harvest } }
