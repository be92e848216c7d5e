// What Paper's anti-xray does in engine mode 1: ores with no open side are sent as rock.

const { blockState, blockStateById } = require('./block-states')
const { stateIndex } = require('./chunk')

const [STONE, DEEPSLATE] = ['stone', 'deepslate'].map((name) => blockState(name).id)
/** Paper's default: so many steps from a block that is opened, ores are shown. */
const UPDATE_RADIUS = 2
const SPAN = Array.from({ length: 2 * UPDATE_RADIUS + 1 }, (_, i) => i - UPDATE_RADIUS)
const CUBE = SPAN.flatMap((x) => SPAN.flatMap((y) => SPAN.map((z) => [x, y, z])))

/** @param {number} most */
const stepsUpTo = (most) => CUBE.filter((step) => step.reduce((sum, part) => sum + Math.abs(part), 0) <= most)
const [TOUCHING, REVEALED] = [stepsUpTo(1), stepsUpTo(UPDATE_RADIUS)]

/** @param {BlockState} block */
const isOre = ({ name }) => name.endsWith('_ore')

/**
 * @param {Terrain} terrain
 * @param {import('./chunk').Chunk} chunk
 * @returns {Map<number, number>} by index, the states to send in place of the true ones
 */
function disguisesIn(terrain, chunk) {
  const disguises = new Map()
  for (let index = stateIndex(15, chunk.topY, 15); index >= 0; index--) {
    if (!isOre(blockStateById(chunk.get(index)))) continue
    const { x, y, z } = chunk.positionOf(index)
    const isCovered = TOUCHING.every(([dx, dy, dz]) => terrain.block(x + dx, y + dy, z + dz).opaque)
    if (isCovered) disguises.set(index, y < 0 ? DEEPSLATE : STONE)
  }
  return disguises
}

/** @param {World} world */
function hideOres(world) {
  const { terrain } = world
  terrain.disguisesIn = (chunk) => disguisesIn(terrain, chunk)
  world.on('block', (position, old) => {
    if (!old.opaque || terrain.blockAt(position).opaque) return
    for (const [dx, dy, dz] of REVEALED) {
      const near = position.offset(dx, dy, dz)
      if (isOre(terrain.blockAt(near))) terrain.resend(near)
    }
  })
}

module.exports = { hideOres }
