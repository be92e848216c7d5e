const { Vec3 } = require('vec3')
const { USABLE_PATTERN } = require('../core/constants.json')
const { middleOfFace } = require('../world/terrain/sight')

/** A click on these uses them rather than placing against them. */
const USABLE = new RegExp(USABLE_PATTERN)

/**
 * Right-clicks a face of a block with the main hand: that opens it, or puts the held block against it.
 * @param {Bot} bot
 * @param {Point} block
 * @param {number} face
 * @param {Point} [offMiddle] how far from the middle of the face
 */
function useOn(bot, block, face, offMiddle = { x: 0, y: 0, z: 0 }) {
  const location = new Vec3(block.x, block.y, block.z)
  const cursor = middleOfFace(block, face).minus(location).offset(offMiddle.x, offMiddle.y, offMiddle.z)
  bot._client.write('block_place', {
    hand: 0,
    location,
    direction: face,
    cursorX: cursor.x,
    cursorY: cursor.y,
    cursorZ: cursor.z,
    insideBlock: false,
    worldBorderHit: false,
  })
  bot.swingArm('right')
}

module.exports = { USABLE, useOn }
