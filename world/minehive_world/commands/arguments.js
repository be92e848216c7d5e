const { Vec3 } = require('vec3')
const { MAX_Y, MIN_Y, data } = require('../game')
const { readEnchantments } = require('../inventory/enchantments')
const { readPotion } = require('../inventory/potions')
const { enchantmentsIn, stackOf, withTraits } = require('../inventory/stacks')
const { plainName } = require('../protocol/text')
const { tagged } = require('../protocol/tags')
const { blockState, hasProperties, statesOf } = require('../terrain/block-states')
const { readCompound } = require('./nbt-reader')
const { failure } = require('./reader')

const WORLD_EDGE = 30_000_000
const LONGEST_MESSAGE = 256

/** @param {string} id */
const withNamespace = (id) => (id.includes(':') ? id : `minecraft:${id}`)

/**
 * @param {Reader} reader
 * @param {object} known
 * @param {string} unknownError
 * @param {...string} details
 */
function readName(reader, known, unknownError, ...details) {
  const start = reader.cursor
  const id = withNamespace(reader.match(/[a-z0-9_:/.-]*/y))
  const name = id.replace(/^minecraft:/, '')
  if (!Object.hasOwn(known, name)) throw reader.errorAt(start, unknownError, id, ...details)
  return name
}

/** @type {(reader: Reader, known: object, registry: string) => string} */
const readResource = (reader, known, registry) =>
  readName(reader, known, 'argument.resource.not_found', withNamespace(registry))

/**
 * The ids in the tag whose name follows a `#`.
 * @param {Reader} reader
 * @param {'item' | 'block'} kind
 */
function readTag(reader, kind) {
  const start = reader.cursor - 1
  const id = withNamespace(reader.match(/[a-z0-9_:/.-]*/y))
  const tag = tagged(kind, id.replace(/^minecraft:/, ''))
  if (!tag) throw reader.errorAt(start, `arguments.${kind}.tag.unknown`, id)
  return tag
}

/** @param {Reader} reader */
function readEnchantmentsComponent(reader) {
  const start = reader.cursor
  const read = readEnchantments(readCompound(reader))
  if (typeof read !== 'string') return read
  throw reader.errorAt(start, 'arguments.item.component.malformed', 'minecraft:enchantments', read)
}

/** @param {Reader} reader */
function readPotionComponent(reader) {
  const start = reader.cursor
  const potion = readPotion(reader.line[start] === '{' ? readCompound(reader) : reader.string())
  if (potion) return potion
  throw reader.errorAt(start, 'arguments.item.component.malformed', 'minecraft:potion_contents', 'No such potion')
}

/**
 * One item, with those of its components that the world knows.
 * @param {Reader} reader
 */
function readItem(reader) {
  const name = readName(reader, data.itemsByName, 'argument.item.id.invalid')
  let damage = 0
  /** @type {import('../inventory/enchantments').Enchantments} */
  let enchantments = {}
  /** @type {import('../inventory/stacks').Traits} */
  const traits = {}
  if (reader.skip('[')) {
    reader.pairs('arguments.item.component.expected', (key, start) => {
      const id = withNamespace(key)
      if (id === 'minecraft:damage') damage = reader.integer(0)
      else if (id === 'minecraft:enchantments' || id === `minecraft:${enchantmentsIn(name)}`)
        enchantments = readEnchantmentsComponent(reader)
      else if (id === 'minecraft:potion_contents') traits.potion = readPotionComponent(reader)
      else if (id === 'minecraft:repair_cost') traits.repairCost = reader.integer(0)
      else if (id === 'minecraft:custom_name') traits.customName = plainName(reader.string())
      else throw reader.errorAt(start, 'arguments.item.component.unknown', id)
    })
  }
  return withTraits(stackOf(name, 1, damage, enchantments), traits)
}

/**
 * @param {Reader} reader
 * @returns {(name: string) => boolean}
 */
