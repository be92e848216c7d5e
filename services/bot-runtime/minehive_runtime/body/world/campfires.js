// What a bot can tell of a campfire. It has no window: the server shows the food to all who are near.

const { SIDES } = require('./terrain/terrain')

/** @param {string} name */
const isCampfire = (name) => name.endsWith('campfire')

/** @type {(terrain: Terrain, block: Point) => boolean} */
const isBurning = (terrain, block) => /campfire\[.*lit=true/.test(terrain.atPoint(block).text)

/** @type {(bot: Bot, block: Point) => number} how many pieces lie on it */
function foodOn({ world }, { x, y, z }) {
  const column = /** @type {any} */ (world.getColumn(x >> 4, z >> 4))
  return column?.getBlockEntity({ x: x & 15, y, z: z & 15 })?.value.Items?.value.value.length ?? 0
}

/** @type {(terrain: Terrain, block: Point) => boolean} not one in a chimney or under a hive, whose food nobody could fetch */
function isFitToCookOn(terrain, block) {
  const { x, y, z } = block
  const isInTheOpen = SIDES.filter(([dx, dz]) => terrain.canStand(x + dx, y, z + dz)).length >= 2
  return isBurning(terrain, block) && isInTheOpen && terrain.at(x, y + 1, z).air && terrain.at(x, y + 2, z).air
}

module.exports = { foodOn, isBurning, isCampfire, isFitToCookOn }
