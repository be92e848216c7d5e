// Prints the names of the blocks in a box of a saved practice world, by y, z and x, as JSON:
// node blocks.js FOLDER WEST BOTTOM NORTH EAST TOP SOUTH

const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { Terrain } = require('../../world/minehive_world/terrain/terrain')
const { vanillaLand } = require('../../world/minehive_world/vanilla/land')

const folder = new SaveFolder(process.argv[2])
const [west, bottom, north, east, top, south] = process.argv.slice(3).map(Number)
const terrain = new Terrain(vanillaLand(folder.readLevel().origin, null), folder)
const names = []
for (let y = bottom; y <= top; y++) {
  for (let z = north; z <= south; z++) {
    for (let x = west; x <= east; x++) names.push(terrain.block(x, y, z).name)
  }
}
console.log(JSON.stringify(names))
