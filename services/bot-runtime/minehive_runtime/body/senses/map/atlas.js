// The tiles of the land that this process's bots have been sent. They outlast the chunks, and the bots.

const { nextTurn } = require('../../core/time-slices')
const { paint } = require('./painting')

/** 1,280 bytes each, and a square of 1,024 blocks in all. */
const MOST_TILES = 4096
/** Bots that stand together report the same chunks and changes, which are then painted once. */
const GATHER_MS = 1000
const TILES_PER_TURN = 8

/**
 * @typedef {{world: string, x: number, z: number}} Chunk
 * @typedef {Chunk & {rgb: Buffer, heights: Buffer, revision: number, source?: string}} Tile
 */

class Atlas {
  #revision = 0
  /** The one seen longest ago comes first.
   * @type {Map<string, Tile>} */
  #tiles = new Map()
  /** @type {Map<string, {chunk: Chunk, land: () => import('./painting').Land}>} */
  #unpainted = new Map()
  #isPainting = false
  #mostTiles

  constructor(mostTiles = MOST_TILES) {
    this.#mostTiles = mostTiles
  }

  /**
   * @param {Chunk} chunk
   * @param {() => import('./painting').Land} land
   */
  note(chunk, land) {
    if (this.#unpainted.size < this.#mostTiles) {
      this.#unpainted.set(`${chunk.x},${chunk.z},${chunk.world}`, { chunk, land })
    }
    if (this.#isPainting) return
    this.#isPainting = true
    setTimeout(() => this.paintNoted(), GATHER_MS).unref()
  }

  async paintNoted() {
    const noted = [...this.#unpainted]
    this.#unpainted.clear()
    this.#isPainting = false
    for (const [index, [key, { chunk, land }]] of noted.entries()) {
      if (index % TILES_PER_TURN === 0) await nextTurn()
      const tile = this.#repainted(this.#tiles.get(key), chunk, land())
      this.#tiles.delete(key)
      this.#tiles.set(key, tile)
      if (this.#tiles.size > this.#mostTiles) this.#tiles.delete(this.#tiles.keys().next().value ?? key)
    }
  }

  /** @type {(known: Tile | undefined, chunk: Chunk, land: import('./painting').Land) => Tile} */
  #repainted(known, chunk, land) {
    const source = land.column.fingerprint
    if (source && known?.source === source) return known
    const { rgb, heights } = paint(land)
    // Without its northern neighbour, a tile's first row has no shading yet.
    const painted = { ...chunk, rgb, heights, source: land.north && source }
    const isSame = known?.rgb.equals(rgb) && known.heights.equals(heights)
    return { ...painted, revision: known && isSame ? known.revision : ++this.#revision }
  }

  /**
   * @param {number} after the revision that the asker has
   * @param {number} most
   */
  changes(after, most) {
    const newer = [...this.#tiles.values()].filter((tile) => tile.revision > after)
    const page = newer.sort((a, b) => a.revision - b.revision).slice(0, most)
    return {
      tiles: page.map(({ world, x, z, rgb, heights }) => ({
        world,
        x,
        z,
        rgb: rgb.toString('base64'),
        heights: heights.toString('base64'),
      })),
      revision: page.at(-1)?.revision ?? after,
      has_more: newer.length > most,
    }
  }
}

exports.Atlas = Atlas
