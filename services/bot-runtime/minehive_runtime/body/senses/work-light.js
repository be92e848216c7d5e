// When a bot that is at work should put a torch down.

const { cellOf } = require('../world/terrain/standing')
const { SIDES } = require('../world/terrain/terrain')

/** A bot that has dug this lately is at work here, and not just passing. */
const AT_WORK_MS = 1500
/** A torch keeps monsters from spawning for 13 blocks. */
const SPACING = 12

/**
 * In a shaft a torch would stand where the bot digs down, and later piles up.
 * @type {(terrain: Terrain, cell: Point) => boolean}
 */
function suitsTorch(terrain, { x, y, z }) {
  if (!terrain.at(x, y, z).air || !terrain.at(x, y - 1, z).ground) return false
  /** @param {number} height */
  const walls = (height) => SIDES.filter(([dx, dz]) => terrain.at(x + dx, y + height, z + dz).solid).length
  return walls(1) < 4 && !(terrain.at(x, y + 2, z).open && walls(2) === 4)
}

/** @param {BotBody} body */
function isAtUnlitWork(body) {
  const { bot, terrain, memory } = body
  if (!body.traits?.roams || performance.now() - memory.dugAt > AT_WORK_MS || !bot.entity.onGround) return false
  const cell = cellOf(terrain, bot.entity.position)
  if (memory.lastTorch && cell.distanceTo(memory.lastTorch) < SPACING) return false
  return suitsTorch(terrain, cell)
}

module.exports = { isAtUnlitWork }
