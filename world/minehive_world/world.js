const { EventEmitter } = require('node:events')
const { NETHER, OVERWORLD } = require('./dimensions')
const { DIFFICULTIES, GAME_RULES } = require('./game')
const { chunkKeyAt } = require('./geometry')
const { Sky } = require('./sky')
const { RecipeBook } = require('./inventory/recipes')
const { encode } = require('./protocol/connection')
const { toNbt } = require('./protocol/text')
const { flatLand } = require('./terrain/flat')
const { hillyLand } = require('./terrain/hills')
const { netherLand } = require('./terrain/nether/land')
const { Terrain } = require('./terrain/terrain')

/**
 * @typedef {import('./dropped-item').DroppedItem} DroppedItem
 * @typedef {import('./falling-block').FallingBlock} FallingBlock
 * @typedef {import('./projectiles/projectile').Projectile} Projectile
 * @typedef {import('./boats/boat').Boat} Boat
 * @typedef {Player | Mob | DroppedItem | FallingBlock | Projectile | Boat} Entity
 *
 * @typedef {object} Events
 * @property {[]} tick
 * @property {[]} flush tell the clients what has changed; follows every tick, command, dig and placement
 * @property {[]} save
 * @property {[ServerClient]} configured a connection is ready to play
 * @property {[World]} open another dimension is needed for the first time; only the overworld tells of it
 * @property {[Player]} join this dimension, by a login or from another
 * @property {[Player]} leave this dimension
 * @property {[Player]} quit the game, after leaving
 * @property {[Player]} permissions
 * @property {[Player]} respawn
 * @property {[Entity]} summon by a command
 * @property {[Entity]} remove
 * @property {[Player | Mob]} hurt
 * @property {[Player | Mob]} land at the end of a fall
 * @property {[Vec3, BlockState]} block it has changed from that state
 * @property {[]} time the clients' clocks are to be set
 */

/** It is always midnight there, and dry. */
const NETHER_SKY = { time: 18_000 }

/**
 * @param {import('./save-folder').Level} level
 * @param {import('./save-folder').SaveFolder | null} folder
 */
function landOf({ origin, flat, seed }, folder) {
  if (origin) return require('./vanilla/land').vanillaLand(origin, folder?.originals ?? null)
  return flat ? flatLand() : hillyLand(seed)
}

/** @type {typeof landOf} */
function netherOf({ origin, seed }, folder) {
  const generated = netherLand(seed)
  return origin ? require('./vanilla/land').vanillaNether(origin, folder?.originals ?? null, generated) : generated
}

/**
 * What holds in every dimension at once.
 * @param {import('./save-folder').Level} level
 * @param {Rules} rules
 */
const commonOf = (level, rules) => ({
  age: level.age,
  /** @type {import('./game').Difficulty} */
  difficulty: level.difficulty ?? 'easy',
  lastEntityId: 0,
  operators: new Set(level.operators),
  gameRules: { ...GAME_RULES, ...level.gameRules },
  recipes: new RecipeBook(rules),
})

/**
 * One dimension, and everything that its plugins share. The overworld opens the Nether when it is first needed.
 * @extends {EventEmitter<Events>}
 */
class World extends EventEmitter {
  /** @type {Set<Player>} */
  players = new Set()
  /** @type {Set<DroppedItem>} */
  items = new Set()
  /** @type {Set<Mob>} */
  mobs = new Set()
  /** @type {Set<FallingBlock>} */
  fallingBlocks = new Set()
  /** @type {Set<Projectile>} */
  projectiles = new Set()
  /** @type {Set<Boat>} */
  boats = new Set()
  /** @type {number[]} how many milliseconds each of the last ticks took */
  tickTimes = []
  /** How far from the spawn only operators may change or use blocks. */
  spawnProtection = 0
  /** @type {string | null} the address of the pack that players must answer before they join */
  resourcePack = null
  /** @type {Map<string, import('./player').PlayerRecord>} players who have left, by UUID */
  absentPlayers = new Map()
  /** @type {World | null} the overworld's, once it is open */
  nether = null
  /** @type {ReturnType<typeof commonOf>} */
  #common

