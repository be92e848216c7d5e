// Getting about a site, on the building and on scaffolds.

const { breakBlock } = require('../../hands/digging')
const { beside, reaches, stockOf } = require('../../hands/set-block')
const { SCAFFOLD } = require('../../motion/policy')
const { pathTo, search } = require('../../motion/search')
const { settle } = require('../../motion/travel')
const { Walker } = require('../../motion/walker')
const { occupies, otherPlayers } = require('../../world/players')
const { SitePolicy } = require('./site-policy')

const ATTEMPTS = 8
const SEARCH_MARGIN = 20
const MAX_CELLS = 40_000
/** Once a place is found, those that are this many seconds further are still considered. */
const LOOK_FURTHER = 1.8
const STOP_SECONDS = 0.8
/** A scaffold that is this far from the feet is about to go out of reach. */
const NEARLY_OUT_OF_REACH = 3

/**
 * @typedef {object} Aim
 * @property {(cell: Point) => number} worth how much can be done there; 0 rules the cell out
 * @property {(cell: Point) => number} [drawback] seconds
 * @property {number} [spare] scaffolds to keep for the way down
 */

/**
 * Whether a block can go without anyone else falling further than one block.
 * @param {Task} task
 * @param {Point} block
 */
function carriesNobody({ bot, terrain }, block) {
  const isUsed = otherPlayers(bot).some((feet) => feet.y > block.y + 0.5 && occupies(feet, beside(block, 'up')))
  return !isUsed || terrain.atPoint(beside(block, 'down')).floor
}

/**
 * The path to the place that is worth most for the time that it takes to get there.
 * @param {SitePolicy} policy
 * @param {Point} start
 * @param {Aim} aim
 */
async function pathToBest(policy, start, { worth, drawback = () => 0 }) {
  const { site } = policy
  const margin = Math.max(SEARCH_MARGIN, site.distanceTo(start) + 2)
  /** @type {Stop | undefined} */
  let best
  let [bestRate, horizon] = [0, Infinity]
  await search(policy, start, {
    cells: MAX_CELLS,
    heuristic: () => 0,
    allows: (stride) => site.distanceTo(stride) <= margin,
    isEnd(stop) {
      if (stop.seconds > horizon) return true
      const value = worth(stop)
      if (value <= 0) return false
      const seconds = stop.seconds + drawback(stop)
      horizon = Math.min(horizon, seconds + LOOK_FURTHER)
      if (value / (seconds + STOP_SECONDS) > bestRate) [best, bestRate] = [stop, value / (seconds + STOP_SECONDS)]
      return false
    },
  })
  return best && pathTo(best)
}

/**
 * Indoors there may be no coming back for a scaffold, so a bot takes each along as it builds on.
 * @type {(task: Task, site: Site, stride: Stride) => Promise<void>}
 */
async function takeScaffoldsAlong(task, site, stride) {
  if (!stride.pile || stride.y < stride.from.y) return
  for (const cell of site.standingScaffolds(task.terrain)) {
    const distance = Math.hypot(cell.x - stride.x, cell.y - stride.y, cell.z - stride.z)
    const isLeftBehind = distance >= NEARLY_OUT_OF_REACH && reaches(stride, cell) && site.covers(cell)
    if (isLeftBehind && carriesNobody(task, cell)) await breakBlock(task, cell)
  }
}

/**
 * @param {Task} task
 * @param {Site} site
 * @param {Aim} aim
 * @returns {Promise<Point | null>} where the bot has come to rest; null if it cannot get to such a place
 */
async function moveTo(task, site, aim) {
  const policyNow = () => new SitePolicy(task, site, aim.spare)
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const start = await settle(task)
    site.standingScaffolds(task.terrain)
    await stockOf(task, SCAFFOLD)
    const path = await pathToBest(policyNow(), start, aim)
    if (!path) return null
    const { x, y, z } = path.at(-1) ?? start
    const progress = await new Walker(policyNow, start, path).walk((stride) => takeScaffoldsAlong(task, site, stride))
    if (progress === 'arrived') return { x, y, z }
  }
  return null
}

module.exports = { carriesNobody, moveTo, pathToBest }
