// Off an edge that is too high, to a place where the bot will break its fall with water.

const { hold } = require('../../hands/holding')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { TICKS_PER_MOVE, run } = require('../running')
const { mayPour } = require('../soft-landing')
const { steer } = require('../steering')
const drop = require('./drop')

/** On top of the fall: the bot halts before it, and fills its bucket after. */
const SECONDS = 2

/** @type {import('.').Move['isPossible']} */
const isPossible = (policy) => policy.hasWater

/**
 * A server may refuse the water without a word, so the fall is never deeper than the bot could take without it.
 * @type {import('.').Move['offer']}
 */
function offer(exits, x, z) {
  const { from, policy } = exits
  if (!exits.at(x, from.y - 1, z).air || !exits.footing.floor || exits.feet.water) return
  let y = from.y + 2
  while (from.y - y <= policy.maxFall && exits.at(x, y - 1, z).air) y--
  const depth = from.y - y
  if (depth <= policy.maxDrop || depth > policy.maxFall || !exits.mayPass(x, z, from.y, y)) return
  if (mayPour(policy, { x, y, z })) exits.add(x, y, z, SECONDS + depth * drop.SECONDS_PER_BLOCK)
}

/** @type {import('.').Move['perform']} */
async function perform(walker, to) {
  const { task } = walker
  const { bot } = task
  const memory = task.body.memory
  await hold(task, 'water_bucket')
  memory.landing = null
  let ticksLeft = 2 * TICKS_PER_MOVE
  await task.eachTick(() => {
    steer(bot, to, true)
    return bot.entity.position.y < to.y + 0.5 || --ticksLeft < 0 ? true : undefined
  })
  if (memory.landing && (await task.wait(memory.landing))) return run(walker)
  task.refused.add(keyOf(to))
  return 'stumbled'
}

module.exports = { directions: SIDES, isPossible, offer, perform }
