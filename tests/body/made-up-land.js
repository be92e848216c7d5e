// A bot's view of land that a test makes up, with no server behind it.

const { EventEmitter } = require('node:events')
const { Vec3 } = require('vec3')
const { Buildings } = require('../../services/bot-runtime/minehive_runtime/body/world/structures/buildings')
const { Terrain } = require('../../services/bot-runtime/minehive_runtime/body/world/terrain/terrain')

const registry = require('prismarine-registry')('1.21.4')
const Block = require('prismarine-block')(registry)
const Column = require('prismarine-chunk')(registry)

const ids = new Map()

/** The state id of a block written as in a command, such as `wall_torch[facing=east]`. */
function idOf(block) {
  if (!ids.has(block)) {
    const [name, ...pairs] = block.split(/[[\],]/).filter(Boolean)
    const wanted = Object.fromEntries(pairs.map((pair) => pair.split('=')))
    const usual = Block.fromStateId(registry.blocksByName[name].defaultState, 0).getProperties()
    ids.set(block, Block.fromProperties(name, { ...usual, ...wanted }, 0).stateId)
  }
  return ids.get(block)
}

const point = ([x, y, z]) => ({ x, y, z })

/** The cells of a box, with both corners. */
function* cellsOf([x0, y0, z0], [x1, y1, z1]) {
  for (let x = x0; x <= x1; x++) for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) yield [x, y, z]
}

/** Stone with grass on top, and feet at y = 0. */
class Land {
  #bot = new EventEmitter()
  #columns = new Map()
  #biome
  ours = new Set()
  setUp = new Set()

  constructor(biome = 'plains') {
    this.#biome = registry.biomesByName[biome].id
    const world = { getColumn: (x, z) => this.#column(x, z), getBiome: () => this.#biome }
    this.terrain = new Terrain(Object.assign(this.#bot, { registry, world, _client: new EventEmitter() }))
  }

  #column(chunkX, chunkZ) {
    const key = `${chunkX} ${chunkZ}`
    if (!this.#columns.has(key)) {
      const column = new Column({ minY: -32, worldHeight: 112 })
      const [deep, top] = column.sections
      deep.data = Land.#layers(() => 'stone')
      top.data = Land.#layers((y) => (y === 15 ? 'grass_block' : 'stone'))
      this.#columns.set(key, column)
    }
    return this.#columns.get(key)
  }

  /** A section's blocks, which take no room until one is changed. */
  static #layers(blockAt) {
    const layers = Array.from({ length: 16 }, (_, y) => idOf(blockAt(y)))
    const changed = new Map()
    return {
      palette: [...new Set(layers)],
      get: (index) => changed.get(index) ?? layers[index >> 8],
      set(index, id) {
        changed.set(index, id)
        if (!this.palette.includes(id)) this.palette.push(id)
        return this
      },
    }
  }

  set([x, y, z], block) {
    const column = this.#column(x >> 4, z >> 4)
    const within = new Vec3(x & 15, y, z & 15)
    const old = { stateId: column.getBlockStateId(within), name: '' }
    column.setBlockStateId(within, idOf(block))
    this.#bot.emit('blockUpdate', old, { position: new Vec3(x, y, z) })
    return this
  }

  fill(from, to, block) {
    for (const cell of cellsOf(from, to)) this.set(cell, block)
    return this
  }

  isAir = (cell) => this.terrain.at(...cell).air

  /** A judge of the land as it is now, which takes cells as `[x, y, z]`. */
  judge(breakingOut, isSelfDug = () => false) {
    const isOurs = ({ x, y, z }) => this.ours.has(`${x},${y},${z}`)
    const isSetUp = ({ x, y, z }) => this.setUp.has(`${x},${y},${z}`)
    const buildings = new Buildings(this.terrain, {
      isOurs,
      isSetUp,
      isSelfDug,
      breakingOut: breakingOut && point(breakingOut),
    })
    return {
      why: (cell) => buildings.whySpared(point(cell)),
      surrounds: (cell) => buildings.surrounds(point(cell)),
      /** Those of the cells that hold a block which may be dug. */
      free: (cells) => [...cells].filter((cell) => !this.isAir(cell) && !buildings.includes(point(cell))),
      spared: (cells) => [...cells].filter((cell) => buildings.includes(point(cell))),
    }
  }
}

module.exports = { Land, cellsOf }
