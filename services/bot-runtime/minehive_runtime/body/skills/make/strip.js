const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect } = require('../../hands/effects')
const { holdStack } = require('../../hands/holding')
const { setBlock } = require('../../hands/set-block')
const { bestTool } = require('../../hands/tools')
const { SLOTS, countItems, ownStacks, surplus } = require('../../world/items/inventory')
const { chooseSpot } = require('../build/place')
const { fetchDrops } = require('../gather/fetch-drops')
const { approach, dropsAround, mine } = require('../gather/mining')
const { againstGathering } = require('../gather/yield-watch')
const { clickStation } = require('../use/stations')

/** @type {(task: Task, cell: Point) => Promise<void>} */
async function useAxe(task, cell) {
  const { bot, terrain } = task
  const log = terrain.atPoint(cell)
  const { tool } = bestTool(bot, log)
  if (tool) await holdStack(task, tool)
  await persist(task, () => {
    // A shield in the off hand takes the click, unless the bot sneaks.
    bot.setControlState('sneak', bot.inventory.slots[SLOTS.offHand]?.name === 'shield')
    clickStation(task, cell)
    bot.setControlState('sneak', false)
    return takesEffect(task, () => terrain.atPoint(cell) !== log)
  })
}

/**
 * Strips the log that the bot has put down, and takes it back even if the bark stays on.
 * @type {(task: Task, cell: Point, log: string, stripped: string) => Promise<void>}
 */
async function stripAt(task, cell, log, stripped) {
  const stands = (names = [log, stripped]) => names.includes(task.terrain.atPoint(cell).name)
  if (!stands()) return fetchDrops(task, await dropsAround(task, cell))
  if ((await approach(task, cell)) !== 'arrived') throw new Failure('no_path', `There is no way to ${spot(cell)}.`)
  if (stands([log])) await useAxe(task, cell)
  const keptBark = stands([log])
  if (stands()) await fetchDrops(task, (await mine(task, cell)) ?? [])
  if (keptBark || stands())
    throw new Failure('refused', `The ${log} at ${spot(cell)} could not be stripped and dug up.`)
}

/** @type {Skill<'strip', {enough: number, placed: {at: Point, had: number}}>} */
async function strip(task, { item, count, log, enough, placed }) {
  const { bot, body } = task
  const held = async (/** @type {string} */ name) => (await body.windows.confirm(task))[name] ?? 0
  const before = countItems(bot)
  task.keep.add(log)
  task.report(
    () => ({ gained: surplus(countItems(bot), before) }),
    () => ({ enough, placed }),
  )
  enough ??= (await held(item)) + count
  while (true) {
    // Only a log that has left the inventory is the bot's own: someone else may have been quicker to fill the cell.
    if (placed && (await held(log)) < placed.had) await stripAt(task, placed.at, log, item)
    placed = undefined
    if ((await held(item)) >= enough) return `Stripped ${count} ${log}.`
    const obstacle = againstGathering(task)
    if (obstacle) throw obstacle
    const had = countItems(bot)[log]
    if (!had) throw new Failure('missing_items', `There is no more ${log} in the inventory.`)
    if (!ownStacks(bot).some(({ name }) => name.endsWith('_axe')))
      throw new Failure('needs_tool', 'Stripping needs an axe.')
    const at = await chooseSpot(task)
    const rule = body.rules.againstBreaking(item, at)
    if (rule) throw new Failure('not_allowed', `The ${item} could not be dug up again, since it ${rule}.`)
    placed = { at, had }
    if (!(await setBlock(task, log, at, 'down'))) {
      throw new Failure('refused', `The server did not allow placing the ${log} at ${spot(at)}.`)
    }
  }
}

module.exports = { skills: { strip } }
