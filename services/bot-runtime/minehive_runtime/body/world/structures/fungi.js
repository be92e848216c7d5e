// Tells the Nether's huge fungi from what players build of their stems.

const { ALL_AROUND, connected } = require('../terrain/clusters')
const { FACES } = require('../terrain/sight')

const STEM = /^(crimson|warped)_stem$/
const CAP = /_wart_block$|^shroomlight$/
/** The thickest trunk is 3 by 3, and 27 high. */
const [WIDEST, MOST_STEMS] = [3, 9 * 27 + 1]

/** @type {(terrain: Terrain, stem: Point) => boolean} a narrow trunk with a cap, which touches nothing built */
function isOfHugeFungus(terrain, stem) {
  const { name } = terrain.atPoint(stem)
  const trunk = [...connected(stem, FACES, (cell) => terrain.atPoint(cell).name === name, MOST_STEMS).values()]
  /** @type {(steps: Point[]) => State[]} */
  const around = (steps) => trunk.flatMap(({ x, y, z }) => steps.map((by) => terrain.at(x + by.x, y + by.y, z + by.z)))
  const isNarrow = trunk.every(({ x, z }) => Math.max(Math.abs(x - stem.x), Math.abs(z - stem.z)) < WIDEST)
  if (!isNarrow || around(FACES).some(({ built }) => built)) return false
  return around(ALL_AROUND).some((state) => CAP.test(state.name))
}

module.exports = { STEM, isOfHugeFungus }
