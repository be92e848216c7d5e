const { data } = require('../game')
const { overlap } = require('../geometry')
const { readName } = require('./arguments')
const { failure } = require('./reader')

/**
 * @typedef {import('./index').Source} Source
 *
 * @typedef {object} Selector
 * @property {boolean} playersOnly
 * @property {number} limit
 * @property {string} sort
 * @property {Vec3} origin
 * @property {boolean} [isLocal] it names a place or a distance, and so keeps to the source's dimension
 * @property {number[]} [extent] of a box that starts at the origin
 * @property {((entity: Entity) => boolean)[]} tests
 */

/** @type {Record<string, Pick<Selector, 'playersOnly' | 'limit' | 'sort'>>} */
const KINDS = {
  a: { playersOnly: true, limit: Infinity, sort: 'arbitrary' },
  e: { playersOnly: false, limit: Infinity, sort: 'arbitrary' },
  n: { playersOnly: false, limit: 1, sort: 'nearest' },
  p: { playersOnly: true, limit: 1, sort: 'nearest' },
  r: { playersOnly: true, limit: 1, sort: 'random' },
  s: { playersOnly: true, limit: 1, sort: 'arbitrary' },
}

/** @type {Record<string, (distance: number) => number>} */
const RANKINGS = {
  arbitrary: () => 0,
  nearest: (distance) => distance,
  furthest: (distance) => -distance,
  random: Math.random,
}

/** @param {Reader} reader */
function readRange(reader) {
  const start = reader.cursor
  const bound = () => reader.match(/-?(\d+(\.\d+)?|\.\d+)/y)
  const low = bound()
  const high = reader.skip('..') ? bound() : low
  if (!low && !high) throw reader.errorAt(start, 'argument.range.empty')
  if (Number(low) < 0 || Number(high) < 0) throw reader.errorAt(start, 'argument.entity.options.distance.negative')
  if (high && Number(low) > Number(high)) throw reader.errorAt(start, 'argument.range.swapped')
  return [Number(low), high ? Number(high) : Infinity]
}

/**
 * @param {Reader} reader
 * @param {Selector} selector
 * @param {string} key
 * @param {number} keyStart
 */
function readOption(reader, selector, key, keyStart) {
  const start = reader.cursor
  const negated = ['type', 'name', 'tag'].includes(key) && reader.skip('!')
  selector.isLocal ||= /^(d?[xyz]|distance)$/.test(key)
  if (key === 'x' || key === 'y' || key === 'z') {
    selector.origin[key] = reader.number('double')
  } else if (key === 'distance') {
    const [low, high] = readRange(reader)
    selector.tests.push(({ position }) => {
      const distance = position.distanceTo(selector.origin)
      return low <= distance && distance <= high
    })
  } else if (key === 'type') {
    const type = readName(reader, data.entitiesByName, 'argument.entity.options.type.invalid')
    selector.playersOnly ||= type === 'player' && !negated
    selector.tests.push((entity) => (entity.type === type) !== negated)
  } else if (key === 'name') {
    const name = reader.string()
    selector.tests.push((entity) => (entity.name === name) !== negated)
  } else if (key === 'tag') {
    const tag = reader.string()
    selector.tests.push((entity) => (entity.kind === 'mob' && entity.traits.tags.includes(tag)) !== negated)
  } else if (key === 'dx' || key === 'dy' || key === 'dz') {
    selector.extent ??= [0, 0, 0]
    selector.extent['xyz'.indexOf(key[1])] = reader.number('double')
  } else if (key === 'limit') {
    selector.limit = reader.number('int')
    if (selector.limit < 1) throw reader.errorAt(start, 'argument.entity.options.limit.toosmall')
  } else if (key === 'sort') {
    selector.sort = reader.string()
    if (!Object.hasOwn(RANKINGS, selector.sort)) {
      throw reader.errorAt(start, 'argument.entity.options.sort.irreversible', selector.sort)
    }
  } else {
    throw reader.errorAt(keyStart, 'argument.entity.options.unknown', key)
  }
}

/**
 * @param {Reader} reader
 * @param {Source} source
 * @returns {Selector}
 */
