const { Vec3 } = require('vec3')
const { MIN_Y } = require('../game')
const { wholeBetween } = require('./random')
const { blocksBetween } = require('./terrain')

const SCATTER = 10

/**
 * The height at which one stands in a column: dry, on the ground, and not on a tree or a roof of bedrock.
 * @param {(y: number) => BlockState} blockAt
 * @param {number} topY no block lies higher
 * @returns {number | null}
 */
function footingIn(blockAt, topY) {
  let headroom = 2
  let isInRoof = false
  for (let y = topY; y >= MIN_Y; y--) {
    const { name, shapes, fullCube, fluid, isAir } = blockAt(y)
    isInRoof = name === 'bedrock' || (isInRoof && !isAir)
    if (isInRoof || /_(leaves|mushroom_block)$/.test(name)) headroom = 0
    else if (fluid || /(_log|^powder_snow|^magma_block|fire)$/.test(name)) return null
    else if (shapes.length === 0 || name === 'snow') headroom++
    else return fullCube && headroom >= 2 ? y + 1 : null
  }
  return null
}

/**
 * A dry place to stand near the world's spawn, or else the top of the spawn itself.
 * @param {Terrain} terrain
 * @param {Random} random
 */
function arrivalPlace(terrain, random) {
  const { spawn } = terrain.land
  for (let attempt = 0; attempt < 200; attempt++) {
    const x = spawn.x + wholeBetween(random, -SCATTER, SCATTER)
    const z = spawn.z + wholeBetween(random, -SCATTER, SCATTER)
    const feet = footingIn((y) => terrain.block(x, y, z), terrain.chunk(x >> 4, z >> 4).topY)
    if (feet === null) continue
    const cover = terrain.block(x, feet, z).shapes[0]?.[4] ?? 0
    return new Vec3(x + 0.5, feet + cover, z + 0.5)
  }
  let { topY } = terrain.chunk(spawn.x >> 4, spawn.z >> 4)
  while (topY > MIN_Y && terrain.block(spawn.x, topY, spawn.z).isAir) topY--
  return new Vec3(spawn.x + 0.5, topY + 1, spawn.z + 0.5)
}

/** @type {(terrain: Terrain, feet: Vec3) => boolean} */
const hasRoom = (terrain, feet) =>
  [0, 1].every((up) => {
    const { shapes, name } = terrain.blockAt(feet.offset(0, up, 0))
    return shapes.length === 0 && !/^(water|lava|fire)$/.test(name)
  })

/**
 * Where someone stands who gets out of a bed: beside it, or else on it.
 * @param {Terrain} terrain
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
 * @param {Terrain} terrain
 * @param {import('../player').Home} home
 * @returns {Vec3 | null} null if the bed is gone or there is no room
 */
function placeAtHome(terrain, { position: [x, y, z], isBed }) {
  const block = new Vec3(x, y, z)
  if (terrain.blockAt(block).name.endsWith('_bed')) return placeBeside(terrain, block)
  return !isBed && hasRoom(terrain, block) ? block.offset(0.5, 0.1, 0.5) : null
}

module.exports = { footingIn, arrivalPlace, placeBeside, placeAtHome }
