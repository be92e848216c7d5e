// Up through ice or another lid on the water, broken from the bed, where digging is five times as quick as afloat.

const { IN_PLACE } = require('../../world/terrain/terrain')
const { run } = require('../running')

/** From the feet to the lid. Swimming up deals with a lower one, and a higher one is out of reach. */
const [LOWEST, HIGHEST] = [3, 5]

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  if (!exits.isSubmerged || !exits.footing.floor) return
  const { y } = exits.from
  let lid = y + 2
  while (lid <= y + HIGHEST && exits.at(x, lid, z).water) lid++
  if (lid < y + LOWEST || lid > y + HIGHEST || !exits.at(x, lid + 1, z).open || !exits.mayPass(x, z, lid, y)) return
  // Once the lid is gone this is no longer offered, and the bot plans its way up through the hole.
  const seconds = exits.clear(x, z, lid, lid)
  if (seconds > 0) exits.add(x, lid - 1, z, seconds)
}

module.exports = { directions: [IN_PLACE], offer, perform: run }
