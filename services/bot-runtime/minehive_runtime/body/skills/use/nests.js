// Honey and honeycomb from wild nests. Smoke from a campfire beneath keeps the bees calm.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { persist, takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { settle } = require('../../motion/travel')
const { SOURCES, hearthUnder } = require('../../senses/survey/sources')
const { lineTo } = require('../../world/terrain/sight')
const { Workpiece } = require('../make/workpiece')
const { requireItem } = require('./repeating')
const { clickStation } = require('./stations')
const { reachWorksite } = require('./worksites')

/** From the campfire to where honeycomb comes out of the nest. */
const SCATTER = 6

/** @type {Skill<'takeHoney', import('../make/workpiece').Memo>} */
function takeHoney(task, { tool, near, placed, ...job }) {
  const { terrain } = task
  const campfire = new Workpiece(task, 'campfire', 'campfire', placed)
  const isFull = (/** @type {Point} */ nest) => SOURCES.bee_nest.isReady(terrain, nest)
  /** @type {import('./worksites').Worksite} */
  const site = {
    ...SOURCES.bee_nest,
    names: ['bee_nest'],
    suits(cell, nest) {
      if (cell.x === nest.x && cell.z === nest.z) return false
      return [nest, hearthUnder(terrain, nest) ?? nest].every((block) => lineTo(terrain, cell, block) !== null)
    },
  }
  task.keep.add(tool)
  return campfire.repeat(job, async () => {
    campfire.check()
    requireItem(task, tool)
    const nest = await reachWorksite(task, site, near)
    const hearth = hearthUnder(terrain, nest)
    if (!hearth) return
    for (const leaf of lineTo(terrain, await settle(task), nest) ?? []) await breakBlock(task, leaf)
    if (terrain.atPoint(hearth).plant) await breakBlock(task, hearth)
    await campfire.putDown(hearth, SCATTER)
    await hold(task, tool)
    const isTaken = await persist(task, async () => {
      if (!/^campfire\[.*lit=true/.test(terrain.atPoint(hearth).text)) return false
      clickStation(task, nest)
      return takesEffect(task, () => !isFull(nest))
    })
    if (!isTaken) throw new Failure('refused', `The bee_nest at ${spot(nest)} could not be smoked and emptied.`)
  })
}

module.exports = { skills: { takeHoney } }
