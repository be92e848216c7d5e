// Where a vanilla save keeps its parts, and why a folder is none.

const fs = require('node:fs')
const path = require('node:path')
const { gunzipSync } = require('node:zlib')
const nbt = require('prismarine-nbt')
const { UnusableSave, notice } = require('./notices')

/** From 26.1 on, the overworld has a folder of its own. */
const DIMENSIONS = ['dimensions/minecraft/overworld', '.']
/** Paper and Spigot keep it beside the save, in a folder whose name ends in _nether. */
const NETHERS = ['/dimensions/minecraft/the_nether', '/DIM-1', '_nether/DIM-1']
const PARTS_OF_A_SAVE = ['region', 'entities']
const MOST_SUGGESTIONS = 3

/** @param {string} root */
const dimensionIn = (root) =>
  DIMENSIONS.map((part) => path.join(root, part)).find((folder) => fs.existsSync(path.join(folder, 'region')))

/** @param {string} root */
function whyNoSave(root) {
  const names = fs.readdirSync(root)
  if (names.includes('db') && names.includes('level.dat')) {
    return `${root} is a Bedrock Edition save, and only Java Edition's can be read. Convert it with a tool such as Chunker.`
  }
  const relatives = PARTS_OF_A_SAVE.includes(path.basename(root)) ? ['..'] : names
  const saves = relatives.map((name) => path.join(root, name)).filter(dimensionIn)
  const advice = saves.length
    ? `Try ${saves.slice(0, MOST_SUGGESTIONS).join(' or ')}.`
    : "Give a world's folder: one in .minecraft/saves, or a server's world."
  return `${root} is not a Minecraft save, since it has no region folder. ${advice}`
}

/** @type {(root: string) => number[] | null} */
function spawnOf(root) {
  const file = path.join(root, 'level.dat')
  if (!fs.existsSync(file)) return null
  try {
    const { SpawnX, SpawnZ, spawn } = nbt.simplify(nbt.parseUncompressed(gunzipSync(fs.readFileSync(file)))).Data
    const place = spawn?.pos ? [spawn.pos[0], spawn.pos[2]] : [SpawnX, SpawnZ]
    return place.every(Number.isInteger) ? place : null
  } catch {
    notice(`${file} is damaged, so the world's own spawn is not known.`)
    return null
  }
}

/**
 * The folder that holds region/ and entities/, and the spawn's x and z if level.dat gives them.
 * @param {string} root
 */
function openSave(root) {
  try {
    const dimension = dimensionIn(root)
    if (!dimension) throw new UnusableSave(whyNoSave(root))
    fs.accessSync(path.join(dimension, 'region', path.sep), fs.constants.R_OK)
    return { dimension, spawn: spawnOf(root) }
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error)
    throw code ? new UnusableSave(`Cannot read the folder ${root} (${code}). Give a save that you may read.`) : error
  }
}

/** @type {(root: string) => string | undefined} the folder with the Nether's region/, if anyone has been there */
const netherIn = (root) =>
  NETHERS.map((ending) => path.resolve(root) + ending).find((folder) => fs.existsSync(path.join(folder, 'region')))

module.exports = { openSave, netherIn }
