// A jump, with a block put where the feet were.

const { takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { USABLE, useOn } = require('../../hands/placing')
const { TOP_FACE } = require('../../world/terrain/sight')
const { IN_PLACE, keyOf } = require('../../world/terrain/terrain')
const { TICKS_PER_MOVE } = require('../running')

const SECONDS = 1.1

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, footing } = exits
  if (exits.isSubmerged || !footing.floor || footing.top < 1) return
  const laying = exits.lay(x, from.y, z)
  if (laying === Infinity || USABLE.test(footing.name)) return
  exits.add(x, from.y + 1, z, SECONDS + laying + exits.clear(x, z, from.y + 2, from.y + 2))
}

/** @type {import('.').Move['perform']} */
async function perform({ task, from, policy }, { pile }) {
  const { bot, terrain } = task
  const hasRisen = await policy.build(from, pile, async (item) => {
    await hold(task, item)
    let [ticks, ticksClear] = [0, 0]
    bot.look(bot.entity.yaw, -Math.PI / 2, true)
    return task.eachTick(() => {
      const clear = bot.entity.position.y >= from.y + 1
      if (clear && bot.entity.onGround) return true
      // The server hears of each step only after this call, so it knows the bot is clear one tick later.
      ticksClear = clear ? ticksClear + 1 : 0
      if (ticksClear === 2 && !terrain.atPoint(from).floor) useOn(bot, { ...from, y: from.y - 1 }, TOP_FACE)
      bot.setControlState('jump', !clear)
      return ++ticks > TICKS_PER_MOVE ? false : undefined
    })
  })
  // A stalled server may yet put the block there.
  if (!hasRisen && !(await takesEffect(task, () => terrain.atPoint(from).floor))) task.refused.add(keyOf(from))
  return hasRisen ? 'arrived' : 'stumbled'
}

module.exports = { SECONDS, directions: [IN_PLACE], offer, perform }
