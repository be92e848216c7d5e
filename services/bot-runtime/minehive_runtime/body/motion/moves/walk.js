// One block along level ground, or through water.

const { SIDES } = require('../../world/terrain/terrain')
const { run } = require('../running')

const SECONDS = 0.2

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { y } = exits.from
  if (exits.at(x, y - 1, z).floor || exits.at(x, y, z).water) exits.add(x, y, z, SECONDS + exits.clear(x, z, y + 1, y))
}

module.exports = { SECONDS, directions: SIDES, offer, perform: run }
