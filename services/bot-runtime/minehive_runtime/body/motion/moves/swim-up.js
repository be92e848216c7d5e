// One block up from under water. It costs only what every move under water does.

const { IN_PLACE } = require('../../world/terrain/terrain')
const { run } = require('../running')

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { y } = exits.from
  if (exits.isSubmerged) exits.add(x, y + 1, z, exits.clear(x, z, y + 2, y + 2))
}

module.exports = { directions: [IN_PLACE], offer, perform: run }
