// One block down, by digging out the scaffold underfoot. Where there is nothing beneath it, another goes there first.

const { breakBlock } = require('../../hands/digging')
const { beside, setAgainstAny, stockOf } = require('../../hands/set-block')
const { IN_PLACE } = require('../../world/terrain/terrain')
const { PICKUP_MS, SCAFFOLD } = require('../policy')

const SECONDS = 0.3
const LAYING_SECONDS = 0.7

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { y } = exits.from
  if (!exits.takeBack(x, y - 1, z)) return
  exits.add(x, y - 1, z, SECONDS + (exits.at(x, y - 2, z).floor ? 0 : LAYING_SECONDS + exits.lay(x, y - 2, z)))
}

/**
 * @param {Pick<import('.').Walker, 'task' | 'from' | 'policy'>} walker
 * @returns {Promise<import('.').Progress>}
 */
async function perform({ task, from, policy }) {
  const { bot, terrain } = task
  const floor = beside(from, 'down')
  const beneath = beside(floor, 'down')
  const lay = () => policy.build(beneath, 'dirt', (item) => setAgainstAny(task, item, beneath))
  if (!terrain.atPoint(beneath).floor && !(await lay())) return 'stumbled'
  const had = await stockOf(task, SCAFFOLD)
  if (!(await breakBlock(task, floor))) return 'stumbled'
  await task.until(() => bot.entity.position.y < from.y - 0.9 && bot.entity.onGround, PICKUP_MS)
  for (const end = performance.now() + PICKUP_MS; performance.now() < end; await task.tick()) {
    if (bot.game.gameMode === 'creative' || (await stockOf(task, SCAFFOLD)) > had) break
  }
  return 'arrived'
}

module.exports = { directions: [IN_PLACE], offer, perform }
