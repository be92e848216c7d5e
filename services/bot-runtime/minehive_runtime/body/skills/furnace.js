// A furnace that works while the bot is away: loading it, and fetching what came out.

const { blockTarget } = require('../claims/claims')
const { withinTicks } = require('../hands/effects')
const { isEmpty, sum, surplus } = require('../hands/inventory')
const { Failure } = require('../task')
const { amounts, spot } = require('../words')
const { makeRoom } = require('./jettison')
const { report } = require('./resuming')
const { contents, moveAll, ownSlots, requireOpen, takeSlot } = require('./shifting')
const { COLD_MS, FUEL, INPUT, LOOK_MS, OUTPUT, STALL_MS, TICKS_PER_ITEM, isLit, staysCold } = require('./smelt')
const { openAt } = require('./stations')

const LIGHTING_TICKS = 40

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {import('../hands/inventory').Items} Items
 * @typedef {import('./shifting').Window} Window
 */

const FURNACE = { label: 'furnace', wants: (/** @type {{name: string}} */ { name }) => /furnace$|^smoker$/.test(name) }

/** @param {Window} [window] */
function insideOf(window) {
  return window ? { contents: contents(window, [INPUT, OUTPUT]), fuel: contents(window, [FUEL]) } : {}
}

/**
 * Adds the fuel that the bot brought. Fuel of another kind stays if it is enough, and else has to make way.
 * @param {Task} task
 * @param {Window} window
 * @param {Items} fuel
 * @param {Items} burnTicks
 * @param {(moved: Items) => void} onMoved
 */
async function stoke(task, window, fuel, burnTicks, onMoved) {
  const inside = window.slots[FUEL]
  if (inside && !isEmpty(fuel) && !fuel[inside.name]) {
    const needed = (window.slots[INPUT]?.count ?? 0) * TICKS_PER_ITEM
    if ((burnTicks[inside.name] ?? 0) * inside.count >= needed) return
    await takeSlot(task, window, FUEL)
  }
  await moveAll(task, window, { items: fuel, from: ownSlots(window), to: [FUEL] }, onMoved)
}

/**
 * Fills an idle furnace, and is done once it burns.
 * @param {Task} task
 * @param {object} args
 * @param {Point} args.furnace
 * @param {string} args.item
 * @param {number} args.count
 * @param {Items} args.fuel
 * @param {Items} args.burnTicks of every fuel
 * @param {Items} [args.put] what went in before an interruption
 */
async function load(task, { furnace, item, count, fuel, burnTicks, put = {} }) {
  const { body } = task
  /** @type {Window | undefined} */
  let window
  report(
    task,
    () => insideOf(window),
    () => ({ put }),
  )
  /** @param {Items} moved */
  const note = (moved) => {
    put = sum(put, moved)
  }
  const input = { [item]: count }
  const all = sum(input, fuel)
  task.keep = new Set(Object.keys(all))
  const missing = surplus(surplus(all, put), await body.windows.confirm(task))
  if (!isEmpty(missing)) throw new Failure('missing_items', `The inventory lacks ${amounts(missing)}.`)

  window = await openAt(task, FURNACE, furnace)
  const where = `${task.terrain.atPoint(furnace).name} at ${spot(furnace)}`
  const target = blockTarget(FURNACE.label, furnace)
  const rival = body.claims.rival(target)
  const held = contents(window, [INPUT, OUTPUT])
  if (isEmpty(put) && (rival || !isEmpty(held))) {
    const why = rival ? `${rival.holder} has claimed it` : `it holds ${amounts(held)}`
    throw new Failure('in_use', `The ${where} is in use: ${why}.`)
  }
  if (!rival) body.claims.set(target)
  await moveAll(task, window, { items: surplus(input, put), from: ownSlots(window), to: [INPUT] }, note)
  const loaded = Math.min(put[item] ?? 0, count)
  if (loaded === count) await stoke(task, window, surplus(all, put), burnTicks, note)
  const isAtWork = () => isLit(task, furnace) || window?.slots[OUTPUT]
  if (loaded === count && (await withinTicks(task, isAtWork, LIGHTING_TICKS)))
    return `Loaded the ${where} with ${count} ${item}.`

  await takeSlot(task, window, INPUT)
  if (loaded < count) throw new Failure('no_room', `The ${where} took only ${loaded} of ${count} ${item}.`)
  if (!burnTicks[window.slots[FUEL]?.name ?? '']) throw new Failure('no_fuel', `The ${where} has no fuel.`)
  if (!isEmpty(surplus(put, input))) await takeSlot(task, window, FUEL)
  throw new Failure('not_made', `The ${where} does not smelt ${item}.`)
}

/**
 * Takes `count` of `item` out of a furnace as they are ready. All that is ready is taken, even if that is more.
 * @param {Task} task
 * @param {{furnace: Point, item: string, count: number, inputs: string[]}} args `inputs` are smelted into `item`
 */
async function unload(task, { furnace, item, count, inputs }) {
  /** @type {Window | undefined} */
  let window
  let taken = 0
  report(
    task,
    () => ({ ...insideOf(window), taken: taken > 0 ? { [item]: taken } : {} }),
    () => ({ count: count - taken }),
  )
  if (count <= 0) return `Took the ${item}.`
  await makeRoom(task, { [item]: count })
  window = await openAt(task, FURNACE, furnace)
  const where = `${task.terrain.atPoint(furnace).name} at ${spot(furnace)}`
  /** @type {(code: string, why: string) => Failure} */
  const short = (code, why) => new Failure(code, `Took ${taken} of ${count} ${item} from the ${where}: ${why}.`)
  let [lastOutput, lastFlame] = [performance.now(), performance.now()]
  while (taken < count) {
    requireOpen(task, window)
    const [input, output] = [window.slots[INPUT], window.slots[OUTPUT]]
    if (output?.name === item) {
      const part = (await takeSlot(task, window, OUTPUT))[item]
      if (!part && window.slots[OUTPUT]) throw short('inventory_full', 'there is no room for more')
      taken += part ?? 0
      lastOutput = performance.now()
      continue
    }
    const foreign = output ?? (input && !inputs.includes(input.name) ? input : null)
    if (foreign) throw short('in_use', `it holds someone else's ${foreign.name}`)
    if (!input) {
      // The two slots are updated one after the other.
      await task.body.windows.confirm(task)
      if (isEmpty(contents(window, [INPUT, OUTPUT]))) throw short('gone', 'it is empty')
    }
    if (isLit(task, furnace)) lastFlame = performance.now()
    if (performance.now() - lastFlame > COLD_MS && (await staysCold(task, furnace, window))) {
      const back = await takeSlot(task, window, INPUT)
      throw short('no_fuel', `the fuel ran out, so the bot took back ${amounts(back)}`)
    }
    if (performance.now() - lastOutput > STALL_MS) throw short('not_made', 'it made no more')
    await task.until(() => window?.slots[OUTPUT], LOOK_MS)
  }
  return `Took ${taken} ${item} from the ${where}.`
}

module.exports = { FURNACE, insideOf, load, unload }
