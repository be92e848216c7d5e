// Picking up what area work has dug.

const { Failure } = require('../../core/task')
const { PICKUP_MS } = require('../../motion/policy')
const { entitiesOf } = require('../../world/entities')
const { fetchDrops } = require('../gather/fetch-drops')
const { strike } = require('./scaffolding')

/** How far from its block a drop lands. */
const SCATTER = 2

/**
 * A bot that stands on its scaffolds stays up there, until it leaves the site.
 * @param {Task} task
 * @param {Site} site
 * @param {Args.Cell[]} cells with none, all of the site is looked over
 * @param {boolean} leaves
 */
async function glean(task, site, cells, leaves) {
  const { bot, terrain } = task
  const dug = cells.filter(({ item }) => !item).map(({ position }) => position)
  if (bot.game.gameMode === 'creative' || (cells.length > 0 && dug.length === 0)) return
  if (leaves) await strike(task, site, () => true)
  if (site.standingScaffolds(terrain).length > 0) return
  if (dug.length > 0) await task.sleep(PICKUP_MS)
  /** @param {Entity} drop One that has fallen into a cave or a river would lead the bot where it cannot come back from. */
  const isOurs = ({ position }) => {
    const cell = position.floored()
    const isNear = (/** @type {Point} */ { x, z }) => Math.max(Math.abs(cell.x - x), Math.abs(cell.z - z)) <= SCATTER
    if (cell.y < site.low.y - 1 || [0, 1].some((down) => terrain.at(cell.x, cell.y - down, cell.z).water)) return false
    return dug.length > 0 ? dug.some(isNear) : site.distanceTo(cell) <= SCATTER
  }
  try {
    await fetchDrops(task, entitiesOf(bot, 'item').filter(isOurs))
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'inventory_full') throw error
  }
}

module.exports = { glean }
