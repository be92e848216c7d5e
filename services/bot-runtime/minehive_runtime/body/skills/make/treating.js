// Turning one block into another: it is put down, treated with a tool or with water, and dug up.

const { kindOfPotion } = require('../../world/items/potion-names')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect, withinTicks } = require('../../hands/effects')
const { holdStack } = require('../../hands/holding')
const { holdOf } = require('../../hands/set-block')
const { harvestObstacle } = require('../../hands/tools')
const { SOURCES, isStill } = require('../../senses/survey/sources')
const { SLOTS, countItems, ownStacks } = require('../../world/items/inventory')
const { lineTo } = require('../../world/terrain/sight')
const { chooseSpot } = require('../build/place')
const { REFILL_MS, fill } = require('../use/buckets')
const { clickStation } = require('../use/stations')
const { reachWorksite } = require('../use/worksites')
const { Workpiece } = require('./workpiece')

/** @typedef {import('./workpiece').Memo} Memo */

/** @type {(task: Task, tool: string) => Item} `tool` is an item, or a kind such as "axe" */
function findTool({ bot }, tool) {
  const found = ownStacks(bot).find(({ name }) => name === tool || name.endsWith(`_${tool}`))
  if (!found) throw new Failure('needs_tool', `There is no ${tool} in the inventory.`)
  return found
}

/** @param {Item} stack */
const isWater = (stack) => stack.name === 'potion' && kindOfPotion(stack) === 'water'

/** @type {(task: Task, result: string) => void} */
function requireHarvest({ bot }, result) {
  const obstacle = harvestObstacle(bot, result, result)
  if (obstacle) throw obstacle
}

/** @type {(task: Task, tool: Stack, cell: Point, result: string) => Promise<void>} */
async function apply(task, tool, cell, result) {
  const { bot, terrain } = task
  const { name } = terrain.atPoint(cell)
  await holdStack(task, tool)
  const hasWorked = await persist(task, () => {
    // A shield in the off hand takes an axe's click, unless the bot sneaks.
    bot.setControlState('sneak', tool.name.endsWith('_axe') && bot.inventory.slots[SLOTS.offHand]?.name === 'shield')
    clickStation(task, cell)
    bot.setControlState('sneak', false)
    return takesEffect(task, () => terrain.atPoint(cell).name === result)
  })
  if (!hasWorked) throw new Failure('refused', `The ${tool.name} did nothing to the ${name} at ${spot(cell)}.`)
}

/** @type {Skill<'treat', Memo>} */
function treat(task, { block, tool, placed, ...job }) {
  const piece = new Workpiece(task, block, job.item, placed)
  return piece.repeat(job, async () => {
    piece.check()
    findTool(task, tool)
    requireHarvest(task, job.item)
    const at = await chooseSpot(task)
    await piece.putDown(at)
    await apply(task, findTool(task, tool), at, job.item)
  })
}

/** @type {Skill<'strip', Memo>} */
const strip = (task, { log, ...job }) => treat(task, { ...job, block: log, tool: 'axe' })

/** @type {Skill<'harden', Memo>} */
function harden(task, { block, near, placed, ...job }) {
  const { terrain } = task
  const piece = new Workpiece(task, block, job.item, placed)
  /** @type {import('../use/worksites').Worksite} */
  const site = {
    names: ['water'],
    isReady: (_, cell) => SOURCES.water.isReady(terrain, cell) && holdOf(terrain, cell) !== undefined,
    against: (policy, cell) =>
      SOURCES.water.against(policy, cell) ?? (policy.mayLeaveBlockIn(cell) ? null : 'is not free to build in'),
    // From there the drop is picked up where it floats.
    suits: (cell, water) =>
      cell.y > water.y &&
      Math.abs(cell.x - water.x) + Math.abs(cell.z - water.z) === 1 &&
      lineTo(terrain, cell, water)?.length === 0,
    apart: 4,
  }
  /** @type {Point | undefined} */
  let at
  return piece.repeat(job, async () => {
    piece.check()
    requireHarvest(task, job.item)
    await task.until(() => !at || isStill(terrain.atPoint(at), 'water'), REFILL_MS)
    const cell = await reachWorksite(task, site, near)
    at = cell
    await piece.putDown(cell)
    await withinTicks(task, () => terrain.atPoint(cell).name === job.item, 1)
  })
}

/** @type {Skill<'soak', Memo>} */
function soak(task, { block, near, placed, ...job }) {
  const piece = new Workpiece(task, block, job.item, placed)
  task.keep.add('glass_bottle').add('potion')
  return piece.repeat(job, async () => {
    piece.check()
    // A bot that was interrupted may have filled its only bottle.
    const { bot } = task
    if (countItems(bot).glass_bottle || !ownStacks(bot).some(isWater)) await fill(task, 'water', 'glass_bottle', near)
    const at = await chooseSpot(task)
    await piece.putDown(at)
    const bottle = ownStacks(bot).find(isWater)
    if (bottle) await apply(task, bottle, at, job.item)
  })
}

module.exports = { skills: { harden, soak, strip, treat } }
