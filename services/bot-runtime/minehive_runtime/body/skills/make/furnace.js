// A furnace that works while the bot is away: loading it, and fetching what came out.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { contents, moveAll, requireOpen } = require('../../hands/moving-items')
const { TICKS_PER_ITEM } = require('../../world/belongings/furnace-load')
const { blockTarget } = require('../../world/claims/claims')
const { isEmpty, sum, surplus } = require('../../world/items/inventory')
const { makeRoom } = require('../store/jettison')
const { openAt } = require('../use/stations')
const { FUEL, INPUT, OUTPUT, OpenFurnace } = require('./open-furnace')
const { COLD_MS, LOOK_MS, STALL_MS, isLit, staysCold } = require('./smelt')

const LIGHTING_TICKS = 40

const FURNACE = { label: 'furnace', wants: (/** @type {{name: string}} */ { name }) => /furnace$|^smoker$/.test(name) }

/**
 * Adds the fuel that the bot brought. Fuel of another kind stays if it is enough, and else has to make way.
 * @param {InstanceType<typeof OpenFurnace>} open
 * @param {Items} fuel
 * @param {Items} burnTicks
 * @param {(moved: Items) => void} onMoved
 */
async function stoke(open, fuel, burnTicks, onMoved) {
  const { slots } = open.window
  const inside = slots[FUEL]
  if (inside && !isEmpty(fuel) && !fuel[inside.name]) {
    const needed = (slots[INPUT]?.count ?? 0) * TICKS_PER_ITEM
    if ((burnTicks[inside.name] ?? 0) * inside.count >= needed) return
    await open.take(FUEL)
  }
  await moveAll(fuel, (name, most) => open.putFuel(name, burnTicks[name] ?? 0, most), onMoved)
}

/**
 * What a load takes of the fuel that the owner had put in. If that made way for another kind, all of it.
 * @param {Items} owners
 * @param {Items} added by the bot
 * @param {number} smelts
 * @param {Items} burnTicks
 * @returns {Items}
 */
function fuelUsed(owners, added, smelts, burnTicks) {
  const [[name, count] = ['', 0]] = Object.entries(owners)
  const burnt = burnTicks[name] ? Math.ceil((smelts * TICKS_PER_ITEM) / burnTicks[name]) - (added[name] ?? 0) : 0
  const used = isEmpty(added) || added[name] ? Math.min(count, burnt) : count
  return used > 0 ? { [name]: used } : {}
}

/** @type {Skill<'load', {put: Items}>} `put` went in before an interruption. */
async function load(task, { furnace, item, result, count, fuel, put = {} }) {
  const { body } = task
  const burnTicks = body.fuels
  if (!furnace) throw new Failure('gone', 'The furnace was never put down.')
  /** @type {InstanceType<typeof OpenFurnace> | undefined} */
  let open
  /** @type {Items} */
  let used = {}
  task.report(
    () => ({ ...open?.facts, ...(!isEmpty(used) && { used }) }),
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

  const window = await openAt(task, FURNACE, furnace)
  const opened = new OpenFurnace(task, furnace, window)
  open = opened
  const where = `${task.terrain.atPoint(furnace).name} at ${spot(furnace)}`
  const target = blockTarget(FURNACE.label, furnace)
  const rival = body.claims.rival(target)
  const held = contents(window, open.holdsOthers && !open.isOffered ? [INPUT, FUEL, OUTPUT] : [INPUT, OUTPUT])
  if (isEmpty(put) && (rival || !isEmpty(held))) {
    const why = rival ? `${rival.holder} has claimed it` : `it holds ${amounts(held)}`
    throw task.failure('in_use', `The ${where} is in use: ${why}.`)
  }
  if (!rival) body.claims.set(target)
  // Fuel that is there catches fire as soon as the items are in.
  const fuelBefore = surplus(contents(window, [FUEL]), open.ours)
  await moveAll(surplus(input, put), (_, most) => opened.putInput(item, result, most), note)
  const loaded = Math.min(put[item] ?? 0, count)
  if (loaded === count) await stoke(open, surplus(all, put), burnTicks, note)
  const isAtWork = () => isLit(task, furnace) || window.slots[OUTPUT]
  const hasLit = loaded === count && (await withinTicks(task, isAtWork, LIGHTING_TICKS))
  await body.windows.confirm(task)
  await open.look()
  if (hasLit) {
    used = fuelUsed(fuelBefore, surplus(put, input), count, burnTicks)
    return `Loaded the ${where} with ${count} ${item}.`
  }

  await open.take(INPUT)
  if (loaded < count) throw new Failure('no_room', `The ${where} took only ${loaded} of ${count} ${item}.`)
  if (!burnTicks[window.slots[FUEL]?.name ?? '']) throw task.failure('no_fuel', `The ${where} has no fuel.`)
  if (open.oursIn(FUEL) === window.slots[FUEL]?.count) await open.take(FUEL)
  throw task.failure('not_made', `The ${where} does not smelt ${item}.`)
}

/** @type {Skill<'unload'>} */
async function unload(task, { furnace, item, count }) {
  if (!furnace) throw new Failure('gone', 'The furnace was never put down.')
  /** @type {InstanceType<typeof OpenFurnace> | undefined} */
  let open
  let taken = 0
  task.report(
    () => ({ ...open?.facts, taken: taken > 0 ? { [item]: taken } : {} }),
    () => ({ count: count - taken }),
  )
  if (count <= 0) return `Took the ${item}.`
  await makeRoom(task, { [item]: count })
  const window = await openAt(task, FURNACE, furnace)
  open = new OpenFurnace(task, furnace, window)
  const where = `${task.terrain.atPoint(furnace).name} at ${spot(furnace)}`
  /** @type {typeof task.failure} */
  const short = (code, why) => task.failure(code, `Took ${taken} of ${count} ${item} from the ${where}: ${why}.`)
  let [lastOutput, lastFlame] = [performance.now(), performance.now()]
  while (taken < count) {
    requireOpen(task, window)
    await open.look()
    const [input, output] = [window.slots[INPUT], window.slots[OUTPUT]]
    if (output?.name === item && open.usableIn(OUTPUT) > 0) {
      const part = (await open.take(OUTPUT))[item]
      if (!part && window.slots[OUTPUT]) {
        if (open.usableIn(OUTPUT) < output.count) throw short('in_use', "the rest is mixed with someone else's")
        throw short('inventory_full', 'there is no room for more')
      }
      taken += part ?? 0
      lastOutput = performance.now()
      continue
    }
    const foreign =
      output ?? (input && !(task.body.smeltsInto[input.name] === item && open.usableIn(INPUT)) ? input : null)
    if (foreign) throw short('in_use', `it holds someone else's ${foreign.name}`)
    if (!input) {
      // The two slots are updated one after the other.
      await task.body.windows.confirm(task)
      if (isEmpty(contents(window, [INPUT, OUTPUT]))) throw short('gone', 'it is empty')
    }
    if (isLit(task, furnace)) lastFlame = performance.now()
    if (performance.now() - lastFlame > COLD_MS && (await staysCold(task, furnace, window))) {
      throw short('no_fuel', `the fuel ran out, so the bot took back ${amounts(await open.take(INPUT))}`)
    }
    if (performance.now() - lastOutput > STALL_MS) throw short('not_made', 'it made no more')
    await task.until(() => window.slots[OUTPUT], LOOK_MS)
  }
  return `Took ${taken} ${item} from the ${where}.`
}

module.exports = { FURNACE, skills: { load, unload } }
