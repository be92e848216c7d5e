// Bone meal from a composter of the bot's own, which it takes along again.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect, withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { PACE_MS } = require('../../hands/set-block')
const { countItems, surplus } = require('../../world/items/inventory')
const { chooseSpot } = require('../build/place')
const { clickStation } = require('../use/stations')
const { Workpiece } = require('./workpiece')

const [FULL, READY] = [7, 8]
const ROTTING_TICKS = 20

/**
 * Fills the composter, and lets one bone meal out.
 * @type {(task: Task, at: Point, spare: () => Items) => Promise<void>}
 */
async function rot(task, at, spare) {
  const { bot, terrain } = task
  const level = () => Number(/^composter\[level=(\d)/.exec(terrain.atPoint(at).text)?.[1])
  /** @param {() => boolean} hasWorked */
  async function click(hasWorked) {
    if (Number.isNaN(level())) throw new Failure('gone', `The composter at ${spot(at)} is gone.`)
    const attempt = () => {
      clickStation(task, at)
      return takesEffect(task, hasWorked, 1)
    }
    const [hasClicked] = await Promise.all([persist(task, attempt), task.sleep(PACE_MS)])
    if (!hasClicked) throw new Failure('refused', `The server did not let the bot use the composter at ${spot(at)}.`)
  }
  while (level() < FULL) {
    const [plant] = Object.keys(spare())
    if (!plant) throw new Failure('missing_items', 'The plants ran out before the composter was full.')
    await hold(task, plant)
    const had = countItems(bot)[plant]
    await click(() => (countItems(bot)[plant] ?? 0) < had)
  }
  await withinTicks(task, () => level() === READY, ROTTING_TICKS)
  await click(() => level() === 0)
}

/** @type {Skill<'compost', import('./workpiece').Memo & {kept: Items}>} */
async function compost(task, { plants, placed, kept, ...job }) {
  const { bot, body } = task
  const composter = new Workpiece(task, 'composter', 'composter', placed)
  const carried = await body.windows.confirm(task)
  const untouched = kept ?? surplus(carried, plants)
  const enough = job.enough ?? (carried[job.item] ?? 0) + job.count
  const spare = () =>
    Object.fromEntries(Object.entries(surplus(countItems(bot), untouched)).filter(([item]) => item in plants))
  for (const plant of Object.keys(plants)) task.keep.add(plant)
  async function once() {
    composter.check()
    const at = await chooseSpot(task)
    await composter.putDown(at)
    for (let made = countItems(bot)[job.item] ?? 0; made < enough; made++) await rot(task, at, spare)
  }
  return composter.repeat({ ...job, enough }, once, { kept: untouched })
}

module.exports = { skills: { compost } }
