const { Vec3 } = require('vec3')
const { middleOfFace } = require('../world/terrain/sight')

/** A click on these uses them rather than placing against them. */
const USABLE =
  /(table|chest|barrel|furnace|smoker|door|gate|_bed|anvil|shulker_box|hopper|dropper|dispenser|crafter|loom|stonecutter|grindstone|brewing_stand|beacon|lectern|note_block|jukebox|bell)$/

/**
 * Right-clicks a face of a block with the main hand: that opens it, or puts the held block against it.
 * @param {Bot} bot
 * @param {Point} block
 * @param {number} face
 * @param {boolean} [isHigh] on the upper half of a side
 */
function useOn(bot, block, face, isHigh = false) {
  const location = new Vec3(block.x, block.y, block.z)
  const cursor = middleOfFace(block, face).minus(location)
  bot._client.write('block_place', {
    hand: 0,
    location,
    direction: face,
    cursorX: cursor.x,
    cursorY: isHigh && cursor.y === 0.5 ? 0.75 : cursor.y,
    cursorZ: cursor.z,
    insideBlock: false,
    worldBorderHit: false,
  })
  bot.swingArm('right')
}

module.exports = { USABLE, useOn }
