const { containerAt } = require('../blocks/containers')
const { readBlockPosition } = require('./arguments')
const { containerTag, entityTag } = require('./data-tags')
const { translated } = require('../protocol/text')
const { failure } = require('./reader')
const { readEntity } = require('./selectors')
const { fieldOf, toSnbt } = require('./snbt')

/**
 * @typedef {import('./snbt').Tag} Tag
 * @typedef {{find: (parent: Tag) => Tag[], pathSoFar: string}} Step
 */

/**
 * A flat compound such as `{Slot: 0b}`, as a test of list elements.
 * @param {Reader} reader
 * @returns {(element: Tag) => boolean}
 */
function readPattern(reader) {
  /** @type {string[][]} */
  const wanted = []
  while (!reader.match(/ *}/y)) {
    reader.match(wanted.length > 0 ? / *, */y : / */y)
    const key = reader.string()
    reader.separator(':')
    wanted.push([key, reader.match(/-?\d[\w.]*/y) || toSnbt(reader.string())])
  }
  return (element) => wanted.every(([key, text]) => fieldOf(element, key).some((value) => toSnbt(value) === text))
}

/**
 * @param {Reader} reader
 * @returns {Step['find']}
 */
function readStep(reader) {
  if (!reader.skip('[')) {
    const key = reader.match(/[^ "'[\].{}]+/y) || (/["']/.test(reader.line[reader.cursor]) && reader.string())
    if (!key) throw reader.errorAt(reader.cursor, 'arguments.nbtpath.node.invalid')
    return (parent) => fieldOf(parent, key)
  }
  const elements = (/** @type {Tag} */ parent) => (Array.isArray(parent) ? parent : [])
  if (reader.skip(']')) return elements
  const choice = reader.skip('{') ? readPattern(reader) : reader.number('int')
  reader.expect(']')
  if (typeof choice !== 'number') return (parent) => elements(parent).filter(choice)
  return (parent) => [elements(parent).at(choice)].filter((element) => element !== undefined)
}

/** @param {Reader} reader */
function readPath(reader) {
  const start = reader.cursor
  /** @type {Step[]} */
  const steps = []
  do {
    steps.push({ find: readStep(reader), pathSoFar: reader.line.slice(start, reader.cursor) })
  } while (reader.skip('.') || reader.line[reader.cursor] === '[')
  return steps
}

/** @type {(root: Tag, steps: Step[]) => string} */
function follow(root, steps) {
  let found = [root]
  for (const { find, pathSoFar } of steps) {
    found = found.flatMap(find)
    if (found.length === 0) throw failure('arguments.nbtpath.nothing_found', pathSoFar)
  }
  if (found.length > 1) throw failure('commands.data.get.multiple')
  return toSnbt(found[0])
}

/** @type {Command} */
function getEntity(reader, source) {
  const target = readEntity(reader.next(), source)
  const steps = reader.optional(readPath) ?? []
  return () => {
    const entity = target()
    source.answer(translated('commands.data.entity.query', entity.name, follow(entityTag(entity), steps)))
  }
}

/** @type {Command} */
function getBlock(reader, { world, position: origin, answer }) {
  const position = readBlockPosition(reader.next(), origin)
  const steps = reader.optional(readPath) ?? []
  return () => {
    const container = containerAt(world, position)
    if (!container) throw failure('commands.data.block.invalid')
    const root = containerTag(container, world.terrain.blockAt(position).name)
    answer(translated('commands.data.block.query', ...position.toArray(), follow(root, steps)))
  }
}

/** @type {Command} */
function data(reader, source) {
  reader.next().literal('get')
  return (reader.next().literal('block', 'entity') === 'block' ? getBlock : getEntity)(reader, source)
}

module.exports = { data }