  /**
   * @param {import('./save-folder').Level} level
   * @param {Rules} rules
   * @param {import('./save-folder').SaveFolder | null} folder
   * @param {World} [overworld] if this is the Nether
   */
  constructor(level, rules, folder, overworld) {
    super()
    this.setMaxListeners(0)
    this.level = level
    this.rules = rules
    this.folder = folder
    /** @type {World} */
    this.overworld = overworld ?? this
    this.dimension = overworld ? NETHER : OVERWORLD
    this.#common = overworld ? overworld.#common : commonOf(level, rules)
    this.operators = this.#common.operators
    this.gameRules = this.#common.gameRules
    this.recipes = this.#common.recipes
    this.sky = Object.assign(new Sky(), overworld ? NETHER_SKY : level.sky)
    this.forcedChunks = new Set(level.forcedChunks)
    /** The chunks that have been given their animals. */
    this.populatedChunks = new Set(level.populatedChunks)
    this.containers = new Map(level.containers?.map((container) => [String(container.position), container]))
    this.spawners = new Map(level.spawners?.map((spawner) => [String(spawner.position), spawner]))
    /** The chunks in which a portal has been lit or used. */
    this.portalChunks = new Set(level.portalChunks)
    this.terrain = new Terrain((overworld ? netherOf : landOf)(level, folder), folder)
    this.terrain.onChange = (position, old) => this.emit('block', position, old)
  }

  get age() {
    return this.#common.age
  }

  set age(ticks) {
    this.#common.age = ticks
  }

  get difficulty() {
    return this.#common.difficulty
  }

  set difficulty(difficulty) {
    this.#common.difficulty = difficulty
  }

  /** @returns {World[]} the dimensions that are open */
  get worlds() {
    const { overworld } = this
    return overworld.nether ? [overworld, overworld.nether] : [overworld]
  }

  /** The players of all dimensions. */
  get everyone() {
    return this.worlds.flatMap(({ players }) => [...players])
  }

  /** @type {(dimension: import('./dimensions').Dimension) => World} */
  enter(dimension) {
    const { overworld, rules, folder } = this
    if (dimension === OVERWORLD) return overworld
    if (overworld.nether) return overworld.nether
    const { seed, origin, nether } = overworld.level
    const level = { seed, origin, flat: false, age: this.age, operators: [], items: [], ...nether }
    overworld.nether = new World(level, rules, folder, overworld)
    overworld.emit('open', overworld.nether)
    return overworld.nether
  }

  nextEntityId() {
    return ++this.#common.lastEntityId
  }

  /** @returns {Entity[]} */
  get entities() {
    return [...this.players, ...this.mobs, ...this.items, ...this.fallingBlocks, ...this.projectiles, ...this.boats]
  }

  /** @type {(entity: Exclude<Entity, Player>) => Set<Entity>} where this dimension keeps its kind */
  setOf({ kind }) {
    const { mobs, items, projectiles, boats, fallingBlocks } = this
    return { mob: mobs, item: items, projectile: projectiles, boat: boats, falling_block: fallingBlocks }[kind]
  }

  /** @param {Exclude<Entity, Player>} entity */
  remove(entity) {
    this.setOf(entity).delete(entity)
    this.emit('remove', entity)
  }

  get seaLevel() {
    if (this.dimension === NETHER) return 32
    return this.level.flat ? -63 : 63
  }

  /** Vanilla's local difficulty where nobody has lived. It rises after the third day, and with the moon. */
  get localDifficulty() {
    const { sky } = this.overworld
    const byAge = Math.max(0, Math.min(1, (sky.time - 72_000) / 1_440_000)) / 4
    const byMoon = Math.min(byAge, sky.moonlight / 4) * (this.difficulty === 'easy' ? 0.5 : 1)
    return DIFFICULTIES.indexOf(this.difficulty) * (0.75 + byAge + byMoon)
  }

  /** The keys of the chunks in which time passes. As in vanilla, it stands still where nobody is near. */
  get tickingChunks() {
    return new Set([...this.forcedChunks, ...[...this.players].flatMap((player) => [...player.chunks])])
  }

  /** @param {Vec3} position */
  isTicking(position) {
    const key = chunkKeyAt(position)
    for (const player of this.players) if (player.chunks.has(key)) return true
    return this.forcedChunks.has(key)
  }

  /** @type {(block: Vec3, against: Player) => boolean} */
  protects(block, against) {
    if (this.spawnProtection === 0 || this.operators.size === 0 || against.isOperator) return false
    const { x, z } = block.minus(this.terrain.land.spawn).abs()
    return Math.max(x, z) <= this.spawnProtection
  }

  /**
   * @param {string} name
   * @param {object} fields
   * @param {Iterable<Player>} audience
   */
  broadcast(name, fields, audience = this.everyone) {
    let packet
    for (const player of audience) {
      packet ??= encode(name, fields)
      player.sendEncoded(packet)
    }
  }

  /**
   * @param {Text} text
   * @param {Iterable<Player>} audience
   */
  announce(text, audience = this.everyone) {
    this.broadcast('system_chat', { content: toNbt(text), isActionBar: false }, audience)
  }
}

exports.World = World
