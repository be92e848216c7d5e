// Getting to another player when rock lies between.

const { breakBlock } = require('../../hands/digging')
const { hasPickaxe } = require('../../hands/tools')
const { Depths } = require('../../motion/depth')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { findPlayer, requirePlayer } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { hasStirred } = require('./meeting')
const { aimToss } = require('./trajectory')

/** A toss along a passage this long lands out of the thrower's own reach. */
const PASSAGE = 3
const OVERGROUND_GAP = 5
/** How long a giver without a pickaxe waits for a catcher in a mine to stir. */
const FETCHED_MS = 12_000
const LOOK_MS = 250
/** A giver that stands this long with rock between them is not coming. */
const NOT_COMING_MS = 4000

/**
 * @param {Task} task
 * @param {Vec3} other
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

/**
 * Gets the rock between the two out of the way. In the hive, a giver without a pickaxe leaves that to the catcher.
 * @param {Task} task
 * @param {string} player
 */
async function getThrough(task, player) {
  const { bot, body, terrain } = task
  let [place, since] = [requirePlayer(body, player), performance.now()]
  for (;;) {
    const [own, now] = [bot.entity.position, requirePlayer(body, player)]
    if (!isEitherDeep(task, now) || (own.distanceTo(now) < OVERGROUND_GAP + 1 && aimToss(terrain, own, now, [own])))
      return
    if (hasStirred(place, now)) [place, since] = [now, performance.now()]
    if (task.needed && !hasPickaxe(bot) && performance.now() - since < FETCHED_MS) await task.sleep(LOOK_MS)
    else if ((await burrowTo(task, player)) !== 'stopped') return
  }
}

/**
 * Where rock lies between, the digging is the giver's part, unless it does not stir.
 * @param {Task} task
 * @param {string} player
 * @param {Vec3} giver
 * @param {() => boolean} isTossed
 */
async function waitInRock(task, player, giver, isTossed) {
  const { bot, body, terrain } = task
  const stirs = () => isTossed() || hasStirred(giver, findPlayer(body, player) ?? giver)
  if (await task.until(stirs, NOT_COMING_MS)) return true
  const isDigging = bot.players[player]?.entity?.heldItem?.name.endsWith('_pickaxe')
  const canCome = hasPickaxe(bot) || !new Depths(terrain).isDeep(giver)
  if (isDigging || !canCome) return true
  const trip = await burrowTo(task, player, isTossed)
  return trip === 'arrived' || trip === 'stopped'
}

module.exports = { getThrough, isEitherDeep, waitInRock }
