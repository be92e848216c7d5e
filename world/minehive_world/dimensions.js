const { MAX_Y, MIN_Y } = require('./game')

/**
 * @typedef {object} Dimension
 * @property {'overworld' | 'the_nether'} name
 * @property {number} minY
 * @property {number} maxY
 * @property {number} highestPortalY no portal is made above it
 * @property {number} scale how many blocks of the overworld one of its own stands for
 * @property {number} portalSearch how far from where they would arrive a traveller is sent to a portal that stands
 * @property {boolean} hasSky and with it daylight and weather
 * @property {boolean} isHot so that water boils away, lava runs and beds explode
 */

/** @type {Dimension} */
const OVERWORLD = {
  name: 'overworld',
  minY: MIN_Y,
  maxY: MAX_Y,
  highestPortalY: MAX_Y,
  scale: 1,
  portalSearch: 128,
  hasSky: true,
  isHot: false,
}

/** @type {Dimension} */
const NETHER = {
  name: 'the_nether',
  minY: 0,
  maxY: 255,
  highestPortalY: 127,
  scale: 8,
  portalSearch: 16,
  hasSky: false,
  isHot: true,
}

const DIMENSIONS = { overworld: OVERWORLD, the_nether: NETHER }

/** @type {(position: Vec3, from: Dimension, to: Dimension) => Vec3} */
function counterpart(position, from, to) {
  const factor = from.scale / to.scale
  return position.clone().set(position.x * factor, position.y, position.z * factor)
}

module.exports = { OVERWORLD, NETHER, DIMENSIONS, counterpart }
