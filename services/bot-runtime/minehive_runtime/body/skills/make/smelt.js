const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { contents, ownSlots, requireOpen } = require('../../hands/moving-items')
const { isOffered } = require('../../world/belongings/access')
const { TICKS_PER_ITEM } = require('../../world/belongings/furnace-load')
const { blockTarget } = require('../../world/claims/claims')
const { isEmpty, sum } = require('../../world/items/inventory')
const { findStations, openStation } = require('../use/stations')
const { FUEL, INPUT, OUTPUT, OpenFurnace } = require('./open-furnace')

const LOOK_MS = 100
/** A furnace that has just been fed takes a moment to light. */
const COLD_MS = 1500
/** Four times what one item takes. */
const STALL_MS = 40_000

/**
 * @typedef {import('../../hands/moving-items').Window} Window
 * @typedef {{loaded?: number}} Memo how many of `count` are in the furnace from before an interruption
 */

/** @type {import('../use/stations').Kind} */
const FURNACE = { label: 'furnace', wants: ({ name }) => name === 'furnace', radius: 16, tried: 8 }

/** @type {(task: Task, furnace: Point) => boolean} */
const isLit = ({ terrain }, furnace) => terrain.atPoint(furnace).template?.getProperties().lit === true

/**
 * The flame shows a tick after the fuel is gone, and the server may have stalled in between.
 * @type {(task: Task, furnace: Point, window: Window) => Promise<boolean>}
 */
const staysCold = async (task, furnace, window) =>
  !(await withinTicks(task, () => isLit(task, furnace) || window.slots[OUTPUT], 1))

/**
 * Opens a furnace that holds nobody else's work, and no fuel of a player's unless it is shared.
 * @param {TaskOf<'smelt'>} task
 * @param {Args.Smelt & Memo} batch
 */
async function openFreeFurnace(task, { furnace, loaded }) {
  const { body } = task
  const lack = (/** @type {string} */ text) => task.failure('needs_furnace', text)
  /** @type {Failure | undefined} */
  let obstacle
  for (const block of furnace ? [furnace] : await findStations(task, FURNACE, lack)) {
    const target = blockTarget(FURNACE.label, block)
    try {
      // A batch takes too long to wait for, and the bot may carry a furnace of its own.
      if (loaded) body.claims.set(target)
      else await body.claims.take(task, target, 0)
      const open = new OpenFurnace(task, block, (await openStation(task, FURNACE, [block], lack)).window)
      if (loaded) return open
      const isOthers = open.holdsOthers && !open.isOffered
      const isIdle = !isOthers && isEmpty(contents(open.window, [INPUT, OUTPUT]))
      if (isIdle && (await body.claims.confirm(task, block))) return open
      const why = isOthers ? "holds things that are not the swarm's" : 'is in use; !clearFurnace empties it'
      obstacle = lack(`The furnace at ${spot(block)} ${why}.`)
      await body.windows.tidy()
    } catch (error) {
      if (!(error instanceof Failure) || !['no_path', 'refused', 'claimed'].includes(error.code)) throw error
      obstacle = lack(error.message)
    }
  }
  throw obstacle
}

/** @type {Skill<'smelt', Memo>} */
async function smelt(task, batch) {
  const { item, result, count, fuels } = batch
  let { furnace, loaded = 0 } = batch
  let smelted = 0
  /** @type {InstanceType<typeof OpenFurnace> | undefined} */
  let used
  const inside = () => ({ left: used?.ours ?? {}, ...(used?.holdsOthers && { holds_others: true }) })
  task.report(
    () => ({ smelted, gained: smelted > 0 ? { [result]: smelted } : {}, furnace, ...inside() }),
    () => ({ count: count - smelted, loaded: loaded - smelted, furnace }),
  )
  if (count === 0) return `Smelted the ${item}.`
  const open = await openFreeFurnace(task, batch)
  const { block, window } = open
  used = open
  furnace = block
  const own = ownSlots(window)

  async function feed() {
    // A lava bucket leaves its bucket behind.
    if (window.slots[FUEL]?.name === 'bucket') await open.take(FUEL)
    if (window.slots[FUEL] || !window.slots[INPUT]) return
    const carried = contents(window, own)
    for (const [name, ticks] of fuels) {
      const spare = (carried[name] ?? 0) - (name === item ? count - loaded : 0) - (name === result ? smelted : 0)
      const most = Math.min(spare, Math.ceil(((count - smelted) * TICKS_PER_ITEM) / ticks))
      if ((await open.putFuel(name, ticks, most)) > 0) return
    }
  }

  /** @returns {Promise<Failure | null>} */
  async function tend() {
    let [lastOutput, lastFlame] = [performance.now(), performance.now()]
    while (smelted < count) {
      requireOpen(task, window)
      await open.look()
      if (window.slots[OUTPUT]) {
        const isMixed = open.usableIn(OUTPUT) < (window.slots[OUTPUT]?.count ?? 0)
        const taken = (await open.take(OUTPUT))[result]
        if (!taken && isMixed) return task.failure('in_use', 'someone else is using the furnace')
        if (!taken) return new Failure('inventory_full', `there is no room for the ${result}`)
        smelted += taken
        lastOutput = performance.now()
        continue
      }
      loaded += await open.putInput(item, result, count - loaded)
      await feed()
      if (isLit(task, block) || (window.slots[FUEL] && window.slots[INPUT])) lastFlame = performance.now()
      if (performance.now() - lastFlame > COLD_MS && window.slots[INPUT] && (await staysCold(task, block, window))) {
        return task.failure('no_fuel', 'the fuel ran out')
      }
      if (performance.now() - lastOutput > STALL_MS) return task.failure('not_made', 'the furnace made no more')
      await task.sleep(LOOK_MS)
    }
    return null
  }

  const shortfall = await tend()
  await open.look()
  // Sharing a furnace offers its fuel for burning, not for taking along.
  open.isOffered = false
  loaded -= (await open.take(INPUT))[item] ?? 0
  await open.take(FUEL)
  if (!shortfall) return `Smelted ${count} ${item} into ${result}.`
  throw shortfall.reworded(`Smelted ${smelted} of ${count} ${item}: ${shortfall.message}.`)
}

/** @type {Skill<'clearFurnace'>} */
async function clearFurnace(task) {
  /** @type {Items} */
  let taken = {}
  task.report(() => ({ taken }))
  const kind = { ...FURNACE, radius: 32 }
  const near = await findStations(task, kind)
  const allowed = near.filter((one) => !task.permit || isOffered(task, one) || task.body.belongings.at(one)?.load)
  if (allowed.length === 0) throw new Failure('not_allowed', "No furnace nearby holds anything of the swarm's.")
  const { block, window } = await openStation(task, kind, allowed)
  await task.body.claims.take(task, blockTarget(kind.label, block), 0)
  task.report(() => ({ taken, furnace: block }))
  const open = new OpenFurnace(task, block, window)
  open.isOffered ||= !task.permit
  for (const slot of [INPUT, FUEL, OUTPUT]) taken = sum(taken, await open.take(slot))
  const took = `Took ${amounts(taken)} from the furnace at ${spot(block)}.`
  const left = open.isOffered ? contents(window, [INPUT, FUEL, OUTPUT]) : open.ours
  if (!isEmpty(left)) throw new Failure('inventory_full', `${took} There is no room for ${amounts(left)}.`)
  return took
}

module.exports = { COLD_MS, LOOK_MS, STALL_MS, isLit, staysCold, skills: { clearFurnace, smelt } }
