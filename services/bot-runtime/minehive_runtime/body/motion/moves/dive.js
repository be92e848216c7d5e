// One block down through water.

const { IN_PLACE } = require('../../world/terrain/terrain')
const { run } = require('../running')

const SECONDS = 0.4

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  if (exits.footing.water && exits.feet.water) exits.add(x, exits.from.y - 1, z, SECONDS)
}

module.exports = { directions: [IN_PLACE], offer, perform: run }
