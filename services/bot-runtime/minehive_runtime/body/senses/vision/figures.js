// Players and mobs, as boxes.

const { creatureColour, mix, rgb } = require('./colours')

/** @typedef {{name: string, box: import('./looks').Box, colour: Colour}} Figure */

const MOST = 40
const [TROUSERS, SHIRT, SKIN, BLACK] = [0x3c3898, 0x10a8b0, 0xc89470, 0].map(rgb)

/**
 * @param {Bot} bot
 * @param {(position: Vec3) => boolean} mayBeSeen
 * @returns {Figure[]} the parts of the nearest entities
 */
function figuresAround(bot, mayBeSeen) {
  const own = bot.entity.position
  return Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && entity.name && entity.height > 0 && mayBeSeen(entity.position))
    .sort((a, b) => a.position.distanceTo(own) - b.position.distanceTo(own))
    .slice(0, MOST)
    .flatMap(partsOf)
}

/**
 * @param {Entity} entity
 * @returns {Figure[]}
 */
function partsOf({ name = '', username, type, position: { x, y, z }, width, height }) {
  const colour = creatureColour(name)
  const [legs, trunk, head] = type === 'player' ? [TROUSERS, SHIRT, SKIN] : [mix(colour, BLACK, 0.3), colour, colour]
  /** @type {(low: number, high: number, share: number, colour: Colour) => Figure} */
  const part = (low, high, share, colour) => {
    const half = (width * share) / 2
    const box = [x - half, y + low * height, z - half, x + half, y + high * height, z + half]
    return { name: username ?? name, box, colour }
  }
  if (height > 2 * width) return [part(0, 0.4, 0.8, legs), part(0.4, 0.76, 1.15, trunk), part(0.76, 1, 0.75, head)]
  return [part(0, 0.35, 0.7, legs), part(0.35, 1, 1, trunk)]
}

module.exports = { figuresAround }
