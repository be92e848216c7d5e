// Straight down, and back up to daylight.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { harvestObstacle } = require('../../hands/tools')
const { towards, within } = require('../../motion/goals')
const { MAX_DROP, Policy, REFUSED } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { positionOf } = require('../../senses/senses')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn } = require('../../world/terrain/sight')

const FALL_MS = 2000
const DROP_MS = 750

/**
 * @param {TaskOf<'digDown'>} task
 * @param {Point} block the one underfoot
 * @returns {Failure | null}
 */
function againstDiggingDown(task, block) {
  const { bot, terrain } = task
  const { x, y, z } = block
  const state = terrain.at(x, y, z)
  if (state.leaks || terrain.at(x, y - 1, z).leaks || terrain.holdsBackLiquid(x, y, z)) {
    return task.failure('liquid', 'There is water or lava ahead.')
  }
  const obstacle = harvestObstacle(bot, state.name)
  if (obstacle) return obstacle
  let fall = 1
  while (fall <= MAX_DROP && terrain.at(x, y - fall, z).open) fall++
  if (fall > MAX_DROP || !terrain.at(x, y - fall, z).floor) return task.failure('drop', 'There is a drop below.')
  const policy = new Policy(task)
  const reason = policy.againstTaking(block) ?? (policy.shuns(x, y - fall + 1, z) ? 'is above a place to avoid' : null)
  if (!reason) return null
  return new Failure(reason === REFUSED ? 'refused' : 'not_allowed', `The ${state.name} below ${reason}.`)
}

/** @type {Skill<'digDown', {from: Point}>} */
async function digDown(task, { distance, from }) {
  const { bot } = task
  let cell = from ?? (await settle(task))
  const top = cell.y
  const dug = () => top - cell.y
  task.report(
    () => ({ dug: dug(), position: positionOf(bot) }),
    () => ({ distance: distance - dug(), from: cell }),
  )
  // Only from the middle of its cell does a bot fall into the hole.
  while (dug() < distance) {
    const below = { x: cell.x, y: cell.y - 1, z: cell.z }
    if (!task.terrain.atPoint(below).open) {
      if ((await travel(task, within(feetIn(cell), 0))) !== 'arrived') {
        throw new Failure('no_path', `Dug down ${dug()} of ${distance} blocks, and found no way back into the shaft.`)
      }
      const obstacle = againstDiggingDown(task, below)
      if (obstacle) throw obstacle.reworded(`Dug down ${dug()} of ${distance} blocks. ${obstacle.message}`)
      if (!(await breakBlock(task, below))) continue
      await task.until(() => bot.entity.position.y < below.y + 0.5, FALL_MS)
    }
    cell = below
  }
  await settle(task)
  await task.sleep(DROP_MS)
  return `Dug down ${dug()} blocks, to ${spot(bot.entity.position)}.`
}

/** @type {Skill<'surface'>} */
function surface(task) {
  task.report(() => ({ position: positionOf(task.bot) }))
  return climbToSurface(task)
}

/** @param {Task} task */
async function climbToSurface(task) {
  const { bot, terrain } = task
  const daylight = new Daylight(terrain)
  const isUp = (/** @type {Point} */ cell) => daylight.reaches(cell)
  const start = await settle(task)
  if (isUp(start)) return `Already at the surface, at ${spot(start)}.`
  const trip = await travel(task, towards(feetIn({ x: start.x, y: daylight.level(start), z: start.z }), 2, isUp))
  if (trip !== 'arrived') {
    const why = new Policy(task).buildings.holds(await settle(task)) ? ' without breaking a building' : ''
    throw new Failure(
      trip === 'stuck' ? trip : 'no_path',
      `Found no way to the surface${why}; stopped at ${spot(bot.entity.position)}.`,
    )
  }
  return `Reached the surface at ${spot(bot.entity.position)}.`
}

module.exports = { climbToSurface, skills: { digDown, surface } }
