const fs = require('node:fs')
const path = require('node:path')
const { gunzipSync, gzipSync } = require('node:zlib')
const { SaveError, StartError } = require('./errors')
const { blockState, blockStateById } = require('./terrain/block-states')

/**
 * @typedef {object} Contents what one dimension holds besides blocks
 * @property {{stack: Stack, position: number[], age: number}[]} items
 * @property {import('./mobs/mob').MobRecord[]} [mobs]
 * @property {import('./projectiles/projectile').ProjectileRecord[]} [projectiles]
 * @property {import('./boats/boat').BoatRecord[]} [boats]
 * @property {string[]} [forcedChunks]
 * @property {string[]} [populatedChunks]
 * @property {string[]} [portalChunks]
 * @property {import('./blocks/containers').Container[]} [containers]
 * @property {import('./plugins/spawners').Spawner[]} [spawners]
 * @property {{name: string, position: number[]}[]} [fallingBlocks]
 *
 * @typedef {object} Settings
 * @property {string} seed
 * @property {boolean} flat
 * @property {import('./vanilla/land').Origin | null} [origin] the vanilla save that it is a copy of
 * @property {number} age in ticks
 * @property {string[]} operators
 * @property {Partial<import('./sky').Sky>} [sky]
 * @property {import('./game').Difficulty} [difficulty]
 * @property {Partial<typeof import('./game').GAME_RULES>} [gameRules]
 *
 * @typedef {Settings & Contents & {nether?: Contents}} Level
 */

// Raise it with any change that an older release would misread, and keep reading the older formats.
const FORMAT = 4
// Format 2 only added to format 1: a world's origin, enchantments, projectiles, boats, and more traits of mobs.
// Format 3 added the Nether, portals and spawners.
// Format 4 added brewed potions, and what brewing stands and campfires hold.
const READABLE = [1, 2, 3, FORMAT]
const SAVE_WANTED = 'save-wanted'
const CHUNK_FOLDERS = { overworld: 'chunks', the_nether: 'nether-chunks' }

/** A saved world. Blocks and items are kept by name, since their ids change with the game's version. */
class SaveFolder {
  /** @type {Set<string> | null} the files of the save in progress */
  #drafted = null

  /** @param {string} root */
  constructor(root) {
    this.root = root
    /** Where the files of the vanilla save that it comes from are copied to. */
    this.originals = path.join(root, 'originals')
    try {
      for (const part of [...Object.values(CHUNK_FOLDERS), 'players'])
        fs.mkdirSync(path.join(root, part), { recursive: true })
      fs.accessSync(root, fs.constants.W_OK)
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error)
      throw new StartError(`Cannot save in ${root} (${code}). Give --folder a folder that you may write to.`)
    }
  }

  /**
   * Keeps all that `write` writes, or none of it: half a save would lose or double what was moved since the last.
   * @param {() => void} write
   */
  saveTogether(write) {
    const drafted = new Set()
    this.#drafted = drafted
    try {
      write()
      for (const file of drafted) fs.renameSync(`${file}.new`, file)
    } catch (error) {
      for (const file of drafted) fs.rmSync(`${file}.new`, { force: true, recursive: true })
      throw new SaveError(/** @type {Error} */ (error))
    } finally {
      this.#drafted = null
    }
  }

  /** A backup asks for a fresh save with this file, and waits for it to go. */
  get isSaveWanted() {
    return fs.existsSync(path.join(this.root, SAVE_WANTED))
  }

  dropWishForSave() {
    fs.rmSync(path.join(this.root, SAVE_WANTED), { force: true })
  }

  /** @returns {Level | null} */
  readLevel() {
    const level = this.#read('world.json')
    if (level && !READABLE.includes(level.format)) {
      throw new StartError(
        `The world in ${this.root} has format ${level.format}, and this release reads up to format ${FORMAT}. ` +
          'Upgrade minehive, or choose another --folder.',
      )
    }
    return level
  }

  /** @param {Level} level */
  writeLevel(level) {
    this.#write('world.json', { format: FORMAT, ...level })
  }

  /**
   * @param {string} uuid
   * @returns {import('./player').PlayerRecord | null}
   */
  readPlayer(uuid) {
    return this.#read(`players/${uuid}.json`)
  }

  /**
   * @param {string} uuid
   * @param {import('./player').PlayerRecord} record
   */
  writePlayer(uuid, record) {
    this.#write(`players/${uuid}.json`, record)
  }

  /**
   * @param {import('./dimensions').Dimension} dimension
   * @param {string} key
   * @returns {Uint16Array | null}
   */
  readChunk(dimension, key) {
    /** @type {{palette: {name: string, properties: Record<string, string>}[], blocks: number[]} | null} */
    const chunk = this.#read(`${CHUNK_FOLDERS[dimension.name]}/${key}.json.gz`)
    if (!chunk) return null
    const ids = chunk.palette.map(({ name, properties }) => blockState(name, properties).id)
    return new Uint16Array(chunk.blocks.map((index) => ids[index]))
  }

  /**
   * @param {import('./dimensions').Dimension} dimension
   * @param {string} key
   * @param {Uint16Array} states
   */
  writeChunk(dimension, key, states) {
    const ids = [...new Set(states)]
    const indexOf = new Map(ids.map((id, index) => [id, index]))
    const palette = ids.map(blockStateById).map(({ name, properties }) => ({ name, properties }))
    this.#write(`${CHUNK_FOLDERS[dimension.name]}/${key}.json.gz`, {
      palette,
      blocks: Array.from(states, (id) => indexOf.get(id)),
    })
  }

  /** @param {string} name */
  #read(name) {
    const file = path.join(this.root, name)
    if (!fs.existsSync(file)) return null
    try {
      const bytes = fs.readFileSync(file)
      return JSON.parse(new TextDecoder().decode(name.endsWith('.gz') ? gunzipSync(bytes) : bytes))
    } catch (error) {
      const { message } = /** @type {Error} */ (error)
      throw new StartError(`Cannot read ${file}: ${message}. Restore it from a backup, or choose another --folder.`)
    }
  }

  /**
   * @param {string} name
   * @param {object} content
   */
  #write(name, content) {
    const file = path.join(this.root, name)
    const text = JSON.stringify(content)
    this.#drafted?.add(file)
    // A kill in mid-write must leave the last complete file.
    fs.writeFileSync(`${file}.new`, name.endsWith('.gz') ? gzipSync(text) : text)
    if (!this.#drafted) fs.renameSync(`${file}.new`, file)
  }
}

exports.SaveFolder = SaveFolder
