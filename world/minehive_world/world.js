const { EventEmitter } = require('node:events')
const { DIFFICULTIES, GAME_RULES } = require('./game')
const { chunkKeyAt } = require('./geometry')
const { Sky } = require('./sky')
const { RecipeBook } = require('./inventory/recipes')
const { encode } = require('./protocol/connection')
const { toNbt } = require('./protocol/text')
const { flatLand } = require('./terrain/flat')
const { hillyLand } = require('./terrain/hills')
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
 * @property {[Player]} join
 * @property {[Player]} leave
 * @property {[Player]} permissions
 * @property {[Player]} respawn
 * @property {[Entity]} remove
 * @property {[Player | Mob]} hurt
 * @property {[Player | Mob]} land at the end of a fall
 * @property {[Vec3, BlockState]} block it has changed from that state
 * @property {[]} time the clients' clocks are to be set
 */

/**
 * @param {import('./save-folder').Level} level
 * @param {import('./save-folder').SaveFolder | null} folder
 */
function landOf({ origin, flat, seed }, folder) {
  if (origin) return require('./vanilla/land').vanillaLand(origin, folder?.originals ?? null)
  return flat ? flatLand() : hillyLand(seed)
}

/**
 * Everything that the plugins share.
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
  #lastEntityId = 0

  /**
   * @param {import('./save-folder').Level} level
   * @param {Rules} rules
   * @param {import('./save-folder').SaveFolder | null} folder
   */
  constructor(level, rules, folder) {
    super()
    this.setMaxListeners(0)
    this.level = level
    this.rules = rules
    this.folder = folder
    this.age = level.age
    this.operators = new Set(level.operators)
    this.sky = Object.assign(new Sky(), level.sky)
    /** @type {import('./game').Difficulty} */
    this.difficulty = level.difficulty ?? 'easy'
    this.gameRules = { ...GAME_RULES, ...level.gameRules }
    this.forcedChunks = new Set(level.forcedChunks)
    /** The chunks that have been given their animals. */
    this.populatedChunks = new Set(level.populatedChunks)
    this.containers = new Map(level.containers?.map((container) => [String(container.position), container]))
    this.recipes = new RecipeBook(rules)
    this.terrain = new Terrain(landOf(level, folder), folder)
    this.terrain.onChange = (position, old) => this.emit('block', position, old)
  }

  nextEntityId() {
    return ++this.#lastEntityId
  }

  /** @returns {Entity[]} */
  get entities() {
    return [...this.players, ...this.mobs, ...this.items, ...this.fallingBlocks, ...this.projectiles, ...this.boats]
  }

  /** @param {Exclude<Entity, Player>} entity */
  remove(entity) {
    if (entity.kind === 'mob') this.mobs.delete(entity)
    else if (entity.kind === 'item') this.items.delete(entity)
    else if (entity.kind === 'projectile') this.projectiles.delete(entity)
    else if (entity.kind === 'boat') this.boats.delete(entity)
    else this.fallingBlocks.delete(entity)
    this.emit('remove', entity)
  }

  get seaLevel() {
    return this.level.flat ? -63 : 63
  }

  /** Vanilla's local difficulty where nobody has lived. It rises after the third day, and with the moon. */
  get localDifficulty() {
    const byAge = Math.max(0, Math.min(1, (this.sky.time - 72_000) / 1_440_000)) / 4
    const byMoon = Math.min(byAge, this.sky.moonlight / 4) * (this.difficulty === 'easy' ? 0.5 : 1)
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
  broadcast(name, fields, audience = this.players) {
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
  announce(text, audience = this.players) {
    this.broadcast('system_chat', { content: toNbt(text), isActionBar: false }, audience)
  }
}

exports.World = World
