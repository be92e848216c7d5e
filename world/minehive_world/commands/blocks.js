const { containerAt } = require('../blocks/containers')
const { breakBlock, breakUnsupportedAround } = require('../breaking')
const { translated } = require('../protocol/text')
const { AIR } = require('../terrain/block-states')
const { blocksBetween } = require('../terrain/terrain')
const { readBlock, readBlockPosition, readBlockTest } = require('./arguments')
const { asCompound, asList, asNumber, asStack, readCompound } = require('./nbt-reader')
const { failure } = require('./reader')

const MOST_BLOCKS = 32768

/** @param {Reader} reader */
const readBlockData = (reader) => (reader.line[reader.cursor] === '{' ? readCompound(reader) : null)

/** @type {(world: World, position: Vec3, fields: import('./nbt-reader').Compound | null) => void} */
function stock(world, position, fields) {
  const container = fields && containerAt(world, position)
  if (!container || !fields) return
  for (const item of asList(fields.Items)) {
    const slot = asNumber(asCompound(item).Slot) ?? 0
    if (slot in container.slots) container.slots[slot] = asStack(item)
  }
  // A lock that asks for components is one that nothing in this world opens.
  const { items = [], components } = asCompound(fields.lock)
  const keys = components ? [] : [asList(items), items].flat().filter((item) => typeof item === 'string')
  if (components || keys.length > 0) container.keys = keys.map((id) => id.replace(/^minecraft:/, ''))
}

/**
 * @param {World} world
 * @param {Vec3} position
 * @param {BlockState} block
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
  const fields = readBlockData(reader)
  const mode = reader.optional(() => reader.literal('destroy', 'keep', 'replace'))
  return () => {
    if (!change(world, position, block, mode)) throw failure('commands.setblock.failed')
    stock(world, position, fields)
    breakUnsupportedAround(world, position)
    report(translated('commands.setblock.success', ...position.toArray()))
  }
}

/** @type {Command} */
function fill(reader, { world, position: origin, report }) {
  const from = readBlockPosition(reader.next(), origin)
  const to = readBlockPosition(reader.next(), origin)
  const block = readBlock(reader.next())
  const fields = readBlockData(reader)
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
    for (const position of changed) {
      stock(world, position, fields)
      breakUnsupportedAround(world, position)
    }
    report(translated('commands.fill.success', changed.length))
  }
}

/** @type {Command} */
function seed(_reader, { world, answer }) {
  return () => answer(translated('commands.seed.success', `[${world.level.seed}]`))
}

module.exports = { setblock, fill, seed }
