// Where players arrive in a save.

const { MAX_Y } = require('../game')
const { blockStateById } = require('../terrain/block-states')
const { stateIndex } = require('../terrain/chunk')
const { footingIn } = require('../terrain/spawn')
const { UnusableSave } = require('./notices')
const { Unreadable, ifReadable } = require('./regions')

/**
 * @typedef {import('./regions').Regions} Regions
 * @typedef {(chunkX: number, chunkZ: number) => import('../terrain/terrain').Ground | null} ReadChunk
 * @typedef {{x: number, y: number, z: number}} Place
 */

/** So that a save of any size opens at once. Unfinished chunks are much quicker to pass over. */
const MOST = { chunks: 1100, finished: 150 }
const SEA_LEVEL = 63
const REGION_SIDE = 512

/** @type {(squares: number[][], side: number, place: number[]) => number[][]} */
function nearestFirst(squares, side, [x, z]) {
  const distance = (/** @type {number[]} */ [a, b]) => Math.hypot((a + 0.5) * side - x, (b + 0.5) * side - z)
  return squares.toSorted((a, b) => distance(a) - distance(b))
}

/** @type {(readChunk: ReadChunk, place: number[]) => Place & {isDry: boolean} | null} */
function placeAt(readChunk, [x, z]) {
  const states = readChunk(x >> 4, z >> 4)?.states
  if (!states) return null
  const y = footingIn((height) => blockStateById(states[stateIndex(x, height, z)]), MAX_Y)
  return { x, y: y ?? SEA_LEVEL, z, isDry: y !== null }
}

/**
 * The finished land that is nearest to a place, and dry if any near it is.
 * @type {(regions: Regions, readChunk: ReadChunk, place: number[]) => Place}
 */
function landNear(regions, readChunk, place) {
  /** @type {Place[]} */
  const wet = []
  /** @type {string[]} */
  const troubles = []
  let tries = 0
  /** @type {<T>(read: () => T) => T | undefined} */
  const attempt = (read) => ifReadable(read, (trouble) => troubles.push(trouble))
  search: for (const [regionX, regionZ] of nearestFirst(regions.list(), REGION_SIDE, place)) {
    for (const [x, z] of nearestFirst(attempt(() => regions.chunksIn(regionX, regionZ)) ?? [], 16, place)) {
      const found = attempt(() => placeAt(readChunk, [x * 16 + 8, z * 16 + 8]))
      if (found?.isDry) return found
      if (found) wet.push(found)
      if (++tries >= MOST.chunks || wet.length >= MOST.finished) break search
    }
  }
  if (wet.length > 0) return wet[0]
  throw new UnusableSave(
    troubles[0] ??
      `${regions.folder} has no finished land of Minecraft 1.18 or newer near ${place}. ` +
        'Play in the world for a moment in such a version, or name a place with --spawn X,Z.',
  )
}

/**
 * @param {Regions} regions
 * @param {ReadChunk} readChunk
 * @param {number[] | null} wanted the user's x and z
 * @param {number[] | null} own the save's spawn
 */
function startPlace(regions, readChunk, wanted, own) {
  const named = wanted ?? own
  try {
    const found = named && placeAt(readChunk, named)
    if (found) return found
  } catch (error) {
    throw error instanceof Unreadable ? new UnusableSave(error.message) : error
  }
  const near = landNear(regions, readChunk, named ?? [0, 0])
  if (wanted) throw new UnusableSave(`It has no finished land at ${wanted}. Try --spawn ${near.x},${near.z}.`)
  return near
}

module.exports = { startPlace }
