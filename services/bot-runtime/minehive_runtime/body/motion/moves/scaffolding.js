// One level up or down inside scaffolding, where every level can be stood on. The ladder move leads into it.

const { IN_PLACE } = require('../../world/terrain/terrain')
const { TICKS_PER_MOVE } = require('../running')
const { steer } = require('../steering')

const SECONDS = 0.6

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, feet, footing } = exits
  if (feet.scaffolding) {
    const above = exits.at(x, from.y + 2, z)
    if (above.open || above.scaffolding) exits.add(x, from.y + 1, z, SECONDS)
  }
  if (footing.scaffolding && exits.at(x, from.y - 2, z).floor) exits.add(x, from.y - 1, z, SECONDS)
}

/** @type {import('.').Move['perform']} */
function perform({ task, from }, to) {
  const { bot } = task
  let ticksLeft = TICKS_PER_MOVE
  return task.eachTick(() => {
    const { position, onGround } = bot.entity
    if (onGround && Math.abs(position.y - to.y) < 0.6 && Math.abs(position.y - from.y) > 0.8) return 'arrived'
    steer(bot, to, true)
    bot.setControlState('jump', to.y > from.y && position.y < to.y)
    // Once it has begun to sink, the next level stops a bot that no longer sneaks.
    bot.setControlState('sneak', to.y < from.y && position.y > from.y - 0.1)
    return --ticksLeft > 0 ? undefined : 'stumbled'
  })
}

module.exports = { directions: [IN_PLACE], offer, perform }
