// The client's light data is scrambled and goes stale, so light is estimated from the sky and the sources nearby.

const RADIUS = 7
const FULL = 15
const NIGHT_DIMMING = 11
const ROOF_SEARCH = 48

/**
 * @typedef {import('mineflayer').Bot} Bot
 * @typedef {import('../../terrain/terrain').Terrain} Terrain
 * @typedef {import('../../terrain/terrain').State} State
 */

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
function glowOf(bot, { name, air }) {
  return air ? 0 : (bot.registry.blocksByName[name]?.emitLight ?? 0)
}

/** @type {(bot: Bot, terrain: Terrain, x: number, y: number, z: number) => boolean} */
function seesSky(bot, terrain, x, y, z) {
  for (let dy = 0; dy < ROOF_SEARCH; dy++) {
    const { air, name } = terrain.at(x, y + dy, z)
    if (!air && bot.registry.blocksByName[name]?.filterLight === FULL) return false
  }
  return true
}

/**
 * Light loses one level a block. Walls are not taken into account.
 * @param {Bot} bot
 * @param {Terrain} terrain
 */
function estimateLight(bot, terrain) {
  const { x, y, z } = bot.entity.position.offset(0, 0.5, 0).floor()
  const sky = bot.game.dimension === 'overworld' ? skyLight(bot.time.timeOfDay, bot) : 0
  if (sky === FULL && seesSky(bot, terrain, x, y + 1, z)) return FULL
  let light = 0
  for (let dx = -RADIUS; dx <= RADIUS; dx++) {
    for (let dz = -RADIUS; dz <= RADIUS; dz++) {
      const across = Math.abs(dx) + Math.abs(dz)
      if (sky - across > light && seesSky(bot, terrain, x + dx, y + 1, z + dz)) light = sky - across
      for (let dy = across - RADIUS; dy <= RADIUS - across; dy++) {
        light = Math.max(light, glowOf(bot, terrain.at(x + dx, y + dy, z + dz)) - across - Math.abs(dy))
      }
    }
  }
  return light
}

module.exports = { estimateLight }
