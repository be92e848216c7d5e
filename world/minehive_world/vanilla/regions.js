// prismarine-provider-anvil opens region files for writing and pads them, so deepslate reads them here.

const fs = require('node:fs')
const path = require('node:path')
const { unzipSync } = require('node:zlib')
const { NbtRegion } = require('deepslate/nbt')
const nbt = require('prismarine-nbt')

const SIDE = 32
const HEADER_BYTES = 8192
const REGIONS_IN_MEMORY = 9
const LARGEST_CHUNK_BYTES = 64 * 1024 * 1024
const [UNCOMPRESSED, LZ4, IN_OWN_FILE] = [3, 4, 128]

/** A part of the save that cannot be read. Its message names the file and the remedy. */
class Unreadable extends Error {}

/** @param {string} file */
const torn = (file) =>
  new Unreadable(`${file} is torn or damaged. Copy the save again while the game is not running, or restore a backup.`)

/** @type {<T>(read: () => T, otherwise: (trouble: string) => void) => T | undefined} */
function ifReadable(read, otherwise) {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
    otherwise(error.message)
  }
}

/** One folder of region files, which is only ever read. */
class Regions {
  /** @type {Map<string, NbtRegion | null>} the one used last comes last */
  #open = new Map()

  /**
   * @param {string} folder
   * @param {string | null} copies where each file is kept as it was when first needed, since the owner may play on
   */
  constructor(folder, copies) {
    this.folder = folder
    this.copies = copies
  }

  /** @returns {number[][]} the x and z of each region */
  list() {
    return fs.readdirSync(this.folder).flatMap((name) => {
      const found = /^r\.(-?\d+)\.(-?\d+)\.mca$/.exec(name)
      return found ? [[Number(found[1]), Number(found[2])]] : []
    })
  }

  /** @type {(x: number, z: number) => number[][]} the x and z of each chunk in a region */
  chunksIn(x, z) {
    return (this.#region(`r.${x}.${z}.mca`)?.getChunkPositions() ?? []).map(([dx, dz]) => [
      x * SIDE + dx,
      z * SIDE + dz,
    ])
  }

  /**
   * @template T
   * @param {number} x
   * @param {number} z
   * @param {(chunk: any) => T} decode given the chunk's tags. Whatever trips it up counts as damage.
   * @param {string} [mention] a name without which the chunk is not worth decoding
   * @returns {T | null} null if there is no such chunk
   */
  read(x, z, decode, mention) {
    const name = `r.${x >> 5}.${z >> 5}.mca`
    const file = path.join(this.folder, name)
    const entry = this.#region(name)?.findChunk(x, z)
    if (!entry) return null
    const compression = entry.compression & ~IN_OWN_FILE
    if (compression === LZ4) {
      throw new Unreadable(
        `${file} is packed with LZ4. Set region-file-compression=deflate, and start its server once with --recreateRegionFiles.`,
      )
    }
    try {
      const packed = entry.compression & IN_OWN_FILE ? this.#bytes(`c.${x}.${z}.mcc`) : Buffer.from(entry.getRaw())
      const bytes = compression === UNCOMPRESSED ? packed : unzipSync(packed, { maxOutputLength: LARGEST_CHUNK_BYTES })
      return mention && !bytes.includes(mention) ? null : decode(nbt.simplify(nbt.parseUncompressed(bytes)))
    } catch (error) {
      throw error instanceof Unreadable ? error : torn(file)
    }
  }

  /** @param {string} name */
  #region(name) {
    let region = this.#open.get(name)
    if (region === undefined) {
      const bytes = this.#bytes(name)
      // The game leaves empty files for regions that it only looked into.
      if (bytes.length > 0 && bytes.length < HEADER_BYTES) throw torn(path.join(this.folder, name))
      region = bytes.length > 0 ? NbtRegion.read(bytes) : null
    }
    this.#open.delete(name)
    this.#open.set(name, region)
    if (this.#open.size > REGIONS_IN_MEMORY) this.#open.delete([...this.#open.keys()][0])
    return region
  }

  /** @param {string} name */
  #bytes(name) {
    const [original, copy] = [path.join(this.folder, name), this.copies && path.join(this.copies, name)]
    try {
      if (copy && fs.existsSync(copy)) return fs.readFileSync(copy)
      const bytes = fs.existsSync(original) ? fs.readFileSync(original) : Buffer.alloc(0)
      if (copy) {
        fs.mkdirSync(path.dirname(copy), { recursive: true })
        fs.writeFileSync(`${copy}.new`, bytes)
        fs.renameSync(`${copy}.new`, copy)
      }
      return bytes
    } catch (error) {
      throw new Unreadable(
        `${original} cannot be read or copied (${/** @type {NodeJS.ErrnoException} */ (error).code}).`,
      )
    }
  }
}

exports.Regions = Regions
exports.Unreadable = Unreadable
exports.ifReadable = ifReadable
