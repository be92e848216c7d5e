// A chunk as it looks from above.

const { blockColour } = require('../vision/colours')

const SIDE = 16
const DEEP_WATER = 8
/** Under the Nether's roof. */
const NETHER_TOP = 100
/** Grass and flowers would only speckle the land. */
const isClear = (/** @type {State} */ state) => state.air || (state.plant && state.name !== 'snow')
/** Trees and snow lie on the ground. */
const COVER = /_(leaves|log)$|^(vine|bamboo|snow|cocoa|bee_nest)$/
const isCover = (/** @type {State} */ { name }) => COVER.test(name)

/**
 * @typedef {import('../../world/terrain/terrain').Column} Column
 * @typedef {{column: Column, north?: Column, stateOf: (id: number) => State, isRoofed: boolean}} Land
 */

/** @type {WeakMap<State, Colour>} */
const colours = new WeakMap()

/** @param {State} state */
function colourOf(state) {
  if (!colours.has(state)) colours.set(state, blockColour(state.water ? 'water' : state.name))
  return /** @type {Colour} */ (colours.get(state))
}

/**
 * @param {Column} column
 * @param {Land} land
 * @returns {(x: number, z: number) => {state: State, height: number, depth: number, ground: number}} the top block
 * of a cell, and the y of what one would build on
 */
function surfaceOf({ sections, minY }, { stateOf, isRoofed }) {
  const filled = sections.findLastIndex((section) => section?.solidBlockCount > 0)
  const top = Math.min((filled + 1) * SIDE - 1, isRoofed ? NETHER_TOP - minY : Infinity)
  return (x, z) => {
    const at = (/** @type {number} */ y) => stateOf(sections[y >> 4]?.data.get(((y & 15) << 8) | (z << 4) | x) ?? 0)
    let height = top
    while (isRoofed && height > 0 && !at(height).air) height--
    while (height > 0 && isClear(at(height))) height--
    let depth = 0
    while (depth < DEEP_WATER && at(height - depth).water) depth++
    let ground = height
    while (ground > 0 && (isClear(at(ground)) || isCover(at(ground)))) ground--
    return { state: at(height), height, depth, ground: ground + minY }
  }
}

/**
 * As on the game's own maps, a slope is light where it rises from the north, and water darkens with depth.
 * @param {Land} land
 * @returns {{rgb: Buffer, heights: Buffer}} 16 rows of 16 each
 */
function paint(land) {
  const surface = surfaceOf(land.column, land)
  const beyond = land.north && surfaceOf(land.north, land)
  const pixels = new Uint8ClampedArray(SIDE * SIDE * 3)
  const heights = Buffer.alloc(SIDE * SIDE * 2)
  for (let x = 0; x < SIDE; x++) {
    let before = beyond?.(x, SIDE - 1).height
    for (let z = 0; z < SIDE; z++) {
      const { state, height, depth, ground } = surface(x, z)
      heights.writeInt16LE(ground, (z * SIDE + x) * 2)
      const rise = Math.max(-2, Math.min(2, height - (before ?? height)))
      const light = state.air ? 0.15 : depth > 0 ? 1.2 - depth * 0.05 : 1 + rise * 0.08
      const colour = colourOf(state)
      for (let channel = 0; channel < 3; channel++) pixels[(z * SIDE + x) * 3 + channel] = colour[channel] * light
      before = height
    }
  }
  return { rgb: Buffer.from(pixels.buffer), heights }
}

exports.paint = paint
