// Taking crops so that the field goes on bearing, and sowing it.

const { CROP_SEEDS, FIELD_EDGE } = require('../../core/constants.json')
const { Failure, Task } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { Policy } = require('../../motion/policy')
const { bringIntoView } = require('../../motion/travel')
const { countItems, ownStacks } = require('../../world/items/inventory')
const { scan } = require('../../world/terrain/scan')
const { TOP_FACE, feetIn } = require('../../world/terrain/sight')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { clickStation, reachStation } = require('../use/stations')
const { haul } = require('./haul')
const { fetchDrops } = require('./fetch-drops')
const { dropsAround } = require('./mining')

/** @type {Record<string, string>} */
const SEEDS = { ...CROP_SEEDS, nether_wart: 'nether_wart' }
const TILLABLE = /^(grass_block|dirt|dirt_path)$/
/** How long a bot that was stopped may take to replant. A reflex may be waiting. */
const LAST_SEED_MS = 4000
const FIELD_RADIUS = 16
const WATER_REACH = 4
const MAX_MISSES = 4
/** Blocks of walking that it is worth to find ready farmland, wet ground, and ground that joins a field. */
const WORTH = { tilled: 64, wet: 32, joined: 4 }

/**
 * Clicks the top of a soil block with an item.
 * @param {Task} task
 * @param {string} item
 * @param {Point} soil
 * @param {() => boolean} hasWorked
 */
async function workSoil(task, item, soil, hasWorked) {
  const { position } = task.bot.entity
  const isAtHand = position.distanceTo(feetIn(soil).offset(0, 1, 0)) < 2.5 && position.y > soil.y
  if (!isAtHand && !(await reachStation(task, soil, (cell) => cell.y > soil.y))) return false
  await hold(task, item)
  return persist(task, () => {
    clickStation(task, soil, TOP_FACE)
    return takesEffect(task, hasWorked)
  })
}

/** @type {(task: Task, seed: string, soil: Point) => Promise<boolean>} */
const plant = (task, seed, soil) => workSoil(task, seed, soil, () => !task.terrain.at(soil.x, soil.y + 1, soil.z).air)

/**
 * Plants again where a crop was taken, with its own seed if the bot has no other.
 * @param {Task} task
 * @param {string} seed
 * @param {Point} cell
 */
async function replant(task, seed, cell) {
  const { bot, body, terrain } = task
  const soil = { x: cell.x, y: cell.y - 1, z: cell.z }
  const carried = await body.windows.confirm(task)
  if (!terrain.atPoint(cell).air || !/^(farmland|soul_sand)$/.test(terrain.atPoint(soil).name)) return
  if (!carried[seed]) {
    await fetchDrops(task, await dropsAround(task, cell))
    await body.windows.confirm(task)
  }
  // If another picked the seed up, the next plant's will do.
  if (!countItems(bot)[seed]) return cell
  if (!(await plant(task, seed, soil))) throw new Failure('refused', `Could not plant ${seed} again at ${spot(cell)}.`)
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

/**
 * @param {Terrain} terrain
 * @param {Point} soil
 */
function isWatered(terrain, { x, y, z }) {
  for (let dx = -WATER_REACH; dx <= WATER_REACH; dx++) {
    for (let dz = -WATER_REACH; dz <= WATER_REACH; dz++) if (terrain.at(x + dx, y, z + dz).water) return true
  }
  return false
}

/**
 * The best bare soil that the bot may plant in.
 * @param {Task} task
 * @param {Point} near
 * @param {string} ready the block that takes the seed as it is
 * @param {boolean} mayTill
 * @returns {Promise<Point | undefined>}
 */
async function chooseSoil(task, near, ready, mayTill) {
  const { bot, terrain } = task
  const policy = new Policy(task)
  let [best, least] = [/** @type {Point | undefined} */ (undefined), Infinity]
  /** @param {{name: string}} state */
  const wants = ({ name }) => name === ready || (mayTill && TILLABLE.test(name))
  await scan(task, feetIn(near).floor(), FIELD_RADIUS, wants, ({ name }, x, y, z) => {
    const [soil, cell] = [
      { x, y, z },
      { x, y: y + 1, z },
    ]
    if (!terrain.atPoint(cell).air || task.refused.has(keyOf(soil)) || policy.rules.againstChanging(cell)) return
    const isJoined = SIDES.some(([dx, dz]) => terrain.at(x + dx, y, z + dz).name === ready)
    const worth =
      name === ready ? WORTH.tilled : Number(isWatered(terrain, soil)) * WORTH.wet + Number(isJoined) * WORTH.joined
    const cost = feetIn(cell).distanceTo(name === ready ? bot.entity.position : feetIn(near)) - worth
    if (cost >= least) return
    // A field grows at its edge.
    if (name === ready || [null, FIELD_EDGE].includes(policy.againstTaking(soil))) [best, least] = [soil, cost]
  })
  return best
}

/** @type {Skill<'sow'>} */
async function sow(task, { seed, count, near }) {
  const { bot, body, terrain } = task
  let sown = 0
  task.report(
    () => ({ sown }),
    () => ({ count: count - sown }),
  )
  if (!Object.values(SEEDS).includes(seed)) throw new Failure('unknown', `Bots do not know how to sow ${seed}.`)
  const ready = seed === 'nether_wart' ? 'soul_sand' : 'farmland'
  /** @type {typeof task.failure} */
  const short = (code, why) => new Failure(code, `Sowed ${sown} of ${count} ${seed}: ${why}.`)
  await bringIntoView(task, near, FIELD_RADIUS)
  for (let misses = 0; sown < count; ) {
    if (misses === MAX_MISSES) throw short('refused', 'the soil is out of reach, or the server does not allow it')
    if (!(await body.windows.confirm(task))[seed]) throw short('missing_items', 'the bot has no more')
    const hoe = ready === 'farmland' && ownStacks(bot).find(({ name }) => name.endsWith('_hoe'))
    const soil = await chooseSoil(task, near, ready, Boolean(hoe))
    if (!soil) throw short('no_room', `no ${ready} near ${spot(near)} is bare${hoe ? '' : ', and the bot has no hoe'}`)
    const isReady = () => terrain.atPoint(soil).name === ready
    if (hoe && !isReady()) await workSoil(task, hoe.name, soil, isReady)
    const isSown = isReady() && (await plant(task, seed, soil))
    if (!isSown) task.refused.add(keyOf(soil))
    sown += Number(isSown)
    misses = isSown ? 0 : misses + 1
  }
  return `Sowed ${count} ${seed} near ${spot(near)}.`
}

module.exports = { haulAndReplant, skills: { harvest, sow } }
