// Doing one piece of work over and over until it has given enough, and leaving none half done.

const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { makeRoom } = require('../store/jettison')

/** Tries in a row that may give nothing, as when somebody else picks the drop up. */
const MOST_BLANKS = 3
/** How long a bot that was stopped may take to clear up. A reflex may be waiting. */
const LAST_CHORE_MS = 4000

/**
 * @typedef {object} Job
 * @property {string} item
 * @property {number} count
 * @property {number} [enough] how many the bot holds when it is done; kept over an interruption
 *
 * @typedef {object} Work
 * @property {() => Promise<unknown>} once
 * @property {(worker: Task) => Promise<unknown>} [clearUp] runs first, and after each try however that has ended
 * @property {() => object} [rest] what `clearUp` has to know after an interruption
 * @property {string} [turns] the item that becomes the result in its slot, if it is the last of its stack
 */

/** @type {(task: Task, item: string) => void} */
function requireItem({ bot }, item) {
  if (!countItems(bot)[item]) throw new Failure('missing_items', `There is no ${item} left in the inventory.`)
}

/** @type {(task: Task, clearUp: NonNullable<Work['clearUp']>, why: unknown) => Promise<void>} */
async function clearUpAfter(task, clearUp, why) {
  if (!(why instanceof Failure) || ['died', 'disconnected', 'other_dimension'].includes(why.code)) return
  const last = task.sibling()
  const timer = setTimeout(() => last.stop(why), LAST_CHORE_MS)
  try {
    await clearUp(last)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
  } finally {
    clearTimeout(timer)
  }
}

/** @type {(task: TaskOf<'tend'>, job: Job, work: Work) => Promise<string>} */
async function repeat(task, { item, count, enough }, { once, clearUp = async () => {}, rest, turns = '' }) {
  const { bot, body } = task
  const held = async () => (await body.windows.confirm(task))[item] ?? 0
  let before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  task.keep.add(item)
  task.report(
    () => ({ gained: gained() }),
    () => ({ enough, ...rest?.() }),
  )
  before = await body.windows.confirm(task)
  enough ??= (before[item] ?? 0) + count
  try {
    await clearUp(task)
    for (let [had, blanks] = [await held(), 0]; had < enough; ) {
      if (blanks === MOST_BLANKS) throw new Failure('refused', `The last ${blanks} tries gave no ${item}.`)
      if (countItems(bot)[turns] !== 1) {
        await makeRoom(task, { [item]: 1 })
        if (roomFor(bot, item) === 0) throw new Failure('inventory_full', `There is no room for ${item}.`)
      }
      await once()
      await clearUp(task)
      const now = await held()
      blanks = now > had ? 0 : blanks + 1
      had = now
    }
  } catch (error) {
    await clearUpAfter(task, clearUp, error)
    if (!(error instanceof Failure) || !gained()[item]) throw error
    throw error.reworded(`Gained ${amounts(gained())}. ${error.message}`)
  }
  return `Gained ${amounts(gained())}.`
}

module.exports = { clearUpAfter, repeat, requireItem }
