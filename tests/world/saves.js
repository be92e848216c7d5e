// Writes small saves as vanilla lays them out. With a folder as its argument, it writes a meadow there.

const fs = require('node:fs')
const path = require('node:path')
const { deflateSync, gzipSync } = require('node:zlib')
const nbt = require('prismarine-nbt')

const SECTOR = 4096
const listOf = (compounds) => nbt.list(nbt.comp(compounds))

/** A palette and its longs, in which no value straddles two. */
function paletted(values, fewestBits, paletteOf) {
  const distinct = [...new Set(values)]
  if (distinct.length === 1) return nbt.comp({ palette: paletteOf(distinct) })
  const bits = Math.max(fewestBits, (distinct.length - 1).toString(2).length)
  const perLong = Math.floor(64 / bits)
  const longs = Array(Math.ceil(values.length / perLong)).fill(0n)
  for (const [i, value] of values.entries()) {
    longs[Math.floor(i / perLong)] |= BigInt(distinct.indexOf(value)) << BigInt((i % perLong) * bits)
  }
  const halves = longs.map((long) => [Number(BigInt.asIntN(32, long >> 32n)), Number(BigInt.asIntN(32, long))])
  return nbt.comp({ palette: paletteOf(distinct), data: nbt.longArray(halves) })
}

const idOf = (name) => nbt.string(name.includes(':') ? name : `minecraft:${name}`)

/** @param {string} text such as `oak_log[axis=x]` */
function blockEntry(text) {
  const [name, ...pairs] = text.split(/[[,\]]/).filter(Boolean)
  const properties = pairs.map((pair) => pair.split('=')).map(([key, value]) => [key, nbt.string(value)])
  return { Name: idOf(name), ...(pairs.length && { Properties: nbt.comp(Object.fromEntries(properties)) }) }
}

const meadow = (_x, y) => (y < 60 ? 'stone' : y < 63 ? 'dirt' : y === 63 ? 'grass_block' : 'air')

function chunkTags(chunkX, chunkZ, options = {}) {
  const { blockAt = meadow, biomeAt = () => 'plains', status = 'minecraft:full', dataVersion = 4189 } = options
  const cube = (side, step, Y, at) =>
    Array.from({ length: side ** 3 }, (_, i) => {
      const [x, z, y] = [1, side, side * side].map((stride) => (Math.floor(i / stride) % side) * step)
      return at(chunkX * 16 + x, Y * 16 + y, chunkZ * 16 + z)
    })
  const sections = [2, 3, 4].map((Y) => ({
    Y: nbt.byte(Y),
    block_states: paletted(cube(16, 1, Y, blockAt), 4, (blocks) => listOf(blocks.map(blockEntry))),
    biomes: paletted(cube(4, 4, Y, biomeAt), 1, (names) => nbt.list(nbt.string(names.map((name) => idOf(name).value)))),
  }))
  return {
    DataVersion: nbt.int(dataVersion),
    Status: nbt.string(status),
    // The game adds a section that holds only light.
    sections: listOf([{ Y: nbt.byte(-5) }, ...sections]),
    block_entities: listOf(options.blockEntities ?? []),
  }
}

/** @param {{x: number, z: number, tags: object, compression?: number}[]} chunks */
function writeRegions(folder, chunks) {
  fs.mkdirSync(folder, { recursive: true })
  for (const [name, members] of Map.groupBy(chunks, ({ x, z }) => `r.${x >> 5}.${z >> 5}.mca`)) {
    const parts = [Buffer.alloc(2 * SECTOR)]
    let sector = 2
    for (const { x, z, tags, compression = 2 } of members) {
      const plain = nbt.writeUncompressed(nbt.comp(tags))
      let packed = { 1: gzipSync, 3: Buffer.from }[compression]?.(plain) ?? deflateSync(plain)
      if (compression > 128) {
        fs.writeFileSync(path.join(folder, `c.${x}.${z}.mcc`), packed)
        packed = Buffer.alloc(0)
      }
      const part = Buffer.alloc(Math.ceil((packed.length + 5) / SECTOR) * SECTOR)
      part.writeInt32BE(packed.length + 1)
      part[4] = compression
      packed.copy(part, 5)
      parts[0].writeInt32BE((sector << 8) | (part.length / SECTOR), 4 * ((x & 31) + 32 * (z & 31)))
      sector += part.length / SECTOR
      parts.push(part)
    }
    fs.writeFileSync(path.join(folder, name), Buffer.concat(parts))
  }
}

const writeLevel = (folder, data) =>
  fs.writeFileSync(path.join(folder, 'level.dat'), gzipSync(nbt.writeUncompressed(nbt.comp({ Data: nbt.comp(data) }))))

module.exports = { chunkTags, idOf, listOf, meadow, writeLevel, writeRegions }

if (require.main === module) {
  // Its only tree is out of sight from 8,8, and a chest lies deep below.
  const blockAt = (x, y, z) => {
    if (x === 8 && z === 8 && y === 34) return 'chest'
    if (x === 9 && z === 9 && y === 64) return 'leaf_litter'
    if (x === 100 && z === 8 && y >= 64 && y <= 68) return y < 68 ? 'oak_log' : 'oak_leaves'
    return meadow(x, y)
  }
  const chunks = [0, 1, 2, 3, 4, 5, 6].flatMap((x) =>
    [-1, 0, 1].map((z) => ({ x, z, tags: chunkTags(x, z, { blockAt }) })),
  )
  writeRegions(path.join(process.argv[2], 'region'), chunks)
}
