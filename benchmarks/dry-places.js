// Prints seeded dry places of a save, as JSON: node dry-places.js SAVE COUNT SEED

const path = require('node:path')
const { randomFor, wholeBetween } = require('../world/minehive_world/terrain/random')
const { footingIn } = require('../world/minehive_world/terrain/spawn')
const { Terrain } = require('../world/minehive_world/terrain/terrain')
const { vanillaLand } = require('../world/minehive_world/vanilla/land')
const { Regions } = require('../world/minehive_world/vanilla/regions')

const [folder, count, seed] = process.argv.slice(2)
const terrain = new Terrain(vanillaLand({ folder, spawn: null }, null), null)
const regions = new Regions(path.join(folder, 'region'), null)
const chunks = regions.list().flatMap(([x, z]) => regions.chunksIn(x, z))
const random = randomFor(seed, path.basename(folder))
const places = []
while (places.length < Number(count)) {
  const [x, z] = chunks[wholeBetween(random, 0, chunks.length - 1)].map((at) => at * 16 + wholeBetween(random, 0, 15))
  if (footingIn((y) => terrain.block(x, y, z), terrain.chunk(x >> 4, z >> 4).topY) !== null) places.push([x, z])
}
console.log(JSON.stringify(places))
