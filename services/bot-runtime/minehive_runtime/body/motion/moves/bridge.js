// One block out over nothing, on a scaffold.

const { USABLE } = require('../../hands/placing')
const { beside, setAgainstAny } = require('../../hands/set-block')
const { SIDES } = require('../../world/terrain/terrain')
const { run } = require('../running')

const SECONDS = 2.5

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, feet, footing } = exits
  const laying = exits.lay(x, from.y - 1, z)
  if (laying === Infinity || !footing.floor || USABLE.test(footing.name) || feet.door) return
  if (exits.at(x, from.y, z).open && exits.at(x, from.y + 1, z).open) exits.add(x, from.y, z, SECONDS + laying)
}

/** @type {import('.').Move['perform']} */
async function perform(walker, stride) {
  const floor = beside(stride, 'down')
  const isLaid = await walker.policy.build(floor, stride.pile, (item) => setAgainstAny(walker.task, item, floor))
  return isLaid ? run(walker) : 'stumbled'
}

module.exports = { directions: SIDES, offer, perform }
