const { entityTag } = require('./data-tags')
const { translated } = require('../protocol/text')
const { failure } = require('./reader')
const { readEntity } = require('./selectors')
const { fieldOf, toSnbt } = require('./snbt')

/**
 * @typedef {import('./snbt').Tag} Tag
 * @typedef {import('./reader').Reader} Reader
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
    reader.match(/ */y)
    reader.expect(':')
    reader.match(/ */y)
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

/** @type {import('./index').Command} */
function data(reader, source) {
  reader.next().literal('get')
  reader.next().literal('entity')
  const target = readEntity(reader.next(), source)
  const steps = reader.optional(readPath) ?? []
  return () => {
    const entity = target()
    let found = [entityTag(entity)]
    for (const { find, pathSoFar } of steps) {
      found = found.flatMap(find)
      if (found.length === 0) throw failure('arguments.nbtpath.nothing_found', pathSoFar)
    }
    if (found.length > 1) throw failure('commands.data.get.multiple')
    source.answer(translated('commands.data.entity.query', entity.name, toSnbt(found[0])))
  }
}

module.exports = { data }
