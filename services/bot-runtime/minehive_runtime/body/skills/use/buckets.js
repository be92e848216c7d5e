const { Failure } = require('../../core/task')
const { takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { occupies } = require('../../world/players')
const { findNearest } = require('../../world/terrain/scan')
const { canPointAt, feetIn } = require('../../world/terrain/sight')

const RADIUS = 64
const SOURCES_TRIED = 4
/** Just under the top of a source block. */
const SURFACE = 0.85

/**
 * The server works out what a bucket hits from where the bot looks, so the bot goes to dry ground with a clear view.
 * @param {Task} task
 * @param {Vec3} point
 * @param {string} bucket
 * @returns {Promise<boolean>} whether the bot now points the bucket there
 */
async function aimBucket(task, point, bucket) {
  const { bot, terrain } = task
  const target = point.floored()
  const goal = towards(point, 2, (cell) => {
    const feet = feetIn(cell)
    if (feet.xzDistanceTo(point) > 2.5 || cell.y < target.y || occupies(feet, target)) return false
    return terrain.canStand(cell.x, cell.y, cell.z) && canPointAt(terrain, cell, point)
  })
  if ((await travel(task, goal)) !== 'arrived') return false
  await hold(task, bucket)
  bot.lookAt(point, true)
  await task.tick()
  return true
}

/**
 * @param {Task} task
 * @param {string} liquid
 */
async function aimAtSource(task, liquid) {
  const policy = new Policy(task)
  const sources = await findNearest(task, {
    wants: ({ name, template }) => name === liquid && Number(template?.getProperties().level) === 0,
    accepts: (block) => task.terrain.at(block.x, block.y + 1, block.z).open && !policy.againstTaking(block),
    radius: RADIUS,
    limit: SOURCES_TRIED,
  })
  if (sources.length === 0)
    throw new Failure('none_nearby', `There is no open ${liquid} to take within ${RADIUS} blocks.`)
  for (const source of sources) if (await aimBucket(task, feetIn(source).offset(0, SURFACE, 0), 'bucket')) return
  throw new Failure('no_path', `There is no way to the ${liquid} nearby.`)
}

/** @type {Skill<'scoop', {since: Items}>} */
async function scoop(task, { liquid, count, since }) {
  const { bot, body } = task
  const full = `${liquid}_bucket`
  const before = since ?? (await body.windows.confirm(task))
  const filled = () => surplus(countItems(bot), before)[full] ?? 0
  task.report(
    () => ({ gained: filled() > 0 ? { [full]: filled() } : {} }),
    () => ({ count: count - filled(), since: countItems(bot) }),
  )
  while (filled() < count) {
    const done = filled()
    const buckets = countItems(bot).bucket ?? 0
    const part = `Filled ${done} of ${count} buckets`
    if (buckets === 0) throw new Failure('needs_tool', `${part}: ${liquid} needs an empty bucket.`)
    if (buckets > 1 && roomFor(bot, full) === 0) throw new Failure('inventory_full', `${part}: the inventory is full.`)
    await aimAtSource(task, liquid)
    bot.activateItem()
    if (!(await takesEffect(task, () => filled() > done, 1))) {
      throw new Failure('refused', `${part}: the server did not let the bot take the ${liquid}.`)
    }
  }
  return `Filled ${count} ${count === 1 ? 'bucket' : 'buckets'} with ${liquid}.`
}

module.exports = { aimBucket, skills: { scoop } }
