const nbt = require('prismarine-nbt')
const { MIN_Y } = require('../game')
const { sectionBytes } = require('./chunk-sections')
const { encode } = require('./connection')

/**
 * Full daylight down to each column's first solid block, and none below it.
 * @param {number[]} roofs the y of that block, by z and then x
 * @param {number} topY the highest block of any kind
 */
function skyLight(roofs, topY) {
  // Light sections start one below the world, and are sent up to one above the highest block.
  const sectionOf = (/** @type {number} */ y) => ((y - MIN_Y) >> 4) + 1
  const lowest = sectionOf(Math.min(...roofs) + 1)
  const highest = Math.max(lowest, sectionOf(topY) + 1)
  const sections = []
  for (let section = lowest; section <= highest; section++) {
    const bottom = MIN_Y + (section - 1) * 16
    const nibbles = new Uint8Array(2048)
    for (let i = 0; i < 4096; i++) if (bottom + (i >> 8) > roofs[i & 255]) nibbles[i >> 1] |= i & 1 ? 0xf0 : 0x0f
    sections.push(nibbles)
  }
  const below = (/** @type {number} */ section) => (1n << BigInt(section)) - 1n
  return {
    skyLight: sections,
    skyLightMask: [below(highest + 1) - below(lowest)],
    emptySkyLightMask: [below(lowest)],
    blockLight: [],
    blockLightMask: [],
    emptyBlockLightMask: [below(highest + 1)],
  }
}

const NO_LIGHT = {
  skyLight: [],
  skyLightMask: [],
  emptySkyLightMask: [],
  blockLight: [],
  blockLightMask: [],
  emptyBlockLightMask: [],
}

/** @param {import('../terrain/chunk').Chunk} chunk */
function chunkPacket(chunk) {
  return encode('map_chunk', {
    x: chunk.x,
    z: chunk.z,
    heightmaps: nbt.comp({}),
    chunkData: sectionBytes(chunk),
    blockEntities: [],
    ...(chunk.dimension.hasSky ? skyLight(chunk.roofs(), chunk.topY) : NO_LIGHT),
  })
}

module.exports = { chunkPacket }
