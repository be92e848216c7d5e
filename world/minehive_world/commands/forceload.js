const { chunkKey } = require('../geometry')
const { translated } = require('../protocol/text')
const { isInsideEdge, readCoordinate } = require('./arguments')
const { failure } = require('./reader')

const MOST_CHUNKS = 256

/** @type {(reader: Reader, origin: Vec3) => number[]} the chunk of a column */
function readChunk(reader, origin) {
  const x = readCoordinate(reader, origin.x, 'whole')
  const z = readCoordinate(reader.next(), origin.z, 'whole')
  if (!isInsideEdge({ x, z })) throw failure('argument.pos.outofworld')
  return [Math.floor(x / 16), Math.floor(z / 16)]
}

/** @param {string} key */
const label = (key) => `[${key.replace(',', ', ')}]`

/** @type {Command} */
function forceload(reader, { world: { forcedChunks, dimension }, position, answer, report }) {
  const where = `minecraft:${dimension.name}`
  const verb = reader.next().literal('add', 'remove', 'query')
  if (verb === 'query') {
    const chunk = reader.optional(() => readChunk(reader, position))
    return () => {
      const keys = [...forcedChunks]
      if (chunk) {
        const key = chunkKey(chunk[0], chunk[1])
        answer(translated(`commands.forceload.query.${keys.includes(key) ? 'success' : 'failure'}`, label(key), where))
      } else if (keys.length === 0) answer(translated('commands.forceload.added.none', where))
      else if (keys.length === 1) answer(translated('commands.forceload.list.single', where, label(keys[0])))
      else answer(translated('commands.forceload.list.multiple', keys.length, where, keys.map(label).join(', ')))
    }
  }
  reader.next()
  if (verb === 'remove' && reader.skip('all')) {
    return () => {
      forcedChunks.clear()
      report(translated('commands.forceload.removed.all', where))
    }
  }

  const from = readChunk(reader, position)
  const to = reader.optional(() => readChunk(reader, position)) ?? from
  const [[lowX, highX], [lowZ, highZ]] = [0, 1].map((axis) => [from[axis], to[axis]].sort((a, b) => a - b))
  return () => {
    const [width, depth] = [highX - lowX + 1, highZ - lowZ + 1]
    if (width * depth > MOST_CHUNKS) throw failure('commands.forceload.toobig', MOST_CHUNKS, width * depth)
    const area = Array.from({ length: width * depth }, (_, i) =>
      chunkKey(lowX + (i % width), lowZ + Math.floor(i / width)),
    )
    const changing = area.filter((key) => forcedChunks.has(key) === (verb === 'remove'))
    const text = `commands.forceload.${verb === 'add' ? 'added' : 'removed'}`
    if (changing.length === 0) throw failure(`${text}.failure`)
    for (const key of changing) forcedChunks[verb === 'add' ? 'add' : 'delete'](key)
    if (changing.length === 1) return report(translated(`${text}.single`, label(changing[0]), where))
    report(translated(`${text}.multiple`, changing.length, where, label(area[0]), label(chunkKey(highX, highZ))))
  }
}

module.exports = { forceload }
