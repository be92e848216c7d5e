// Prints how a saved practice world differs from the vanilla save that it began as, in JSON: node scars.js FOLDER
// It shares no code or rule with the bots, and knows nothing of what they have noted.

const { readdirSync } = require('node:fs')
const path = require('node:path')
const { MAX_Y, MIN_Y } = require('../../world/minehive_world/game')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { Terrain } = require('../../world/minehive_world/terrain/terrain')
const { vanillaLand } = require('../../world/minehive_world/vanilla/land')

const DEEPEST_DENT = 2
const GROWTH = /_(log|leaves|mushroom_block)$|^(mushroom_stem|bee_nest|cocoa|bamboo|cactus|lily_pad)$/
const FURNITURE = /^(crafting_table|furnace|smoker|chest)$|_bed$/
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])))

const isLog = ({ name }) => name.endsWith('_log')
const isLand = ({ name, shapes }) => shapes.length > 0 && !GROWTH.test(name) && !FURNITURE.test(name)

function surface(terrain, x, z) {
  let y = MAX_Y
  while (y > MIN_Y && !isLand(terrain.block(x, y, z))) y--
  return y
}

/** The logs that hang together with one, by faces, edges or corners. */
function treeAt(terrain, log) {
  const logs = new Map([[String(log), log]])
  for (const [x, y, z] of logs.values()) {
    for (const next of AROUND.map(([dx, dy, dz]) => [x + dx, y + dy, z + dz])) {
      if (isLog(terrain.block(...next))) logs.set(String(next), next)
    }
  }
  return [...logs.values()]
}

const stands = (terrain, logs) => logs.some(([x, y, z]) => isLand(terrain.block(x, y - 1, z)))

/** A log floats if its tree has lost its footing, or if the log under it is gone, whatever else it touches. */
function floats(before, after, [x, y, z]) {
  const below = after.block(x, y - 1, z)
  if (isLog(before.block(x, y - 1, z)) && !isLog(below) && !isLand(below)) return true
  if (stands(after, treeAt(after, [x, y, z]))) return false
  return !isLog(before.block(x, y, z)) || stands(before, treeAt(before, [x, y, z]))
}

/** Each scar is a cell with a few words. Holes and pillars count by the column, and trunks by the tree. */
function scarsOf(before, after, columns) {
  const found = { holes: [], trunks: [], pillars: [], dents: [], felled: [], saplings: [], stations: [] }
  const counted = new Set()
  for (const [x, z] of columns) {
    const [was, is] = [surface(before, x, z), surface(after, x, z)]
    if (is < was) found[was - is > DEEPEST_DENT ? 'holes' : 'dents'].push([x, was, z, `${was - is} deep`])
    if (is > was) found.pillars.push([x, is, z, `${after.block(x, is, z).name}, ${is - was} above the land`])
    for (let y = MIN_Y + 1; y <= MAX_Y; y++) {
      const [old, now] = [before.block(x, y, z), after.block(x, y, z)]
      if (isLog(now) && !counted.has(String([x, y, z])) && floats(before, after, [x, y, z])) {
        const tree = treeAt(after, [x, y, z])
        for (const log of tree) counted.add(String(log))
        found.trunks.push([x, y, z, `${tree.length} ${now.name}`])
      }
      if (old.name === now.name) continue
      if (isLog(old) && y === was + 1) found.felled.push([x, y, z, old.name])
      if (now.name.endsWith('_sapling')) found.saplings.push([x, y, z, now.name])
      if (/^(crafting_table|furnace|smoker)$/.test(now.name) && y > is) found.stations.push([x, y, z, now.name])
    }
  }
  return found
}

/** Those of the chunks in which anything has changed, and of their neighbours' rims, where a branch may hang. */
function changedColumns(root) {
  const columns = new Map()
  for (const file of readdirSync(path.join(root, 'chunks')).filter((name) => name.endsWith('.gz'))) {
    const [west, north] = file.split(',').map((part) => Number.parseInt(part, 10) * 16)
    for (let x = west - 4; x < west + 20; x++)
      for (let z = north - 4; z < north + 20; z++) columns.set(`${x},${z}`, [x, z])
  }
  return columns.values()
}

if (require.main === module) {
  const folder = new SaveFolder(process.argv[2])
  const land = vanillaLand(folder.readLevel().origin, null)
  console.log(JSON.stringify(scarsOf(new Terrain(land, null), new Terrain(land, folder), changedColumns(folder.root))))
}

module.exports = { scarsOf }
