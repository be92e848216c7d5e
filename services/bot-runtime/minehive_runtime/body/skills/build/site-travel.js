// Getting about a site, on the building and on scaffolds.

const { breakBlock } = require('../../hands/digging')
const { beside, holdOf, reaches, setBlock, stockOf } = require('../../hands/set-block')
const { shutDoors } = require('../../motion/doors')
const { follow, tower } = require('../../motion/follow-path')
const { SCAFFOLD } = require('../../motion/policy')
const { settle } = require('../../motion/travel')
const { occupies, otherPlayers } = require('../../world/players')
const { keyOf } = require('../../world/terrain/terrain')
const { findWay } = require('./site-search')

const ATTEMPTS = 8
/** A dug block can be picked up after half a second. */
const PICKUP_MS = 900
/** A scaffold that is this far from the feet is about to go out of reach. */
const NEARLY_OUT_OF_REACH = 3

/**
 * @typedef {import('../../core/task').Task} Task
 * @typedef {import('../../world/terrain/terrain').Point} Point
 * @typedef {import('./site').Site} Site
 * @typedef {import('./site-search').Stride} Stride
 */

const never = () => false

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
 * @param {Task} task
 * @param {Site} site
 * @param {Point} cell
 */
async function setScaffold(task, site, cell) {
  const side = holdOf(task.terrain, cell)
  if (!side || !(await stockOf(task, SCAFFOLD))) return false
  site.scaffolds.set(keyOf(cell), cell)
  return setBlock(task, SCAFFOLD, cell, side)
}

/**
 * Digs out the scaffold underfoot, with another put beneath it if need be.
 * @param {Task} task
 * @param {Site} site
 * @param {Point} feet
 */
async function lower(task, site, feet) {
  const floor = beside(feet, 'down')
  const beneath = beside(floor, 'down')
  if (!task.terrain.atPoint(beneath).floor && !(await setScaffold(task, site, beneath))) return false
  const had = await stockOf(task, SCAFFOLD)
  if (!(await breakBlock(task, floor))) return false
  await task.until(() => task.bot.entity.position.y < feet.y - 0.9 && task.bot.entity.onGround, PICKUP_MS)
  for (const end = performance.now() + PICKUP_MS; performance.now() < end; await task.tick()) {
    if (task.bot.game.gameMode === 'creative' || (await stockOf(task, SCAFFOLD)) > had) break
  }
  return true
}

/**
 * @param {Task} task
 * @param {Site} site
 * @param {Point} from
 * @param {Stride} stride
 */
async function climb(task, site, from, stride) {
  if ((await follow(task, from, [], never)) !== 'arrived') return false
  if (stride.climb === 'down') return lower(task, site, from)
  const floor = beside(stride, 'down')
  if (stride.climb === 'up') {
    site.scaffolds.set(keyOf(floor), floor)
    if (!(await tower(task, floor))) return false
  } else if (!(await setScaffold(task, site, floor)) || (await follow(task, from, [stride], never)) !== 'arrived') {
    return false
  }
  // Indoors there may be no coming back for a scaffold.
  for (const cell of site.standingScaffolds(task.terrain)) {
    const distance = Math.hypot(cell.x - stride.x, cell.y - stride.y, cell.z - stride.z)
    const isLeftBehind = distance >= NEARLY_OUT_OF_REACH && reaches(stride, cell) && site.covers(cell)
    if (isLeftBehind && carriesNobody(task, cell)) await breakBlock(task, cell)
  }
  return true
}

/**
 * @param {Task} task
 * @param {Site} site
 * @param {Point} start
 * @param {Stride[]} way
 */
async function goAlong(task, site, start, way) {
  if (way.length === 0) return (await follow(task, start, [], never)) === 'arrived'
  for (let index = 0; index < way.length; ) {
    const from = way[index - 1] ?? start
    if (way[index].climb) {
      if (!(await climb(task, site, from, way[index++]))) return false
      continue
    }
    const first = index
    while (index < way.length && !way[index].climb) index++
    if ((await follow(task, from, way.slice(first, index), never)) !== 'arrived') return false
  }
  await shutDoors(task, way.slice(-1))
  return true
}

/**
 * @param {Task} task
 * @param {Site} site
 * @param {import('./site-search').Aim} aim
 * @returns {Promise<Point | null>} where the bot has come to rest; null if it cannot get to such a place
 */
async function moveTo(task, site, aim) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const start = await settle(task)
    site.standingScaffolds(task.terrain)
    const way = await findWay(task, site, start, await stockOf(task, SCAFFOLD), aim)
    if (!way) return null
    const { x, y, z } = way.at(-1) ?? start
    if (await goAlong(task, site, start, way)) return { x, y, z }
  }
  return null
}

module.exports = { carriesNobody, lower, moveTo }
