// Getting to another player when rock lies between.

const { breakBlock } = require('../hands/digging')
const { Depths } = require('../movement/depth')
const { towards } = require('../movement/goals')
const { Policy } = require('../movement/policy')
const { cellOf } = require('../movement/steering')
const { settle, travel } = require('../movement/travel')
const { requirePlayer } = require('../players')
const { feetIn } = require('../terrain/sight')

/** A toss along a passage this long lands out of the thrower's own reach. */
const PASSAGE = 3
const OVERGROUND_GAP = 5

/**
 * @typedef {import('../task').Task} Task
 * @typedef {import('../terrain/terrain').Point} Point
 */

/**
 * @param {Task} task
 * @param {import('vec3').Vec3} other
 */
function isEitherDeep({ bot, terrain }, other) {
  const depths = new Depths(terrain)
  return depths.isDeep(other) || depths.isDeep(bot.entity.position)
}

/**
 * @param {Policy} policy
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[] | null} the blocks to dig for a straight and level passage, if there can be one
 */
function passageBetween(policy, from, to) {
  const { terrain } = policy
  const [dx, dz] = [to.x - from.x, to.z - from.z]
  if (from.y !== to.y || dx * dz !== 0 || Math.abs(dx + dz) !== PASSAGE) return null
  const blocks = []
  for (let step = 1; step < PASSAGE; step++) {
    const [x, z] = [from.x + Math.sign(dx) * step, from.z + Math.sign(dz) * step]
    if (!terrain.at(x, to.y - 1, z).floor || terrain.at(x, to.y + 2, z).falls) return null
    blocks.push(...[to.y + 1, to.y].map((y) => ({ x, y, z })).filter((block) => !terrain.atPoint(block).open))
  }
  const isSoft = (/** @type {Point} */ { x, y, z }) => policy.clearingSeconds(terrain.at(x, y, z), x, y, z) < Infinity
  return blocks.every(isSoft) ? blocks : null
}

/**
 * Comes up beside a player on the surface, or digs through to one in a mine. It stops if the player moves off.
 * @param {Task} task
 * @param {string} player
 * @param {() => boolean} isOver
 */
async function burrowTo(task, player, isOver = () => false) {
  const { bot, body, terrain } = task
  const feet = requirePlayer(body, player)
  const shouldStop = () =>
    isOver() || requirePlayer(body, player).distanceTo(feet) > Math.max(1, bot.entity.position.distanceTo(feet) / 3)
  if (!new Depths(terrain).isDeep(feet)) {
    /** @param {Point} cell */
    const isBeside = (cell) =>
      feetIn(cell).distanceTo(feet) <= OVERGROUND_GAP &&
      (terrain.canStand(cell.x, cell.y, cell.z) || terrain.atPoint(cell).water)
    return travel(task, towards(feet, 1, isBeside), { shouldStop })
  }
  const there = cellOf(terrain, feet)
  const policy = new Policy(task)
  // Aiming at the passage's near end keeps the bot from digging down over the other's head.
  const way = bot.entity.position.minus(feet)
  const end = Math.abs(way.x) > Math.abs(way.z) ? [Math.sign(way.x), 0] : [0, Math.sign(way.z) || 1]
  const point = feetIn(there).offset(end[0] * PASSAGE, 0, end[1] * PASSAGE)
  const goal = towards(point, 0, (cell) => passageBetween(policy, cell, there) !== null)
  const trip = await travel(task, goal, { shouldStop })
  if (trip !== 'arrived') return trip
  for (const block of passageBetween(new Policy(task), await settle(task), there) ?? [])
    await breakBlock(task, block, true)
  return trip
}

module.exports = { burrowTo, isEitherDeep }
