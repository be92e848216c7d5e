// A server may send only the names of the game's own dimensions, biomes and so on, as Cuberite does whatever the client
// says it knows. prismarine-registry throws at such an entry.

const nbt = require('prismarine-nbt')

/** @typedef {{id: string, entries?: {key: string, value?: object}[]}} Registry */

/** @param {Bot} bot */
function fillRegistryData(bot) {
  bot._client.prependListener('registry_data', (/** @type {Registry} */ { id, entries = [] }) => {
    /** @type {Registry['entries']} */
    const known = /** @type {any} */ (bot.registry).loginPacket.dimensionCodec[id]?.entries
    const dataOf = (/** @type {string} */ key) => known?.find((entry) => entry.key === key)?.value
    for (const entry of entries) {
      // A dimension needs a height. Of any other unknown entry the name is enough.
      entry.value ??= dataOf(entry.key) ?? dataOf('minecraft:overworld') ?? nbt.comp({})
    }
  })
}

module.exports = { fillRegistryData }
