const { Vec3 } = require('vec3')
const { MIN_Y } = require('../game')
const { wholeBetween } = require('./random')
const { blocksBetween } = require('./terrain')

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

/** @type {(terrain: import('./terrain').Terrain, feet: Vec3) => boolean} */
const hasRoom = (terrain, feet) =>
  [0, 1].every((up) => {
    const { shapes, name } = terrain.blockAt(feet.offset(0, up, 0))
    return shapes.length === 0 && !/^(water|lava|fire)$/.test(name)
  })

/**
 * Where someone stands who gets out of a bed: beside it, or else on it.
 * @param {import('./terrain').Terrain} terrain
 * @param {Vec3} bed
 */
function placeBeside(terrain, bed) {
  const around = [...blocksBetween(bed.offset(-1, 0, -1), bed.offset(1, 0, 1))]
  const free = around
    .sort((a, b) => a.distanceTo(bed) - b.distanceTo(bed))
    .find((feet) => hasRoom(terrain, feet) && terrain.blockAt(feet.offset(0, -1, 0)).fullCube)
  return free?.offset(0.5, 0, 0.5) ?? (hasRoom(terrain, bed.offset(0, 1, 0)) ? bed.offset(0.5, 0.5625, 0.5) : null)
}

/**
 * @param {import('./terrain').Terrain} terrain
 * @param {import('../player').Home} home
 * @returns {Vec3 | null} null if the bed is gone or there is no room
 */
function placeAtHome(terrain, { position: [x, y, z], isBed }) {
  const block = new Vec3(x, y, z)
  if (terrain.blockAt(block).name.endsWith('_bed')) return placeBeside(terrain, block)
  return !isBed && hasRoom(terrain, block) ? block.offset(0.5, 0.1, 0.5) : null
}

module.exports = { arrivalPlace, placeBeside, placeAtHome }
