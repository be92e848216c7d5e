const { Vec3 } = require('vec3')
const { FakeOres } = require('./fake-ores')
const { UNLOADED, stateTable } = require('./states')

/**
 * @typedef {{data: {get(index: number): number, palette?: number[], value?: number}, solidBlockCount: number}} Section
 * @typedef {{minY: number, sections: Section[], fingerprint?: string}} Column
 *
 * @typedef {object} Watcher
 * @property {(block: Point, old: State) => void} block one has changed
 * @property {(corner: Point) => void} chunk one has come or gone
 * @property {() => void} world it may be another now
 */

const WORLD_TOP = 319
const NETHER = /(nether_wastes|soul_sand_valley|crimson_forest|warped_forest|basalt_deltas)$/
const NETHER_LIGHTS = /^(glowstone|shroomlight)$/
/** @type {[number, number][]} */
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]
const IN_PLACE = [0, 0]
/** The game blurs the borders of biomes, so their blocks are found this far outside. */
const FRINGE = 4

/**
 * A small integer for a cell, unique among cells less than 1,024 blocks apart.
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function cellKey(x, y, z) {
  return ((x & 1023) << 20) | ((z & 1023) << 10) | (y & 1023)
}

/** @param {Point} cell */
function keyOf({ x, y, z }) {
  return cellKey(x, y, z)
}

/** The blocks that a bot has been sent, read by state id without making Block objects. */
class Terrain {
  #bot
  #chunkX = Number.NaN
  #chunkZ = Number.NaN
  /** @type {Column | undefined} */
  #column

  /**
   * @param {Bot} bot
   * @param {Record<string, string>} materials
   */
  constructor(bot, materials = {}) {
    this.#bot = bot
    this.state = stateTable(bot.registry, materials)
    this.air = this.state(0)
    this.fakeOres = new FakeOres(bot)
    const forget = () => {
      this.#chunkX = Number.NaN
    }
    bot.on('chunkColumnLoad', forget).on('chunkColumnUnload', forget).on('respawn', forget)
  }

  /**
   * @param {number} chunkX
   * @param {number} chunkZ
   */
  column(chunkX, chunkZ) {
    if (chunkX !== this.#chunkX || chunkZ !== this.#chunkZ) {
      this.#chunkX = chunkX
      this.#chunkZ = chunkZ
      this.#column = /** @type {any} */ (this.#bot.world.getColumn(chunkX, chunkZ))
    }
    return this.#column
  }

  /**
   * @param {number} x whole numbers
   * @param {number} y
   * @param {number} z
   * @returns {State}
   */
  at(x, y, z) {
    const column = this.column(x >> 4, z >> 4)
    if (!column || y < column.minY) return UNLOADED
    const section = column.sections[(y - column.minY) >> 4]
    return section ? this.state(section.data.get(((y & 15) << 8) | ((z & 15) << 4) | (x & 15))) : this.air
  }

  /** @type {(x: number, y: number, z: number) => Section | undefined} */
  sectionAt(x, y, z) {
    const column = this.column(x >> 4, z >> 4)
    return column?.sections[(y - column.minY) >> 4]
  }

  /**
   * Whether a section's palette has such a state. With very many states there is no palette to go by.
   * @param {Section} section
   * @param {(state: State) => boolean} test
   */
  mayHold({ data }, test) {
    const palette = data.value === undefined ? data.palette : [data.value]
    return palette?.some((id) => test(this.state(id))) ?? true
  }

  /** @param {Point} point */
  atPoint({ x, y, z }) {
    return this.at(Math.floor(x), Math.floor(y), Math.floor(z))
  }

  /** @type {(state: State, x: number, y: number, z: number) => boolean} whether the land is made of that, there */
  isGround({ ground, banded }, x, y, z) {
    return ground || (banded && this.#isNear(/badlands$/, x, y, z))
  }

  /**
   * @type {(state: State, x: number, y: number, z: number) => number} the seconds of walking that it is worth not to
   *   dig through a block; Infinity unless it is natural there
   */
  reluctanceToDig(state, x, y, z) {
    if (state.foliage || this.isGround(state, x, y, z)) return 0
    if (state.name === 'ice') {
      // Water freezes in many biomes. Broken ice melts unless it is over nothing, and would flood a tunnel.
      const below = this.at(x, y - 1, z)
      if (!below.open) return below.water ? 0 : Infinity
    }
    const habitat = state.habitats.find(
      ({ biomes, maxY = y }) => y <= maxY && (!biomes || this.#isNear(biomes, x, y, z)),
    )
    return habitat ? (habitat.reluctance ?? 0) : Infinity
  }

  /** @type {(biomes: RegExp, x: number, y: number, z: number) => boolean} */
  #isNear(biomes, x, y, z) {
    return [IN_PLACE, ...SIDES].some(([dx, dz]) => biomes.test(this.biomeAt(x + dx * FRINGE, y, z + dz * FRINGE)))
  }

  /** @type {(state: State, x: number, y: number, z: number) => boolean} whether it is a light that grew there */
  isWild({ name }, x, y, z) {
    return NETHER_LIGHTS.test(name) && this.isInNether(x, y, z)
  }

  /** @type {(x: number, y: number, z: number) => boolean} */
  isInNether(x, y, z) {
    return NETHER.test(this.biomeAt(x, y, z))
  }

  /** @type {(x: number, y: number, z: number) => string} */
  biomeAt(x, y, z) {
    const { registry, world } = this.#bot
    return registry.biomes[world.getBiome(new Vec3(x, y, z))]?.name
  }

  /** @param {Watcher} watcher is told of every change from now on */
  watch({ block, chunk, world }) {
    this.#bot.on('chunkColumnLoad', chunk).on('chunkColumnUnload', chunk).on('respawn', world)
    this.#bot.on('blockUpdate', (old, { position }) => block(position, old ? this.state(old.stateId) : UNLOADED))
  }

  /**
   * Whether a player can stand with dry feet in this cell.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  canStand(x, y, z) {
    return this.at(x, y - 1, z).floor && this.at(x, y, z).open && this.at(x, y + 1, z).open
  }

  /**
   * Whether breaking this block would let water or lava in, or drop its item into lava.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  holdsBackLiquid(x, y, z) {
    if (this.at(x, y + 1, z).leaks || this.at(x, y - 1, z).lava) return true
    return SIDES.some(([dx, dz]) => this.at(x + dx, y, z + dz).leaks)
  }

  /**
   * Whether `cells` dry cells can be walked to from here, without digging. A pit has only a few.
   * @param {Point} start
   * @param {number} cells
   */
  hasRoom(start, cells) {
    const found = new Map([[keyOf(start), start]])
    for (const { x, y, z } of found.values()) {
      for (const [dx, dz] of SIDES) {
        for (let dy = -1; dy <= 1; dy++) {
          const next = { x: x + dx, y: y + dy, z: z + dz }
          const lower = dy > 0 ? { x, y, z } : next
          if (!this.canStand(next.x, next.y, next.z)) continue
          if (dy === 0 || this.at(lower.x, lower.y + 2, lower.z).open) found.set(keyOf(next), next)
        }
      }
      if (found.size >= cells) return true
    }
    return false
  }
}

exports.IN_PLACE = IN_PLACE
exports.SIDES = SIDES
exports.Terrain = Terrain
exports.WORLD_TOP = WORLD_TOP
exports.cellKey = cellKey
exports.keyOf = keyOf
