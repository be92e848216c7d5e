// Off an edge, down a stair that is cut for it, or straight down, to a landing no deeper than the policy allows.

const { IN_PLACE, SIDES } = require('../../world/terrain/terrain')
const { MAX_DROP } = require('../policy')
const { run } = require('../running')
const walk = require('./walk')

const SECONDS_PER_BLOCK = 0.15
/** For each block of the fall that hurts. */
const HARM_SECONDS = 1

/** @param {State} state a carpet or a low trapdoor, which is walked over as if it were not there, but stops a fall */
const catches = ({ open, top, fitting }) => open && top > 0 && fitting !== null

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, policy } = exits
  if (exits.isAfloat || exits.at(x, from.y, z).water) return
  if (catches(exits.at(x, from.y, z))) return
  let y = from.y - 1
  while (!exits.at(x, y, z).water && !exits.at(x, y - 1, z).floor) {
    if (catches(exits.at(x, y, z))) return
    const below = exits.at(x, --y, z)
    if (from.y - y > policy.maxDrop || !(below.open || below.water)) return
  }
  // Any fall onto farmland may trample it.
  if (exits.at(x, y - 1, z).name === 'farmland') return
  const top = x === from.x && z === from.z ? from.y - 1 : from.y + 1
  const fall = SECONDS_PER_BLOCK * (from.y - y) + HARM_SECONDS * Math.max(0, from.y - y - MAX_DROP)
  exits.add(x, y, z, walk.SECONDS + fall + exits.clear(x, z, top, from.y - 1))
}

module.exports = { SECONDS_PER_BLOCK, directions: [...SIDES, IN_PLACE], offer, perform: run }
