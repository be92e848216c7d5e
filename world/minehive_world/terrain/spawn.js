const { Vec3 } = require('vec3')
const { MIN_Y } = require('../game')
const { wholeBetween } = require('./random')

const SCATTER = 10

/**
 * A dry place to stand near the world's spawn, on the ground and not on a tree.
 * @param {import('./terrain').Terrain} terrain
 * @param {import('./random').Random} random
 */
function arrivalPlace(terrain, random) {
  const { spawn } = terrain.land
  for (let attempt = 0; attempt < 200; attempt++) {
    const x = spawn.x + wholeBetween(random, -SCATTER, SCATTER)
    const z = spawn.z + wholeBetween(random, -SCATTER, SCATTER)
    let headroom = 2
    for (let y = terrain.chunk(x >> 4, z >> 4).topY; y >= MIN_Y; y--) {
      const { name, shapes, fullCube } = terrain.blockAt(new Vec3(x, y, z))
      if (/(^water|^lava|_log)$/.test(name)) break
      if (shapes.length === 0) headroom++
      else if (name.endsWith('_leaves')) headroom = 0
      else if (fullCube && headroom >= 2) return new Vec3(x + 0.5, y + 1, z + 0.5)
      else break
    }
  }
  return new Vec3(spawn.x + 0.5, terrain.chunk(spawn.x >> 4, spawn.z >> 4).topY + 1, spawn.z + 0.5)
}

module.exports = { arrivalPlace }
