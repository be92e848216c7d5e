// Tells what grows wild in the Nether from what players have built or planted.

const { ALL_AROUND, connected } = require('../terrain/clusters')
const { FACES } = require('../terrain/sight')

const STEM = /^(crimson|warped)_stem$/
const CAP = /_wart_block$|^shroomlight$/
/** The thickest trunk is 3 by 3, and 27 high. */
const [WIDEST, MOST_STEMS] = [3, 9 * 27 + 1]
const HIGHEST_HALL = 12
const FORTRESS_BLOCKS = 64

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

/** @type {(terrain: Terrain, cell: Point) => boolean} whether it is nether wart under the roof of a fortress */
function isFortressWart(terrain, { x, y, z }) {
  if (terrain.at(x, y, z).name !== 'nether_wart' || !terrain.isInNether(x, y, z)) return false
  let roof = y + 1
  while (roof < y + HIGHEST_HALL && terrain.at(x, roof, z).open) roof++
  return terrain.at(x, roof, z).name.startsWith('nether_brick')
}

/** @type {(terrain: Terrain, block: Point, spawner: Point) => boolean} */
const isFortressBrick = (terrain, { x, y, z }, spawner) =>
  terrain.at(x, y, z).name.startsWith('nether_brick') &&
  Math.hypot(x - spawner.x, z - spawner.z) <= FORTRESS_BLOCKS &&
  terrain.isInNether(x, y, z)

module.exports = { STEM, isFortressBrick, isFortressWart, isOfHugeFungus }
