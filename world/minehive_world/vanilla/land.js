// Land that vanilla made, read from a save chunk by chunk.

const path = require('node:path')
const { Vec3 } = require('vec3')
const { blockState } = require('../terrain/block-states')
const { emptyStates, uniformBiomes } = require('../terrain/chunk')
const { containersOf, mobsOf } = require('./contents')
const { notice } = require('./notices')
const { Regions, Unreadable, ifReadable } = require('./regions')
const { openSave } = require('./save')
const { groundOf } = require('./sections')
const { startPlace } = require('./start-place')

/**
 * @typedef {import('../terrain/terrain').Ground} Ground
 * @typedef {{folder: string, spawn: number[] | null}} Origin a save, and the x and z at which the user wants to start
 */

/** That of 1.18, which made the world as tall as it is now. */
const OLDEST_DATA_VERSION = 2860
/** @type {Ground} */
const WALL = { states: emptyStates().fill(blockState('bedrock').id), biomes: uniformBiomes('plains') }

/** @param {any} chunk */
function isFinished(chunk) {
  if (chunk.Level || chunk.DataVersion < OLDEST_DATA_VERSION) {
    throw new Unreadable(
      'It has land that was last saved before Minecraft 1.18. Make a copy, and choose Edit, Optimize World on it in a newer version.',
    )
  }
  return /^(minecraft:)?full$/.test(chunk.Status)
}

/** @type {(consequence: string) => (trouble: string) => void} */
const warn = (consequence) => (trouble) => notice(`${trouble} ${consequence}`)

/**
 * @param {Origin} origin
 * @param {string | null} copies a folder for the files that have been read, if the world is to last
 * @returns {import('../terrain/terrain').Land}
 */
function vanillaLand(origin, copies) {
  const save = openSave(origin.folder)
  const [regions, entities] = ['region', 'entities'].map(
    (part) => new Regions(path.join(save.dimension, part), copies && path.join(copies, part)),
  )

  /** @type {(x: number, z: number) => (Ground & Pick<import('../terrain/terrain').Contents, 'containers'>) | null} */
  const readChunk = (x, z) =>
    regions.read(x, z, (chunk) =>
      isFinished(chunk) ? { ...groundOf(chunk.sections), containers: containersOf(chunk.block_entities ?? []) } : null,
    )

  const { x, y, z } = startPlace(regions, readChunk, origin.spawn, save.spawn)
  return {
    spawn: new Vec3(x, y, z),
    hasOwnAnimals: true,
    generate(chunkX, chunkZ) {
      const chunk = ifReadable(() => readChunk(chunkX, chunkZ), warn('A wall stands where it cannot be read.'))
      if (!chunk) return WALL
      const readMobs = () => entities.read(chunkX, chunkZ, (held) => mobsOf(held.Entities ?? []))
      const contents = () => ({
        containers: chunk.containers,
        mobs: ifReadable(readMobs, warn('Animals and villagers in it are left out.')) ?? [],
      })
      return { ...chunk, contents }
    },
  }
}

module.exports = { vanillaLand }
