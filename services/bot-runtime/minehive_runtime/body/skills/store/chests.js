const { report } = require('../../core/resuming')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { contents, moveAll, ownSlots, stationSlots } = require('../../hands/moving-items')
const { permitTakingOnly } = require('../../world/belongings/access')
const { isEmpty, roomFor, sum, surplus } = require('../../world/items/inventory')
const { CHESTS, findStations, openAt, openStation } = require('../use/stations')
const { makeRoom } = require('./jettison')

/**
 * @typedef {import('../../core/task').Task} Task
 * @typedef {import('../../world/terrain/terrain').Point} Point
 * @typedef {{item: string, count: number, chest?: Point}} Transfer
 */

/** @type {import('../use/stations').Kind} */
const CHEST = { label: 'chest', wants: ({ name }) => CHESTS.test(name), radius: 32, lacking: 'none_nearby' }

/**
 * @param {Task} task
 * @param {Point} [chest]
 */
async function openChest(task, chest) {
  return openStation(task, CHEST, chest ? [chest] : await findStations(task, CHEST))
}

/**
 * @param {Task} task
 * @param {Point} chest
 * @param {import('../../world/items/inventory').Items} items
 * @param {'stored' | 'taken'} way
 */
function record({ body: { belongings } }, chest, items, way) {
  const stored = belongings.at(chest)?.stored ?? {}
  belongings.note(chest, { stored: way === 'stored' ? sum(stored, items) : surplus(stored, items) })
}

/**
 * @param {Task} task
 * @param {Transfer} transfer
 * @param {'stored' | 'taken'} way
 */
async function transfer(task, { item, count, chest }, way) {
  let moved = 0
  report(
    task,
    () => ({ [way]: moved > 0 ? { [item]: moved } : {}, chest }),
    () => ({ count: count - moved, chest }),
  )
  if (way === 'taken') permitTakingOnly(task)
  const { block, window } = await openChest(task, chest)
  chest = block
  const sides = [ownSlots(window), stationSlots(window)]
  const [from, to] = way === 'stored' ? sides : sides.reverse()
  await moveAll(task, window, { items: { [item]: count }, from, to }, (part) => {
    moved += part[item]
    record(task, block, part, way)
  })
  const isFull = !to.some((slot) => !window.slots[slot])
  return { moved, where: `the chest at ${spot(block)}`, isFull, left: contents(window, from)[item] ?? 0 }
}

/**
 * Puts items into the nearest chest.
 * @param {Task} task
 * @param {Transfer} args
 */
async function store(task, args) {
  const { item, count } = args
  if (count > 0 && !(await task.body.windows.confirm(task))[item]) {
    throw new Failure('missing_items', `There is no ${item} in the inventory.`)
  }
  const { moved, where, isFull, left } = await transfer(task, args, 'stored')
  if (moved === count) return `Put ${moved} ${item} into ${where}.`
  const part = `Put ${moved} of ${count} ${item} into ${where}`
  if (left === 0) throw new Failure('missing_items', `${part}: the bot has no more.`)
  if (isFull) throw new Failure('chest_full', `${part}: it is full.`)
  throw new Failure('refused', `${part}: the server allowed no more.`)
}

/**
 * Takes items out of the nearest chest.
 * @param {Task} task
 * @param {Transfer} args
 */
async function take(task, args) {
  const { item, count } = args
  const { moved, where, left } = await transfer(task, args, 'taken')
  if (moved === count) return `Took ${moved} ${item} from ${where}.`
  const part = `Took ${moved} of ${count} ${item} from ${where}`
  if (left === 0) throw new Failure('missing_items', `${part}: it holds no more.`)
  if (roomFor(task.bot, item) === 0) throw new Failure('inventory_full', `${part}: the inventory is full.`)
  throw new Failure('refused', `${part}: the server allowed no more.`)
}

/** @param {Task} task */
async function viewChest(task) {
  const { block, window } = await openChest(task)
  const items = contents(window, stationSlots(window))
  task.progress = () => ({ chest: block, items })
  return `The chest at ${spot(block)} holds ${amounts(items)}.`
}

/**
 * Moves several kinds of item at one given chest, and tells what that holds afterwards.
 * @param {Task} task
 * @param {{chest: Point, items: import('../../world/items/inventory').Items, way: 'stored' | 'taken'}} args
 */
async function shiftAtChest(task, { chest, items, way }) {
  /** @type {import('../../hands/moving-items').Window | undefined} */
  let window
  let moved = {}
  report(
    task,
    () => ({ [way]: moved, ...(window && { contents: contents(window, stationSlots(window)) }) }),
    () => ({ items: surplus(items, moved) }),
  )
  if (way === 'stored') task.keep = new Set(Object.keys(items))
  else {
    permitTakingOnly(task)
    await makeRoom(task, items)
  }
  window = await openAt(task, CHEST, chest)
  const sides = [ownSlots(window), stationSlots(window)]
  const [from, to] = way === 'stored' ? sides : sides.reverse()
  await moveAll(task, window, { items, from, to }, (part) => {
    moved = sum(moved, part)
    record(task, chest, part, way)
  })
  const did = way === 'stored' ? `Put ${amounts(moved)} into` : `Took ${amounts(moved)} from`
  const text = `${did} the chest at ${spot(chest)}`
  const rest = surplus(items, moved)
  if (isEmpty(rest)) return `${text}.`
  const [source, sink] = way === 'stored' ? ['the bot', 'it'] : ['it', 'the inventory']
  const lacking = surplus(rest, contents(window, from))
  if (!isEmpty(lacking)) throw new Failure('missing_items', `${text}: ${source} lacks ${amounts(lacking)}.`)
  if (to.some((slot) => !window?.slots[slot])) throw new Failure('refused', `${text}: the server allowed no more.`)
  throw new Failure(
    way === 'stored' ? 'chest_full' : 'inventory_full',
    `${text}: ${sink} has no room for ${amounts(rest)}.`,
  )
}

module.exports = { shiftAtChest, store, take, viewChest }
