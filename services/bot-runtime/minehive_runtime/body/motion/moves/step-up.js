// A jump onto the next block, with a stair cut for it if need be.

const { SIDES } = require('../../world/terrain/terrain')
const { run } = require('../running')

const SECONDS = 0.45
const TRAMPLE_SECONDS = 30
const JUMP_HEIGHT = 1.2

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from } = exits
  const { y } = from
  const step = exits.at(x, y, z)
  if (!step.floor || step.top + 1 - (exits.isAfloat ? 1 : exits.footing.top) > JUMP_HEIGHT) return
  const headroom = exits.clear(from.x, from.z, y + 2, y + 2)
  // The hop out of water ends in a fall. It stays possible, for a bot in the middle of a field's pond.
  const trample = step.name === 'farmland' && exits.feet.water ? TRAMPLE_SECONDS : 0
  exits.add(x, y + 1, z, SECONDS + trample + headroom + exits.clear(x, z, y + 2, y + 1))
}

module.exports = { SECONDS, directions: SIDES, offer, perform: run }
