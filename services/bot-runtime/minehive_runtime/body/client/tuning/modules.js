// What mineflayer's libraries work out again and again is remembered. Load this before mineflayer.

require('./loading')
const { createRequire } = require('node:module')
const minecraftData = require('minecraft-data')

/** @type {<T>(lookUp: (key: string) => T) => (key: string) => T} */
function remembering(lookUp) {
  const known = new Map()
  return (key) => known.get(key) ?? known.set(key, lookUp(key)).get(key)
}

const inMineflayer = createRequire(require.resolve('mineflayer'))

/** @param {string} name */
function moduleOf(name) {
  inMineflayer(name)
  return /** @type {NodeJS.Module} */ (require.cache[inMineflayer.resolve(name)])
}

// Every physics step asks for its version's data, and minecraft-data walks all versions before it looks in its cache.
moduleOf('minecraft-data').exports = Object.assign(remembering(minecraftData), minecraftData)

// It also requires a module, for which Node looks at the disk.
const physics = moduleOf('prismarine-physics')
physics.require = remembering(physics.require.bind(physics))

// With a class of entities for each bot, all code that reads them is slow.
const entities = moduleOf('prismarine-entity')
entities.exports = remembering(entities.exports)