function readSelector(reader, source) {
  const start = reader.cursor
  const origin = source.position.clone()
  if (!reader.skip('@')) {
    const name = reader.string().toLowerCase()
    const isUuid = /^\w{8}(-\w{4}){3}-\w{12}$/.test(name)
    if (!isUuid && (!name || name.length > 16)) throw reader.errorAt(start, 'argument.entity.invalid')
    const isMeant = (/** @type {Entity} */ entity) => (isUuid ? entity.uuid : entity.name.toLowerCase()) === name
    return { playersOnly: !isUuid, limit: 1, sort: 'arbitrary', origin, tests: [isMeant] }
  }
  if (!source.isOperator) throw reader.errorAt(start, 'argument.entity.selector.not_allowed')
  const kind = reader.match(/./y)
  if (!kind) throw reader.errorAt(start + 1, 'argument.entity.selector.missing')
  if (!KINDS[kind]) throw reader.errorAt(start + 1, 'argument.entity.selector.unknown', `@${kind}`)
  /** @type {Selector} */
  const selector = { ...KINDS[kind], origin, tests: kind === 's' ? [(entity) => entity === source.player] : [] }
  if (kind === 'e' || kind === 'n') selector.tests.push((entity) => !('isAlive' in entity) || entity.isAlive)
  if (reader.skip('[')) {
    reader.pairs('argument.entity.options.unterminated', (key, at) => readOption(reader, selector, key, at))
  }
  if (selector.extent) {
    const corner = origin.offset(selector.extent[0], selector.extent[1], selector.extent[2])
    const box = [...origin.min(corner).toArray(), ...origin.max(corner).offset(1, 1, 1).toArray()]
    selector.tests.push((entity) => overlap(box, entity.box))
  }
  return selector
}

/**
 * @param {Selector} selector
 * @param {Source} source
 */
function matching({ playersOnly, limit, sort, origin, tests, isLocal }, { world }) {
  return (isLocal ? [world] : world.worlds)
    .flatMap(({ players, entities }) => (playersOnly ? [...players] : entities))
    .filter((entity) => tests.every((test) => test(entity)))
    .map((entity) => ({ entity, rank: RANKINGS[sort](entity.position.distanceTo(origin)) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ entity }) => entity)
}

/** @type {(selector: Selector, source: Source, wanted: 'entity' | 'player') => Entity[]} */
function select(selector, source, wanted) {
  const found = matching(selector, source)
  if (found.length === 0) throw failure(`argument.entity.notfound.${wanted}`)
  return found
}

// Each of these returns a look-up to run later: vanilla reports a mistake anywhere in the line before a missing player.

/** @type {(reader: Reader, source: Source) => () => Entity[]} */
function readEntities(reader, source) {
  const selector = readSelector(reader, source)
  return () => select(selector, source, 'entity')
}

/** @type {(reader: Reader, source: Source) => () => number} */
function readEntityCount(reader, source) {
  const selector = readSelector(reader, source)
  return () => matching(selector, source).length
}

/** @type {(reader: Reader, source: Source) => () => Entity} */
function readEntity(reader, source) {
  const selector = readSelector(reader, source)
  if (selector.limit > 1) throw reader.errorAt(0, 'argument.entity.toomany')
  return () => select(selector, source, 'entity')[0]
}

/** @type {(reader: Reader, source: Source) => () => Player[]} */
function readPlayers(reader, source) {
  const selector = readSelector(reader, source)
  if (!selector.playersOnly) throw reader.errorAt(0, 'argument.player.entities')
  return () => /** @type {Player[]} */ (select(selector, source, 'player'))
}

/**
 * The target of a command that names none.
 * @param {Source} source
 * @param {'entity' | 'player'} needed
 */
const oneself =
  ({ player }, needed) =>
  () => {
    if (!player) throw failure(`permissions.requires.${needed}`)
    return [player]
  }

/**
 * Vanilla's texts name one target and count several.
 * @param {Entity[]} entities
 * @returns {[string, string | number]}
 */
const which = (entities) => (entities.length === 1 ? ['single', entities[0].name] : ['multiple', entities.length])

module.exports = { which, readEntityCount, readEntities, readEntity, readPlayers, oneself }
