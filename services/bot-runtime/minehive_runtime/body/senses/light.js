// The client's light data is scrambled and goes stale, so light is estimated from the sky and the sources nearby.

const { FACES } = require('../world/terrain/sight')
const { cellKey, keyOf } = require('../world/terrain/terrain')

const RADIUS = 8
const FULL = 15
const NIGHT_DIMMING = 11
const ROOF_SEARCH = 48

/**
 * The light under an open sky, after vanilla's formula with a steady sun.
 * @param {number} timeOfDay ticks
 * @param {{rainState?: number, thunderState: number}} weather each from 0 to 1
 */
function skyLight(timeOfDay, { rainState: rain = 0, thunderState: thunder }) {
  const height = Math.cos(((timeOfDay - 6000) / 24000) * 2 * Math.PI)
  const sun = Math.min(Math.max(0.9 + 2 * height, 0), 1)
  const clouds = (1 - (rain * 5) / 16) * (1 - (rain * thunder * 5) / 16)
  return FULL - Math.floor((1 - sun * clouds) * NIGHT_DIMMING)
}

/** @type {(bot: Bot, state: State) => number} */
const glowOf = (bot, { name, air }) => (air ? 0 : (bot.registry.blocksByName[name]?.emitLight ?? 0))

/** @type {(bot: Bot, state: State) => boolean} */
const isOpaque = (bot, { name, air }) => !air && (bot.registry.blocksByName[name]?.filterLight ?? FULL) === FULL

/** @type {(bot: Bot, terrain: Terrain, cell: Point) => boolean} */
function seesSky(bot, terrain, { x, y, z }) {
  for (let dy = 0; dy < ROOF_SEARCH; dy++) if (isOpaque(bot, terrain.at(x, y + dy, z))) return false
  return true
}

/**
 * Spreads out from the bot's feet as light would, losing one level a block.
 * @param {Bot} bot
 * @param {Terrain} terrain
 */
function estimateLight(bot, terrain) {
  const { x, y, z } = bot.entity.position.offset(0, 0.5, 0).floor()
  const sky = bot.game.dimension === 'overworld' ? skyLight(bot.time.timeOfDay, bot) : 0
  const reached = new Map([[cellKey(x, y, z), { x, y, z, steps: 0 }]])
  let light = 0
  for (const cell of reached.values()) {
    if (FULL - cell.steps <= light) break
    const state = terrain.atPoint(cell)
    light = Math.max(light, glowOf(bot, state) - cell.steps)
    if (isOpaque(bot, state)) continue
    if (sky - cell.steps > light && seesSky(bot, terrain, cell)) light = sky - cell.steps
    for (const face of cell.steps < RADIUS ? FACES : []) {
      const next = { x: cell.x + face.x, y: cell.y + face.y, z: cell.z + face.z, steps: cell.steps + 1 }
      if (!reached.has(keyOf(next))) reached.set(keyOf(next), next)
    }
  }
  return light
}

module.exports = { estimateLight }
