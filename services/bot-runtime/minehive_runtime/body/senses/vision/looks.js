// How each block state is drawn: its boxes, and a pattern on them.

const { blockColour } = require('./colours')

/**
 * @typedef {number[]} Box the low corner's x, y and z, then the high corner's
 * @typedef {(across: number, up: number, grain: number, side: boolean) => Colour | null} Pattern
 *   gets a place on a face and a number that is fixed for that spot, all from 0 to 1; null is a hole
 * @typedef {{boxes: Box[], pattern: Pattern, roughness: number, opacity: number, glows: boolean}} Look
 */

const CUBE = [[0, 0, 0, 1, 1, 1]]
const CROSS = [
  [0.1, 0, 0.5, 0.9, 1, 0.5],
  [0.5, 0, 0.1, 0.5, 1, 0.9],
]
const POST = [[0.43, 0, 0.43, 0.57, 0.65, 0.57]]
const MAT = [[0, 0, 0, 1, 0.08, 1]]
const KNOB = [[0.35, 0.35, 0.35, 0.65, 0.65, 0.65]]

const UNSEEN = /^(barrier|light|structure_void|moving_piston|tripwire)$/
const FLAT = /rail$|_plate$|_wire$|^snow$|petals|litter|carpet/
const FLOWER = /poppy|dandelion|tulip|orchid|allium|bluet|daisy|flower$|lily_of|rose|lilac|peony|mushroom$|fungus$/
const TALL = /^(tall_|large_)|sugar_cane|kelp|vine|cobweb|sunflower|lilac|peony|rose_bush/
const GLOWING = /^lava$|fire$|torch$|lantern|glowstone|shroomlight|magma|portal$/
const SMOOTH = /concrete$|_block$|glass|terracotta|^water$|^smooth|^polished/
const [GREEN, DIRT, WOOD] = ['short_grass', 'dirt', 'oak_log'].map(blockColour)

/** @type {WeakMap<object, Look>} */
const looks = new WeakMap()

/** @param {State} state */
function lookOf(state) {
  let look = looks.get(state)
  if (!look) {
    const { name } = state
    const [boxes, pattern] = shapeOf(state)
    const opacity = /^(water|bubble_column|nether_portal|ice)$|stained_glass/.test(name) ? 0.6 : 1
    look = { boxes, pattern, roughness: SMOOTH.test(name) ? 0.08 : 0.22, opacity, glows: GLOWING.test(name) }
    looks.set(state, look)
  }
  return look
}

/**
 * The game data has only collision shapes, so what can be walked through gets one by its kind.
 * @param {State} state
 * @returns {[Box[], Pattern]}
 */
function shapeOf({ name, template }) {
  const colour = blockColour(name)
  const solid = (template?.shapes ?? []).map(([x0, y0, z0, x1, y1, z1]) => [x0, y0, z0, x1, Math.min(y1, 1), z1])
  if (UNSEEN.test(name)) return [[], () => null]
  if (solid.length > 0) return [solid, patternOf(name, colour)]
  if (/^(water|bubble_column|lava|powder_snow)$|portal$/.test(name)) return [CUBE, () => colour]
  if (FLAT.test(name)) return [MAT, () => colour]
  if (name.endsWith('torch')) return [POST, (_, up, __, side) => (side && up < 0.5 ? WOOD : colour)]
  if (/button|lever|sign$|hook|banner|gate/.test(name)) return [KNOB, () => colour]
  if (FLOWER.test(name)) return [CROSS, flower(colour, TALL.test(name) ? 0.8 : 0.5)]
  return [CROSS, blades(colour, TALL.test(name) ? 1.4 : 0.7)]
}

/**
 * @param {string} name
 * @param {Colour} colour
 * @returns {Pattern}
 */
function patternOf(name, colour) {
  const dark = /** @type {Colour} */ (colour.map((channel) => channel * 0.72))
  if (name === 'grass_block') return (_, up, __, side) => (side && up < 0.8 ? DIRT : colour)
  if (name.endsWith('leaves')) return (_, __, grain) => (grain < 0.2 ? null : grain < 0.5 ? dark : colour)
  if (/^glass/.test(name)) return (across, up) => (isRim(across) || isRim(up) ? colour : null)
  if (/_bars$/.test(name)) return (across) => (across % 0.25 < 0.1 ? colour : null)
  if (/_(log|wood|stem)$/.test(name)) return (across, _, __, side) => (side && across % 0.25 < 0.08 ? dark : colour)
  if (/planks|brick/.test(name)) return (_, up) => (up % 0.25 < 0.05 ? dark : colour)
  if (name.endsWith('_ore')) {
    const rock = blockColour(name.startsWith('deepslate') ? 'deepslate' : name.startsWith('nether') ? 'netherrack' : '')
    return (_, __, grain) => (grain < 0.3 ? colour : rock)
  }
  return () => colour
}

/** @param {number} place */
function isRim(place) {
  return place < 0.06 || place > 0.94
}

/**
 * @param {Colour} colour
 * @param {number} height
 * @returns {Pattern}
 */
function blades(colour, height) {
  return (across, up) => (across % 0.2 < 0.09 && up < height * (1 - Math.abs(across - 0.5)) ? colour : null)
}

/**
 * @param {Colour} colour
 * @param {number} height
 * @returns {Pattern}
 */
function flower(colour, height) {
  return (across, up) => {
    if (Math.hypot(across - 0.5, up - height) < 0.17) return colour
    return up < height && Math.abs(across - 0.5) < 0.04 ? GREEN : null
  }
}

module.exports = { lookOf }
