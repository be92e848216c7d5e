// Taking down what a bot has left standing: the rest of a tree, a pillar, a table or a furnace.

const { harvestObstacle } = require('../../hands/tools')
const { Policy } = require('../../motion/policy')
const { blockTarget } = require('../../world/claims/claims')
const { roomFor } = require('../../world/items/inventory')
const { otherPlayers } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { SIDES } = require('../../world/terrain/terrain')
const { fetchDrops } = require('../gather/fetch-drops')
const { approach, mine } = require('../gather/mining')
const { FUEL, INPUT, OUTPUT } = require('../make/open-furnace')
const { openAt } = require('../use/stations')
const { DETOUR_SECONDS, lightly } = require('./walking-lightly')

/** A person this near to a table or furnace may be using it. */
const USER_BLOCKS = 6
const TEAM_BLOCKS = 128

/** @typedef {import('../../world/marks').Mark} Mark */

/** @type {(policy: Policy, block: Mark) => boolean} */
function mayTake(policy, block) {
  const { bot, body } = policy.task
  const { x, y, z, name } = block
  const isFree = !body.claims.rival(blockTarget(name, block)) && roomFor(bot, name) > 0
  return isFree && policy.isSafeToBreak(x, y, z) && !policy.againstTaking(block)
}

/** @type {(task: Task, logs: Mark[]) => Mark[]} */
function toFell(task, logs) {
  const policy = new Policy(task)
  return logs.filter((log) => mayTake(policy, log))
}

/**
 * A block that leans on the land is a way up a cliff or out of a pit, and stays.
 * @type {(task: Task, laid: Mark[]) => Mark[]} the top blocks of the pillars that stand free
 */
function toLower(task, laid) {
  const { body, terrain } = task
  const policy = new Policy(task)
  /** @type {(x: number, y: number, z: number) => boolean} */
  const isLand = (x, y, z) => terrain.at(x, y, z).ground && body.marks.at({ x, y, z })?.kind !== 'pillar'
  /** @param {Mark} block */
  const standsFree = ({ x, y, z }) =>
    !terrain.at(x, y + 1, z).ground && !SIDES.some(([dx, dz]) => isLand(x + dx, y, z + dz))
  return laid.filter((block) => standsFree(block) && mayTake(policy, block))
}

/** @type {(task: Task, stations: Mark[]) => Mark[]} those that nobody is using, as far as can be seen from outside */
function toPackUp(task, stations) {
  const { bot, body, terrain } = task
  // A goal that others still work on may count on it.
  const workers = body.siblings.filter((other) => other.marks.isAtWork)
  if (workers.some((other) => other.bot.entity.position.distanceTo(bot.entity.position) < TEAM_BLOCKS)) return []
  const policy = new Policy(task)
  const bots = body.siblings.map((other) => other.bot.entity.position)
  const people = otherPlayers(bot).filter((feet) => !bots.some((other) => other.distanceTo(feet) < 0.3))
  return stations.filter(
    (block) =>
      body.rules.isOurs(block) &&
      !body.belongings.at(block)?.load &&
      !terrain.atPoint(block).template?.getProperties().lit &&
      !people.some((feet) => feet.distanceTo(feetIn(block)) < USER_BLOCKS) &&
      !harvestObstacle(bot, block.name) &&
      mayTake(policy, block),
  )
}

/** @type {(task: Task, block: Mark) => Promise<boolean>} */
async function takeDown(task, block) {
  const { body } = task
  // Only on a trip without a limit does a bot dig dirt to climb with, which a treetop may take.
  const limit = block.kind === 'log' ? {} : { detourSeconds: DETOUR_SECONDS }
  if ((await approach(task, block, limit)) !== 'arrived') return false
  if (!body.marks.holds(block)) return true
  const drops = mayTake(new Policy(task), block) && (await mine(task, block))
  if (drops) await lightly(task, () => fetchDrops(task, drops))
  return Boolean(drops)
}

/** @type {(task: Task, block: Mark) => Promise<boolean>} */
function packUp(task, block) {
  return lightly(task, async () => {
    if (block.name !== 'crafting_table') {
      const { slots } = await openAt(task, { label: block.name, wants: ({ name }) => name === block.name }, block)
      const isEmpty = [INPUT, FUEL, OUTPUT].every((slot) => !slots[slot])
      await task.body.windows.tidy()
      if (!isEmpty) return false
    }
    return toPackUp(task, [block]).length > 0 && takeDown(task, block)
  })
}

module.exports = { packUp, takeDown, toFell, toLower, toPackUp }
