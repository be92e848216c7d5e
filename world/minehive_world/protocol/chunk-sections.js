// A chunk's blocks and biomes as the protocol has them: in sections, each with a palette of its own.

const { MIN_Y, data } = require('../game')
const { entryId } = require('./registries')
const { writeVarInt } = require('./varint')

/** @typedef {{count: number, fewestBits: number, mostBits: number, directBits: number}} Layout */

/** @param {number} highest */
const bitsFor = (highest) => 32 - Math.clz32(highest)

const HIGHEST_STATE = data.blocksArray[data.blocksArray.length - 1].maxStateId
/** @type {Layout} Past `mostBits` there is no palette, and the ids stand for themselves. */
const BLOCKS = { count: 4096, fewestBits: 4, mostBits: 8, directBits: bitsFor(HIGHEST_STATE) }
/** @type {Layout} */
const BIOMES = { count: 64, fewestBits: 1, mostBits: 3, directBits: bitsFor(data.biomesArray.length) }

const ALL_AIR = new Uint16Array(BLOCKS.count)
/** By id, its place in the palette that is being made, plus one. */
const places = new Uint16Array(HIGHEST_STATE + 1)
const out = Buffer.alloc(256 * 1024)

/** @type {(ids: Uint16Array, layout: Layout, at: number) => number} where it ends */
function writePaletted(ids, { count, fewestBits, mostBits, directBits }, at) {
  /** @type {number[]} */
  const palette = []
  for (let i = 0; i < count; i++) if (places[ids[i]] === 0) places[ids[i]] = palette.push(ids[i])
  const needed = bitsFor(palette.length - 1)
  const isDirect = needed > mostBits
  const bits = isDirect ? directBits : needed && Math.max(fewestBits, needed)
  out[at++] = bits
  if (bits > 0 && !isDirect) at = writeVarInt(out, palette.length, at)
  if (!isDirect) for (const id of palette) at = writeVarInt(out, id, at)
  const perLong = bits && Math.floor(64 / bits)
  at = writeVarInt(out, bits && Math.ceil(count / perLong), at)
  for (let i = 0; bits > 0 && i < count; at += 8) {
    let low = 0
    let high = 0
    for (let shift = 0; shift + bits <= 64 && i < count; shift += bits, i++) {
      const value = isDirect ? ids[i] : places[ids[i]] - 1
      if (shift >= 32) high |= value << (shift - 32)
      else low |= value << shift
      if (shift < 32 && shift + bits > 32) high |= value >>> (32 - shift)
    }
    out.writeInt32BE(high, at)
    out.writeInt32BE(low, at + 4)
  }
  for (const id of palette) places[id] = 0
  return at
}

/** @param {import('../terrain/chunk').Chunk} chunk */
function sectionBytes({ sections, biomes, dimension }) {
  const ids = new Map([...new Set(biomes)].map((name) => [name, entryId('worldgen/biome', name)]))
  const cells = new Uint16Array(BIOMES.count)
  let at = 0
  for (let section = (dimension.minY - MIN_Y) >> 4; section <= (dimension.maxY - MIN_Y) >> 4; section++) {
    const states = sections[section] ?? ALL_AIR
    let blocks = 0
    for (let i = 0; i < BLOCKS.count; i++) if (states[i] !== 0) blocks++
    at = writePaletted(states, BLOCKS, out.writeInt16BE(blocks, at))
    for (let i = 0; i < BIOMES.count; i++) cells[i] = ids.get(biomes[section * BIOMES.count + i]) ?? 0
    at = writePaletted(cells, BIOMES, at)
  }
  return Buffer.from(out.subarray(0, at))
}

module.exports = { sectionBytes }
