const { breakBlock, breakUnsupportedAround } = require('../breaking')
const { translated } = require('../protocol/text')
const { AIR } = require('../terrain/block-states')
const { blocksBetween } = require('../terrain/terrain')
const { readBlock, readBlockPosition, readBlockTest } = require('./arguments')
const { failure } = require('./reader')

/**
 * @typedef {import('./index').Command} Command
 * @typedef {import('vec3').Vec3} Vec3
 */

const MOST_BLOCKS = 32768

/**
 * @param {import('../world').World} world
 * @param {Vec3} position
 * @param {import('../terrain/block-states').BlockState} block
 * @param {string | undefined} mode
 * @returns {boolean} whether anything changed
 */
function change(world, position, block, mode) {
  const { isAir } = world.terrain.blockAt(position)
  if (mode === 'keep' && !isAir) return false
  const destroys = mode === 'destroy' && !isAir
  if (destroys) breakBlock(world, position, { drops: true })
  return world.terrain.setBlock(position, block) || destroys
}

/** @type {Command} */
function setblock(reader, { world, position: origin, report }) {
  const position = readBlockPosition(reader.next(), origin)
  const block = readBlock(reader.next())
  const mode = reader.optional(() => reader.literal('destroy', 'keep', 'replace'))
  return () => {
    if (!change(world, position, block, mode)) throw failure('commands.setblock.failed')
    breakUnsupportedAround(world, position)
    report(translated('commands.setblock.success', ...position.toArray()))
  }
}

/** @type {Command} */
function fill(reader, { world, position: origin, report }) {
  const from = readBlockPosition(reader.next(), origin)
  const to = readBlockPosition(reader.next(), origin)
  const block = readBlock(reader.next())
  const mode = reader.optional(() => reader.literal('destroy', 'hollow', 'keep', 'outline', 'replace'))
  const filter = mode === 'replace' ? reader.optional(readBlockTest) : undefined
  const [low, high] = [from.min(to), from.max(to)]
  const isInside = (/** @type {Vec3} */ { x, y, z }) =>
    x > low.x && x < high.x && y > low.y && y < high.y && z > low.z && z < high.z

  return () => {
    const volume = high.minus(low).offset(1, 1, 1).volume()
    if (volume > MOST_BLOCKS) throw failure('commands.fill.toobig', MOST_BLOCKS, volume)
    const changed = [...blocksBetween(low, high)].filter((position) => {
      if (filter && !filter(world.terrain.blockAt(position))) return false
      if (mode === 'outline' && isInside(position)) return false
      return change(world, position, mode === 'hollow' && isInside(position) ? AIR : block, mode)
    })
    if (changed.length === 0) throw failure('commands.fill.failed')
    for (const position of changed) breakUnsupportedAround(world, position)
    report(translated('commands.fill.success', changed.length))
  }
}

/** @type {Command} */
function seed(_reader, { world, answer }) {
  return () => answer(translated('commands.seed.success', `[${world.level.seed}]`))
}

module.exports = { setblock, fill, seed }
