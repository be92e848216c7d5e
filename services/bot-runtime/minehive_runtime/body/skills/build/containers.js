// Breaking a container spills what it holds, so a builder digs out only one that it has seen empty.

const { CONTAINER_PATTERN } = require('../../core/constants.json')
const { contents, stationSlots } = require('../../hands/moving-items')
const { clickStation } = require('../use/stations')

const CONTAINER = new RegExp(`^(?!ender_chest)${CONTAINER_PATTERN}$`)
/** A click on the others may set something off, or put the held item in. */
const SAFE_TO_OPEN = /^(chest|barrel|(blast_)?furnace|smoker)$/

/**
 * @param {Task} task
 * @param {Point} block within reach
 * @returns {Promise<'nothing' | 'things' | 'unknown'>} what would be spilled; unknown if it does not open just now
 */
async function wouldSpill(task, block) {
  const { bot, body, terrain } = task
  const { name } = terrain.atPoint(block)
  if (!CONTAINER.test(name)) return 'nothing'
  if (!SAFE_TO_OPEN.test(name)) return 'things'
  await body.windows.open(task, () => clickStation(task, block))
  const window = bot.currentWindow
  if (!window) return 'unknown'
  const isEmpty = Object.keys(contents(window, stationSlots(window))).length === 0
  await body.windows.tidy()
  return isEmpty ? 'nothing' : 'things'
}

module.exports = { wouldSpill }
