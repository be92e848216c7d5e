const { blockTarget } = require('../claims/claims')
const { withinTicks } = require('../hands/effects')
const { isEmpty, sum } = require('../hands/inventory')
const { Failure } = require('../task')
const { amounts, spot } = require('../words')
const { report } = require('./resuming')
const { contents, moveStack, ownSlots, requireOpen, takeSlot } = require('./shifting')
const { findStations, openStation } = require('./stations')

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
const TICKS_PER_ITEM = 200
const LOOK_MS = 100
/** A furnace that has just been fed takes a moment to light. */
const COLD_MS = 1500
/** Four times what one item takes. */
const STALL_MS = 40_000

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {import('./shifting').Window} Window
 *
 * @typedef {object} Batch
 * @property {string} item
 * @property {string} result
 * @property {number} count
 * @property {[string, number][]} fuels names with their burn ticks, the first choice first
 * @property {Point} [furnace]
 * @property {number} [loaded] how many of `count` are in the furnace from before an interruption
 * @property {boolean} [fed] whether the fuel in the furnace is the bot's
 */

/** @type {import('./stations').Kind} */
const FURNACE = { label: 'furnace', wants: ({ name }) => name === 'furnace', radius: 16, lacking: 'needs_furnace' }

/** @type {(task: Task, furnace: Point) => boolean} */
const isLit = ({ terrain }, furnace) => terrain.atPoint(furnace).template?.getProperties().lit === true

/**
 * The flame shows a tick after the fuel is gone, and the server may have stalled in between.
 * @type {(task: Task, furnace: Point, window: Window) => Promise<boolean>}
 */
const staysCold = async (task, furnace, window) =>
  !(await withinTicks(task, () => isLit(task, furnace) || window.slots[OUTPUT], 1))

/**
 * Opens a furnace that holds nobody else's work.
 * @param {Task} task
 * @param {Batch} batch
 */
async function openFreeFurnace(task, { furnace, loaded }) {
  const { body } = task
  /** @type {Failure | undefined} */
  let obstacle
  for (const block of furnace ? [furnace] : await findStations(task, FURNACE)) {
    obstacle = new Failure('needs_furnace', `The furnace at ${spot(block)} is in use; !clearFurnace empties it.`)
    const target = blockTarget(FURNACE.label, block)
    try {
      // A batch takes too long to wait for, and the bot may carry a furnace of its own.
      if (loaded) body.claims.set(target)
      else await body.claims.take(task, target, 0)
      const opened = await openStation(task, FURNACE, [block])
      if (loaded) return opened
      if ((await body.claims.confirm(task, block)) && isEmpty(contents(opened.window, [INPUT, OUTPUT]))) return opened
      await body.windows.tidy()
    } catch (error) {
      if (!(error instanceof Failure) || !['no_path', 'refused', 'claimed'].includes(error.code)) throw error
      obstacle = new Failure('needs_furnace', error.message)
    }
  }
  throw obstacle
}

/**
 * Smelts `count` of an item, waiting at the furnace, and takes back what is left over.
 * @param {Task} task
 * @param {Batch} batch
 */
async function smelt(task, batch) {
  const { item, result, count, fuels } = batch
  let { furnace, loaded = 0, fed = false } = batch
  let smelted = 0
  /** @type {import('../hands/inventory').Items} */
  let left = {}
  report(
    task,
    () => ({ smelted, gained: smelted > 0 ? { [result]: smelted } : {}, furnace, left }),
    () => ({ count: count - smelted, loaded: loaded - smelted, furnace, fed }),
  )
  if (count === 0) return `Smelted the ${item}.`
  const { block, window } = await openFreeFurnace(task, batch)
  furnace = block
  const own = ownSlots(window)

  async function feed() {
    // A lava bucket leaves its bucket behind.
    if (window.slots[FUEL]?.name === 'bucket') await takeSlot(task, window, FUEL)
    if (window.slots[FUEL] || !window.slots[INPUT]) return
    const carried = contents(window, own)
    for (const [name, ticks] of fuels) {
      const spare = (carried[name] ?? 0) - (name === item ? count - loaded : 0) - (name === result ? smelted : 0)
      const most = Math.min(spare, Math.ceil(((count - smelted) * TICKS_PER_ITEM) / ticks))
      if ((await moveStack(task, window, { name, most, from: own, to: [FUEL] })) === 0) continue
      fed = true
      return
    }
  }

  /** @returns {Promise<Failure | null>} */
  async function tend() {
    let [lastOutput, lastFlame] = [performance.now(), performance.now()]
    while (smelted < count) {
      requireOpen(task, window)
      if (window.slots[OUTPUT]) {
        const taken = (await takeSlot(task, window, OUTPUT))[result]
        if (!taken) return new Failure('inventory_full', `there is no room for the ${result}`)
        smelted += taken
        lastOutput = performance.now()
        continue
      }
      loaded += await moveStack(task, window, { name: item, most: count - loaded, from: own, to: [INPUT] })
      await feed()
      if (isLit(task, block) || (window.slots[FUEL] && window.slots[INPUT])) lastFlame = performance.now()
      if (performance.now() - lastFlame > COLD_MS && window.slots[INPUT] && (await staysCold(task, block, window))) {
        return new Failure('no_fuel', 'the fuel ran out')
      }
      if (performance.now() - lastOutput > STALL_MS) return new Failure('not_made', 'the furnace made no more')
      await task.sleep(LOOK_MS)
    }
    return null
  }

  const shortfall = await tend()
  if (window.slots[INPUT]?.name === item) loaded -= (await takeSlot(task, window, INPUT))[item] ?? 0
  if (fed) await takeSlot(task, window, FUEL)
  left = contents(window, fed ? [INPUT, FUEL, OUTPUT] : [INPUT, OUTPUT])
  const remark = isEmpty(left) ? '' : ` ${amounts(left)} stayed in the furnace at ${spot(block)}.`
  if (!shortfall) return `Smelted ${count} ${item} into ${result}.${remark}`
  throw new Failure(shortfall.code, `Smelted ${smelted} of ${count} ${item}: ${shortfall.message}.${remark}`)
}

/**
 * Takes everything out of the nearest furnace.
 * @param {Task} task
 */
async function clearFurnace(task) {
  /** @type {import('../hands/inventory').Items} */
  let taken = {}
  task.progress = () => ({ taken })
  const kind = { ...FURNACE, radius: 32, lacking: 'none_nearby' }
  const { block, window } = await openStation(task, kind, await findStations(task, kind))
  await task.body.claims.take(task, blockTarget(kind.label, block), 0)
  for (const slot of [INPUT, FUEL, OUTPUT]) taken = sum(taken, await takeSlot(task, window, slot))
  const took = `Took ${amounts(taken)} from the furnace at ${spot(block)}.`
  const left = contents(window, [INPUT, FUEL, OUTPUT])
  if (!isEmpty(left)) throw new Failure('inventory_full', `${took} There is no room for ${amounts(left)}.`)
  return took
}

module.exports = {
  COLD_MS,
  FUEL,
  INPUT,
  LOOK_MS,
  OUTPUT,
  STALL_MS,
  TICKS_PER_ITEM,
  clearFurnace,
  isLit,
  smelt,
  staysCold,
}
