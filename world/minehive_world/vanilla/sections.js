// A saved chunk's blocks and biomes, out of their palettes.

const { MAX_Y, MIN_Y } = require('../game')
const { emptyStates, uniformBiomes } = require('../terrain/chunk')
const { biomeOf, stateIdOf } = require('./names')
const { notice } = require('./notices')

/**
 * @typedef {{palette: any[], data?: number[][]}} Paletted
 * @typedef {{Y: number, block_states?: Paletted, biomes?: Paletted}} Section
 */

const BLOCKS = { count: 4096, fewestBits: 4 }
const BIOMES = { count: 64, fewestBits: 1 }

/**
 * @template T
 * @param {Paletted} paletted
 * @param {(entry: any) => T} valueFor
 * @param {{count: number, fewestBits: number}} layout
 * @param {{[index: number]: T, fill(value: T, start: number, end: number): unknown}} into the whole chunk's values
 * @param {number} section counted from the bottom
 */
function unpack({ palette, data }, valueFor, { count, fewestBits }, into, section) {
  const values = palette.map(valueFor)
  const bits = Math.max(fewestBits, Math.ceil(Math.log2(values.length)))
  const start = section * count
  if (values.length === 1) return void into.fill(values[0], start, start + count)
  if (!data || data.length * Math.floor(64 / bits) < count) throw new RangeError('too few values')
  const mask = (1 << bits) - 1
  for (let i = 0, long = 0; i < count; long++) {
    const high = data[long][0]
    const low = data[long][1]
    for (let shift = 0; shift + bits <= 64 && i < count; shift += bits, i++) {
      const index =
        (shift >= 32 ? high >>> (shift - 32) : shift === 0 ? low : (low >>> shift) | (high << (32 - shift))) & mask
      if (index >= values.length) throw new RangeError('a value outside the palette')
      into[start + i] = values[index]
    }
  }
}

/** @type {(sections: Section[]) => import('../terrain/terrain').Ground} */
function groundOf(sections) {
  const [states, biomes] = [emptyStates(), uniformBiomes('plains')]
  for (const { Y, block_states: blocks, biomes: cells } of sections) {
    if (!blocks) continue
    if (Y * 16 < MIN_Y || Y * 16 > MAX_Y) {
      if (blocks.palette.length > 1) notice(`What lies below y=${MIN_Y} or above y=${MAX_Y} is left out.`)
      continue
    }
    unpack(blocks, stateIdOf, BLOCKS, states, Y - MIN_Y / 16)
    if (cells) unpack(cells, biomeOf, BIOMES, biomes, Y - MIN_Y / 16)
  }
  return { states, biomes }
}

module.exports = { groundOf }
