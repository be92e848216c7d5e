// Land that vanilla made, read from a save chunk by chunk.

const path = require('node:path')
const { Vec3 } = require('vec3')
const { blockState } = require('../terrain/block-states')
const { emptyStates, uniformBiomes } = require('../terrain/chunk')
const { containersOf, mobsOf, spawnersOf } = require('./contents')
const { notice } = require('./notices')
const { Regions, Unreadable, ifReadable } = require('./regions')
const { netherIn, openSave } = require('./save')
const { groundOf } = require('./sections')
const { startPlace } = require('./start-place')

/**
 * @typedef {import('../terrain/terrain').Ground} Ground
 * @typedef {import('../terrain/terrain').Land} Land
 * @typedef {{folder: string, spawn: number[] | null}} Origin a save, and the x and z at which the user wants to start
 */

/** That of 1.18, which made the world as tall as it is now. */
const OLDEST_DATA_VERSION = 2860
const REGION_BLOCKS = 512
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
 * A region file may have been renamed, which moves its land. What stands on that goes along.
 * @type {<T extends {position: number[]}>(chunkX: number, chunkZ: number, things: T[]) => T[]}
 */
function movedTo(chunkX, chunkZ, things) {
  /** @type {(at: number, chunk: number) => number} */
  const moved = (at, chunk) => at + REGION_BLOCKS * Math.round((chunk * 16 - at) / REGION_BLOCKS)
  return things.map((thing) => {
    const [x, y, z] = thing.position
    return { ...thing, position: [moved(x, chunkX), y, moved(z, chunkZ)] }
  })
}

/**
 * One dimension of a save.
 * @param {string} folder
 * @param {string | null} copies a folder for the files that have been read, if the world is to last
 * @param {Land['generate']} beyond what lies where the save has nothing
 */
function savedDimension(folder, copies, beyond) {
  const [regions, entities] = ['region', 'entities'].map(
    (part) => new Regions(path.join(folder, part), copies && path.join(copies, part)),
  )

  /** @type {(x: number, z: number) => (Ground & Omit<import('../terrain/terrain').Contents, 'mobs'>) | null} */
  const readChunk = (x, z) =>
    regions.read(x, z, (chunk) => {
      if (!isFinished(chunk)) return null
      const held = chunk.block_entities ?? []
      const [containers, spawners] = [movedTo(x, z, containersOf(held)), movedTo(x, z, spawnersOf(held))]
      return { ...groundOf(chunk.sections), containers, spawners }
    })

  /** @type {Land['generate']} */
  function generate(chunkX, chunkZ) {
    const chunk = ifReadable(() => readChunk(chunkX, chunkZ), warn('A wall stands where it cannot be read.'))
    if (!chunk) return chunk === null ? beyond(chunkX, chunkZ) : WALL
    const readMobs = () => entities.read(chunkX, chunkZ, (held) => movedTo(chunkX, chunkZ, mobsOf(held.Entities ?? [])))
    const contents = () => ({
      ...chunk,
      mobs: ifReadable(readMobs, warn('Animals and villagers in it are left out.')) ?? [],
    })
    return { ...chunk, contents }
  }

  /** @type {Land['mayHold']} */
  const mayHold = (block, x, z) =>
    Boolean(
      ifReadable(
        () => regions.read(x, z, () => true, block),
        () => {},
      ),
    )
  return { regions, readChunk, land: { generate, mayHold } }
}

/** @type {(origin: Origin, copies: string | null) => Land} */
function vanillaLand(origin, copies) {
  const save = openSave(origin.folder)
  const { regions, readChunk, land } = savedDimension(save.dimension, copies, () => WALL)
  const { x, y, z } = startPlace(regions, readChunk, origin.spawn, save.spawn)
  return { spawn: new Vec3(x, y, z), hasOwnAnimals: true, ...land }
}

/**
 * The save's Nether as far as it has one, and generated land beyond: a new portal may lead anywhere.
 * @type {(origin: Origin, copies: string | null, generated: Land) => Land}
 */
function vanillaNether(origin, copies, generated) {
  const folder = netherIn(origin.folder)
  if (!folder) return generated
  return { ...generated, ...savedDimension(folder, copies && path.join(copies, 'DIM-1'), generated.generate).land }
}

module.exports = { vanillaLand, vanillaNether }
