const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { fillGrid, shift } = require('../../hands/clicks')
const { bringIntoView } = require('../../motion/travel')
const { countItems, isEmpty, ownStacks, roomFor, surplus, tally } = require('../../world/items/inventory')
const { makeRoom } = require('../store/jettison')
const { againstUsing, findStations, openStation } = require('../use/stations')

/** @type {import('../use/stations').Kind} */
const TABLE = { label: 'crafting table', wants: ({ name }) => name === 'crafting_table', radius: 32 }
const RESULT_SLOT = 0

/** @typedef {{slot: number, name: string}} Cell */

/**
 * Opens the given table, or else the nearest that can be reached.
 * @param {TaskOf<'craft'>} task
 * @param {Point | null | undefined} given
 */
async function openTable(task, given) {
  const { terrain } = task
  if (given) await bringIntoView(task, given)
  const isUsable = given && TABLE.wants(terrain.atPoint(given)) && !againstUsing(task, given)
  const lack = (/** @type {string} */ text) => task.failure('needs_table', text)
  await openStation(task, TABLE, isUsable ? [given] : await findStations(task, TABLE, lack), lack)
}

/**
 * Fills the grid once and takes all that it makes.
 * @param {TaskOf<'craft'> | TaskOf<'shelter'>} task
 * @param {string} item
 * @param {Cell[]} cells
 * @param {number} runs
 */
async function craftBatch(task, item, cells, runs) {
  const { bot, body } = task
  const window = bot.currentWindow ?? bot.inventory
  await body.windows.click(task, fillGrid(window.items(), cells, runs))
  const result = window.slots[RESULT_SLOT]
  if (result?.name !== item) throw task.failure('not_made', `The server made no ${item} from these ingredients.`)
  // What does not fit would be thrown on the ground.
  if (roomFor(bot, item) < result.count * runs) throw new Failure('inventory_full', `There is no room for the ${item}.`)
  await body.windows.click(task, [shift(RESULT_SLOT)])
  const takingRemainders = cells.filter(({ slot }) => window.slots[slot]).map(({ slot }) => shift(slot))
  await body.windows.click(task, takingRemainders)
}

/** @type {Skill<'craft'>} */
async function craft(task, { item, grid, runs, count, table }) {
  const { bot, body } = task
  if (runs <= 0) return `Crafted the ${item}.`
  const width = grid.length > 2 || grid.some((row) => row.length > 2) ? 3 : 2
  const cells = grid.flatMap((row, y) => row.flatMap((name, x) => (name ? [{ slot: 1 + y * width + x, name }] : [])))
  const needed = tally(cells.map(({ name }) => ({ name, count: runs })))
  let before = countItems(bot)
  // Where the item is also an ingredient, as when a template is copied, the inventory gains only the difference.
  const expected = count - (needed[item] ?? 0)
  const gained = () => surplus(countItems(bot), before)[item] ?? 0
  const runsLeft = () => runs - Math.floor((gained() * runs) / expected)
  task.report(
    () => ({ gained: gained() }),
    () => ({ runs: runsLeft(), count: (runsLeft() * count) / runs }),
  )
  task.keep = new Set(Object.keys(needed))

  before = await body.windows.confirm(task)
  const missing = surplus(needed, tally(ownStacks(bot)))
  if (!isEmpty(missing)) throw new Failure('missing_items', `Crafting ${count} ${item} needs ${amounts(missing)} more.`)
  const batch = Math.min(...cells.map(({ name }) => bot.registry.itemsByName[name].stackSize))
  const usedUp = bot.inventory.items().filter(({ name }) => runs <= batch && before[name] === needed[name])
  await makeRoom(task, { [item]: count }, usedUp.length)
  if (width === 3) await openTable(task, table)
  for (let done = 0; done < runs; done += batch) await craftBatch(task, item, cells, Math.min(batch, runs - done))
  await body.windows.tidy()
  await body.windows.confirm(task)
  if (gained() < expected) throw task.failure('not_made', `The server made only ${gained()} of ${count} ${item}.`)
  return `Crafted ${count} ${item}.`
}

module.exports = { craftBatch, skills: { craft } }
