// Blocks that touch water or lava: which of them a bot can take, and why it cannot take the others.

const { bestTool, digMs } = require('../hands/tools')
const { FULL_AIR, SPARE_AIR, airToSwim, depthAt } = require('../world/breath')
const { FACES } = require('../world/terrain/sight')

/** Blocks of water that a bot dives through to dig. */
const SHALLOW = 4
const LIES_ON_BEDS = /^(clay|gravel|(red_)?sand)$/
const TICK_MS = 50
/** For getting a foothold, and for the server's answer. */
const SETTLING_TICKS = 20

/** @type {(bot: Bot, state: State) => number} the air that it takes to dig such a block, standing under water */
function airToDig(bot, state) {
  if (!state.template) return Infinity
  return SETTLING_TICKS + digMs(bot, state.template, bestTool(bot, state).tool, { submerged: true }) / TICK_MS
}

/** @type {(bot: Bot) => (state: State) => number} the same for the many blocks of one search */
function airMeter(bot) {
  /** @type {Map<State, number>} */
  const airs = new Map()
  return (state) => airs.get(state) ?? airs.set(state, airToDig(bot, state)).get(state) ?? Infinity
}

/**
 * @param {Terrain} terrain
 * @param {Point} block one that holds back a liquid
 * @param {(state: State) => number} airFor as `airToDig`
 * @returns {string | null} why it cannot be had, as words that follow "it"
 */
function againstWetDig(terrain, { x, y, z }, airFor) {
  const [below, above, ...sides] = FACES.map((face) => terrain.at(x + face.x, y + face.y, z + face.z))
  if (below.lava) return 'lies on lava'
  if (above.lava || sides.some(({ lava }) => lava)) return 'holds back lava'
  // The water may fill the hole, but go no further.
  if (below.open || sides.some(({ open }) => open)) return 'holds back water, which would run out'
  if (!above.open && !above.water) return 'is covered, and holds back water'
  const depth = depthAt(terrain, { x, y: y + 1, z })
  if (depth === Infinity) return 'lies under water that has no air above it'
  if (depth > SHALLOW) return `lies under more than ${SHALLOW} blocks of water`
  const air = airToSwim(1, -depth, 0) + airFor(terrain.at(x, y, z)) + airToSwim(0, depth, 0)
  return depth > 1 && air > FULL_AIR - SPARE_AIR ? 'takes longer to dig under water than a breath lasts' : null
}

/** @type {(terrain: Terrain, block: Point) => string | null} the same for a dry one, which a shaft would have to reach */
function againstShaft(terrain, { x, y, z }) {
  let above = terrain.at(x, ++y, z)
  while (above.template && !above.open && !above.leaks) above = terrain.at(x, ++y, z)
  return above.leaks ? `is buried under ${above.lava ? 'lava' : 'water'}` : null
}

module.exports = { LIES_ON_BEDS, againstShaft, againstWetDig, airMeter, airToDig }
