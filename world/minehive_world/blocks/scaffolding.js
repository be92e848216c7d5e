const { FACES, SIDES } = require('../geometry')
const { withProperties } = require('../terrain/block-states')
const { hasFirmFace } = require('../terrain/support')

/** Scaffolding this many steps from a pillar does not hold. */
const TOO_FAR = 7
const UP = FACES[1]

/** @param {BlockState} block */
const isScaffolding = ({ name }) => name === 'scaffolding'

/** @param {BlockState} block */
const distanceOf = (block) => (isScaffolding(block) ? Number(block.properties.distance) : TOO_FAR)

/** @param {BlockState} block */
const isUnpropped = (block) => distanceOf(block) === TOO_FAR

/** @type {(block: BlockState, position: Vec3, terrain: Terrain) => BlockState} as what is under and beside it holds it */
function propped(block, position, terrain) {
  const below = terrain.blockAt(position.offset(0, -1, 0))
  const beside = SIDES.map(({ step }) => distanceOf(terrain.blockAt(position.plus(step))) + 1)
  const distance = !isScaffolding(below) && hasFirmFace(below, UP) ? 0 : Math.min(distanceOf(below), ...beside)
  return withProperties(block, { distance: String(distance), bottom: String(distance > 0 && !isScaffolding(below)) })
}

/**
 * Where a click on scaffolding adds the next: on top of the pillar after a click on its side, and ahead after one on
 * its top. A player who sneaks builds out from the face that they click.
 * @type {(player: Player, use: import('./placement').Use) => Vec3}
 */
function scaffoldEnd({ world: { terrain }, sneaking, yaw }, { clicked, face }) {
  const { step } = sneaking ? face : face === UP ? SIDES[Math.round(yaw / 90) & 3] : UP
  let place = clicked.plus(step)
  for (let out = 1; isScaffolding(terrain.blockAt(place)) && (step.y !== 0 || out < TOO_FAR); out++)
    place = place.plus(step)
  return place
}

module.exports = { isScaffolding, isUnpropped, propped, scaffoldEnd }