function readItemTest(reader) {
  if (reader.skip('*')) return () => true
  if (reader.skip('#')) {
    const ids = readTag(reader, 'item')
    return (name) => ids.has(data.itemsByName[name].id)
  }
  const wanted = readName(reader, data.itemsByName, 'argument.item.id.invalid')
  return (name) => name === wanted
}

/** @param {Reader} reader */
function readBlockWithProperties(reader) {
  const name = readName(reader, data.blocksByName, 'argument.block.id.invalid')
  const id = withNamespace(name)
  /** @type {Record<string, string>} */
  const properties = {}
  if (reader.skip('[')) {
    reader.pairs('argument.block.property.unclosed', (key, start) => {
      if (!Object.hasOwn(blockState(name).properties, key))
        throw reader.errorAt(start, 'argument.block.property.unknown', id, key)
      if (key in properties) throw reader.errorAt(start, 'argument.block.property.duplicate', key, id)
      const valueStart = reader.cursor
      properties[key] = reader.string()
      if (!statesOf(name).some((state) => hasProperties(state, properties))) {
        throw reader.errorAt(valueStart, 'argument.block.property.invalid', id, properties[key], key)
      }
    })
  }
  return { name, properties }
}

/** @param {Reader} reader */
function readBlock(reader) {
  const { name, properties } = readBlockWithProperties(reader)
  return blockState(name, properties)
}

/**
 * @param {Reader} reader
 * @returns {(block: BlockState) => boolean}
 */
function readBlockTest(reader) {
  if (reader.skip('#')) {
    const ids = readTag(reader, 'block')
    return (block) => ids.has(data.blocksByName[block.name].id)
  }
  const { name, properties } = readBlockWithProperties(reader)
  return (block) => block.name === name && hasProperties(block, properties)
}

/**
 * A number, or `~` and an offset from the origin.
 * @param {Reader} reader
 * @param {number} origin
 * @param {'whole' | 'centred' | 'exact'} style a centred whole number means the middle of its block
 */
function readCoordinate(reader, origin, style) {
  if (reader.skip('~'))
    return origin + (reader.atEnd || reader.line[reader.cursor] === ' ' ? 0 : reader.number('double'))
  const start = reader.cursor
  const value = reader.number(style === 'whole' ? 'int' : 'double')
  return style === 'centred' && !reader.line.slice(start, reader.cursor).includes('.') ? value + 0.5 : value
}

/**
 * @param {Reader} reader
 * @param {Vec3} origin
 * @param {'whole' | 'centred'} style
 */
function readPosition(reader, origin, style) {
  const start = reader.cursor
  const [x, y, z] = origin.toArray().map((base, axis) => {
    if (axis > 0 && !reader.skip(' ')) throw reader.errorAt(start, 'argument.pos3d.incomplete')
    return readCoordinate(reader, base, axis === 1 && style === 'centred' ? 'exact' : style)
  })
  return new Vec3(x, y, z)
}

/** @param {{x: number, z: number}} position */
const isInsideEdge = ({ x, z }) => Math.abs(x) < WORLD_EDGE && Math.abs(z) < WORLD_EDGE

/**
 * @param {Reader} reader
 * @param {Vec3} origin
 */
function readBlockPosition(reader, origin) {
  const position = readPosition(reader, origin, 'whole').floored()
  if (!isInsideEdge(position) || position.y < MIN_Y || position.y > MAX_Y) throw failure('argument.pos.outofworld')
  return position
}

/** @param {Reader} reader */
function readMessage(reader) {
  const text = reader.match(/.*/sy)
  if (text.length > LONGEST_MESSAGE) throw failure('argument.message.too_long', text.length, LONGEST_MESSAGE)
  return text
}

module.exports = {
  readName,
  readResource,
  readItem,
  readItemTest,
  readBlock,
  readBlockTest,
  readCoordinate,
  readPosition,
  readBlockPosition,
  isInsideEdge,
  readMessage,
}
