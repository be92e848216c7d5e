// Bots that were sent the same chunk hold one copy of it. Each copies a section before it first changes it, so no bot
// sees what it was not sent. Light is dropped: nothing reads it, and it is most of a chunk's size.

const { hash } = require('node:crypto')
const loadColumn = /** @type {any} */ (require('prismarine-chunk'))

/** @typedef {(data: Buffer, size: {minY: number, worldHeight: number}) => any} ColumnReader */

/**
 * Unlike `structuredClone`, this keeps the classes.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function copyOf(value) {
  if (Array.isArray(value) || value instanceof Uint32Array) return /** @type {T} */ (value.slice())
  if (typeof value !== 'object' || value === null) return value
  const copy = Object.create(Object.getPrototypeOf(value))
  for (const [name, part] of Object.entries(value)) copy[name] = copyOf(part)
  return copy
}

/**
 * The protocol's description has light read number by number. Read as buffers, the same bytes cost nothing.
 * @param {any} protocol minecraft-data's, before its first use
 */
function readLightAsBytes(protocol) {
  const { packet_map_chunk, packet_update_light } = protocol.play.toClient.types
  for (const { name, type } of [...packet_map_chunk[1], ...packet_update_light[1]]) {
    if (name === 'skyLight' || name === 'blockLight') type[1].type = ['buffer', { countType: 'varint' }]
  }
}

/**
 * @param {Bot['registry']} registry
 * @returns {ColumnReader}
 */
function columnReader(registry) {
  readLightAsBytes(/** @type {any} */ (registry).protocol)
  const Column = loadColumn(registry)
  /** @type {Map<string, WeakRef<any>>} */
  const originals = new Map()
  const sweeper = new FinalizationRegistry((/** @type {string} */ key) => {
    if (!originals.get(key)?.deref()) originals.delete(key)
  })

  class SharedColumn extends Column {
    #original

    /** @type {string | undefined} equal for columns with equal blocks, until one is changed */
    fingerprint

    /**
     * @param {any} original
     * @param {string} fingerprint
     */
    constructor(original, fingerprint) {
      super({ ...original, sections: [...original.sections], blockEntities: {} })
      this.#original = original
      this.fingerprint = fingerprint
    }

    load() {}

    loadParsedLight() {}

    /** @type {(position: Vec3, stateId: number) => void} */
    setBlockStateId(position, stateId) {
      const index = (position.y - this.minY) >> 4
      const section = this.sections[index]
      if (section && section === this.#original.sections[index]) this.sections[index] = copyOf(section)
      this.fingerprint = undefined
      super.setBlockStateId(position, stateId)
    }
  }

  return (data, size) => {
    const key = `${size.minY} ${size.worldHeight} ${hash('sha256', data, 'base64')}`
    let original = originals.get(key)?.deref()
    if (!original) {
      original = new Column({ ...size, sections: [], biomes: [] })
      original.load(data)
      originals.set(key, new WeakRef(original))
      sweeper.register(original, key)
    }
    return new SharedColumn(original, key)
  }
}

/** @type {Map<string, ColumnReader>} */
const readers = new Map()

/** @param {Bot} bot */
function shareColumns(bot) {
  const read = readers.get(bot.version) ?? columnReader(bot.registry)
  readers.set(bot.version, read)
  // mineflayer's own listener then finds the column in place, adds the block entities and announces it.
  bot._client.prependListener('map_chunk', ({ x, z, chunkData }) => {
    const { game, world } = /** @type {any} */ (bot)
    world.async.setLoadedColumn(x, z, read(chunkData, { minY: game.minY, worldHeight: game.height }), false)
  })
}

module.exports = { columnReader, shareColumns }
