const { breakBlock } = require('../hands/digging')
const { fillGrid, shift } = require('../hands/clicks')
const { countItems, isEmpty, roomFor, surplus, tally } = require('../hands/inventory')
const { useOn } = require('../hands/placing')
const { towards, within } = require('../movement/goals')
const { settle, travel } = require('../movement/travel')
const { Failure } = require('../task')
const { findAll } = require('../terrain/scan')
const { REACH, feetIn, lineTo, middleOfFace, nearestFace } = require('../terrain/sight')
const { amounts, spot } = require('../words')

const TABLE = 'crafting_table'
const TABLE_RADIUS = 32
const TABLES_TRIED = 3
const RESULT_SLOT = 0

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {{slot: number, name: string}} Cell
 */

/**
 * Opens the given table, or else the nearest that can be reached.
 * @param {Task} task
 * @param {Point | null | undefined} given
 */
async function openTable(task, given) {
  const { bot, body, terrain } = task
  if (given && !terrain.atPoint(given).template) await travel(task, within(feetIn(given), TABLE_RADIUS))
  const known = given && terrain.atPoint(given).name === TABLE ? [given] : []
  const tables = known.length > 0 ? known : await findAll(task, TABLE, TABLE_RADIUS)
  if (tables.length === 0) {
    throw new Failure('needs_table', `This recipe needs a crafting table, and none is within ${TABLE_RADIUS} blocks.`)
  }
  for (const table of tables.slice(0, TABLES_TRIED)) {
    const goal = towards(feetIn(table), REACH - 1, (cell) => lineTo(terrain, cell, table) !== null)
    if ((await travel(task, goal)) !== 'arrived') continue
    for (const leaf of lineTo(terrain, await settle(task), table) ?? []) await breakBlock(task, leaf)
    // Using the bare ground where a table stood would place the held block.
    if (terrain.atPoint(table).name !== TABLE) {
      throw new Failure('needs_table', `The crafting table at ${spot(table)} has been taken away.`)
    }
    const face = nearestFace(bot.entity.position, table)
    bot.lookAt(middleOfFace(table, face), true)
    if (await body.windows.open(task, () => useOn(bot, table, face))) return
    throw new Failure('refused', `The server did not open the crafting table at ${spot(table)}.`)
  }
  throw new Failure('no_path', `There is no way to the crafting table at ${spot(tables[0])}.`)
}

/**
 * Fills the grid once and takes all that it makes.
 * @param {Task} task
 * @param {string} item
 * @param {Cell[]} cells
 * @param {number} runs
 */
async function craftBatch(task, item, cells, runs) {
  const { bot, body } = task
  const window = bot.currentWindow ?? bot.inventory
  await body.windows.click(task, fillGrid(window.items(), cells, runs))
  const result = window.slots[RESULT_SLOT]
  if (result?.name !== item) throw new Failure('not_made', `The server made no ${item} from these ingredients.`)
  // What does not fit would be thrown on the ground.
  if (roomFor(bot, item) < result.count * runs) throw new Failure('inventory_full', `There is no room for the ${item}.`)
  await body.windows.click(task, [shift(RESULT_SLOT)])
  const remainders = cells.filter(({ slot }) => window.slots[slot])
  await body.windows.click(
    task,
    remainders.map(({ slot }) => shift(slot)),
  )
}

/**
 * Lays out `grid` `runs` times, which should make `count` of `item`.
 * @param {Task} task
 * @param {{item: string, grid: (string | null)[][], runs: number, count: number, table?: Point | null}} args
 */
async function craft(task, { item, grid, runs, count, table }) {
  const { bot, body } = task
  const width = grid.length > 2 || grid.some((row) => row.length > 2) ? 3 : 2
  const cells = grid.flatMap((row, y) => row.flatMap((name, x) => (name ? [{ slot: 1 + y * width + x, name }] : [])))
  const needed = tally(cells.map(({ name }) => ({ name, count: runs })))
  let before = countItems(bot)
  // Where the item is also an ingredient, as when a template is copied, the inventory gains only the difference.
  const expected = count - (needed[item] ?? 0)
  const gained = () => surplus(countItems(bot), before)[item] ?? 0
  task.progress = () => ({ gained: gained() })
  task.keep = new Set(Object.keys(needed))

  try {
    before = await body.windows.confirm(task)
    const missing = surplus(needed, tally(bot.inventory.items()))
    if (!isEmpty(missing))
      throw new Failure('missing_items', `Crafting ${count} ${item} needs ${amounts(missing)} more.`)
    if (width === 3) await openTable(task, table)
    const batch = Math.min(...cells.map(({ name }) => bot.registry.itemsByName[name].stackSize))
    for (let done = 0; done < runs; done += batch) await craftBatch(task, item, cells, Math.min(batch, runs - done))
    await body.windows.tidy()
    await body.windows.confirm(task)
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'no_answer') throw error
    throw new Failure('not_made', `The server ignored the clicks for ${item}.`)
  }
  if (gained() < expected) throw new Failure('not_made', `The server made only ${gained()} of ${count} ${item}.`)
  return `Crafted ${count} ${item}.`
}

module.exports = { craft }
