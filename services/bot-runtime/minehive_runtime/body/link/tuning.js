// Replacements for the three hottest paths of mineflayer and its libraries. Load this before mineflayer.

const minecraftData = require('minecraft-data')

// Every physics step asks for its version's data, and minecraft-data walks all versions before it looks in its cache.
/** @type {Map<string, unknown>} */
const dataByVersion = new Map()
const loaded = /** @type {NodeJS.Module} */ (require.cache[require.resolve('minecraft-data')])
loaded.exports = Object.assign(
  /** @param {string} version */
  (version) => {
    if (!dataByVersion.has(version)) dataByVersion.set(version, minecraftData(version))
    return dataByVersion.get(version)
  },
  minecraftData,
)

/**
 * Physics reads dozens of blocks per step. It gets a shared block per state, without light or biome.
 * @param {import('mineflayer').Bot} bot
 * @param {import('../terrain/terrain').Terrain} terrain
 */
function useLightBlocks(bot, terrain) {
  const fullBlockAt = bot.blockAt
  bot.blockAt = (point, extraInfos = true) => {
    if (extraInfos) return fullBlockAt(point)
    const position = point.floored()
    const { template } = terrain.atPoint(position)
    return template && Object.assign(Object.create(template), { position })
  }
}

/**
 * The stock splitter finds the end of every read by throwing an error, stack trace and all.
 * @param {any} client minecraft-protocol's client, whose splitter has no types
 */
function splitWithoutThrowing({ splitter }) {
  let rest = Buffer.alloc(0)
  /** @type {(chunk: Buffer, encoding: string, done: () => void) => void} */
  splitter._transform = (chunk, _encoding, done) => {
    rest = Buffer.concat([rest, chunk])
    for (let frame = firstFrame(rest); frame; frame = firstFrame(rest)) {
      const packet = rest.subarray(frame.start, frame.end)
      rest = rest.subarray(frame.end)
      splitter.push(packet)
    }
    done()
  }
}

/**
 * @param {Buffer} bytes packets, each after its length as a varint of up to three bytes
 * @returns {{start: number, end: number} | null} null until the first packet is complete
 */
function firstFrame(bytes) {
  let length = 0
  for (let index = 0; index < Math.min(bytes.length, 3); index++) {
    length |= (bytes[index] & 0x7f) << (7 * index)
    const start = index + 1
    if (bytes[index] < 0x80) return start + length <= bytes.length ? { start, end: start + length } : null
  }
  return null
}

module.exports = { splitWithoutThrowing, useLightBlocks }
