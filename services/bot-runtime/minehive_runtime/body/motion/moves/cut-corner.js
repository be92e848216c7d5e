// One block diagonally, where both ways round the corner are free.

const { SIDES } = require('../../world/terrain/terrain')
const { run } = require('../running')
const walk = require('./walk')

const CORNERS = SIDES.map(([dx, dz]) => [dx - dz, dx + dz])

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, policy } = exits
  const { y } = from
  /** @type {(x: number, z: number) => boolean} */
  const isFree = (x, z) => exits.at(x, y + 1, z).open && (exits.at(x, y, z).open || exits.at(x, y, z).water)
  if (!exits.at(x, y - 1, z).floor && !exits.at(x, y, z).water) return
  if (exits.feet.door || policy.shuns(from.x, y, z) || policy.shuns(x, y, from.z)) return
  if (isFree(x, z) && isFree(from.x, z) && isFree(x, from.z)) exits.add(x, y, z, walk.SECONDS * Math.SQRT2)
}

module.exports = { directions: CORNERS, offer, perform: run }
