const { Failure } = require('../../core/task')
const { amounts, anyOf, spot } = require('../../core/words')
const { contents, moveAll, moveStack, ownSlots, stationSlots } = require('../../hands/moving-items')
const { permitTakingOnly } = require('../../world/belongings/access')
const { sum, surplus } = require('../../world/items/inventory')
const { CHESTS, findStations, openAt, openStation } = require('../use/stations')
const { makeRoom } = require('./jettison')

/** @type {import('../use/stations').Kind} */
const CHEST = { label: 'chest', wants: ({ name }) => CHESTS.test(name), radius: 32 }

/**
 * @param {Task} task
 * @param {Point} [chest] by default, the nearest
 */
async function openChest(task, chest) {
  if (chest) return { block: chest, window: await openAt(task, CHEST, chest) }
  return openStation(task, CHEST, await findStations(task, CHEST))
}

/**
 * @param {TaskOf<'take'>} task
 * @param {Args.Take} args
 * @param {'stored' | 'taken'} way
 * @param {{prepare: () => Promise<void>, lacking: string, full: (part: string) => Failure}} method
 */
async function transfer(task, { items, chest }, way, { prepare, lacking, full }) {
  /** @type {import('../../hands/moving-items').Window | undefined} */
  let open
  /** @type {Items} */
  let moved = {}
  const tally = () => (way === 'stored' ? { stored: moved } : { taken: moved })
  task.report(
    () => ({ ...tally(), chest, contents: open && contents(open, stationSlots(open)) }),
    () => ({ items: surplus(items, moved), chest }),
  )
  await prepare()
  const { block, window } = await openChest(task, chest)
  chest = block
  open = window
  const sides = [ownSlots(window), stationSlots(window)]
  const [from, to] = way === 'stored' ? sides : sides.reverse()
  /** @type {(name: string, most: number) => Promise<number>} */
  const moveOne = (name, most) => moveStack(task, window, { name, most, from, to, isShared: way === 'stored' })
  await moveAll(items, moveOne, (part) => {
    moved = sum(moved, part)
    const stored = task.body.belongings.at(block)?.stored ?? {}
    task.body.belongings.note(block, { stored: way === 'stored' ? sum(stored, part) : surplus(stored, part) })
  })
  /** @param {string} what */
  const did = (what) => `${way === 'stored' ? `Put ${what} into` : `Took ${what} from`} the chest at ${spot(block)}`
  const short = Object.keys(surplus(items, moved))
  if (short.length === 0) return `${did(amounts(moved))}.`
  const shares = Object.keys(items).map((item) => `${moved[item] ?? 0} of ${items[item]} ${item}`)
  const part = did(shares.join(', '))
  if (!short.some((item) => contents(window, from)[item])) throw new Failure('missing_items', `${part}: ${lacking}.`)
  if (to.every((slot) => window.slots[slot])) throw full(part)
  throw new Failure('refused', `${part}: the server allowed no more.`)
}

/** @type {Skill<'store'>} */
function store(task, args) {
  const names = Object.keys(args.items)
  return transfer(task, args, 'stored', {
    async prepare() {
      task.keep = new Set(names)
      const carried = await task.body.windows.confirm(task)
      if (names.length === 0 || names.some((name) => carried[name])) return
      throw new Failure('missing_items', `There is no ${anyOf(names)} in the inventory.`)
    },
    lacking: 'the bot has no more',
    full: (part) => task.failure('chest_full', `${part}: it is full.`),
  })
}

/** @type {Skill<'take'>} */
function take(task, args) {
  return transfer(task, args, 'taken', {
    prepare() {
      permitTakingOnly(task)
      return makeRoom(task, args.items)
    },
    lacking: 'it holds no more',
    full: (part) => new Failure('inventory_full', `${part}: the inventory is full.`),
  })
}

/** @type {Skill<'viewChest'>} */
async function viewChest(task) {
  const { block, window } = await openChest(task)
  const items = contents(window, stationSlots(window))
  task.report(() => ({ chest: block, items }))
  return `The chest at ${spot(block)} holds ${amounts(items)}.`
}

module.exports = { skills: { store, take, viewChest } }
