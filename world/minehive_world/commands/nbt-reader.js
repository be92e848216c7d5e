const { data } = require('../game')
const { readEnchantments } = require('../inventory/enchantments')
const { readPotion } = require('../inventory/potions')
const { enchantmentsIn, stackOf, withTraits } = require('../inventory/stacks')
const { CommandError } = require('./reader')

/**
 * @typedef {string | number | Value[] | {[key: string]: Value}} Value numbers lose their type's letter
 * @typedef {Record<string, Value | undefined>} Compound
 */

const DEEPEST = 512
const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[bslfd]?$/i

/** @type {(reader: Reader, depth: number) => Value} */
function readValue(reader, depth) {
  if (depth > DEEPEST) throw new CommandError(`The data is nested more than ${DEEPEST} levels deep`)
  const start = reader.cursor
  if (reader.line[start] === '{') return readCompound(reader, depth + 1)
  if (reader.match(/\[([BIL];)?/y)) {
    /** @type {Value[]} */
    const list = []
    reader.elements(']', () => list.push(readValue(reader, depth + 1)))
    reader.expect(']')
    return list
  }
  const text = reader.string()
  if (reader.cursor === start) throw reader.errorAt(start, 'argument.nbt.expected.value')
  if (/["']/.test(reader.line[start])) return text
  if (text === 'true' || text === 'false') return Number(text === 'true')
  const number = Number(NUMBER.exec(text)?.[1])
  return Number.isFinite(number) ? number : text
}

/** @param {Reader} reader */
function readCompound(reader, depth = 0) {
  /** @type {[string, Value][]} */
  const fields = []
  reader.expect('{')
  reader.elements('}', () => {
    const key = reader.string()
    if (!key) throw reader.errorAt(reader.cursor, 'argument.nbt.expected.key')
    reader.separator(':')
    fields.push([key, readValue(reader, depth)])
  })
  reader.expect('}')
  return Object.fromEntries(fields)
}

// As in vanilla, a field of the wrong type reads as if it were missing.

/** @type {(value: Value | undefined) => number | undefined} */
const asNumber = (value) => (typeof value === 'number' ? value : undefined)

/** @type {(value: Value | undefined) => Value[]} */
const asList = (value) => (Array.isArray(value) ? value : [])

/** @type {(value: Value | undefined) => Compound} */
const asCompound = (value) => (typeof value === 'object' && !Array.isArray(value) ? value : {})

/**
 * A stack written as `{id: "minecraft:bread", count: 3}`.
 * @param {Value | undefined} value
 * @returns {Held}
 */
function asStack(value) {
  const { id, count, components } = asCompound(value)
  const name = typeof id === 'string' ? id.replace(/^minecraft:/, '') : 'air'
  if (name === 'air' || !Object.hasOwn(data.itemsByName, name)) return null
  const component = (/** @type {string} */ key) =>
    asCompound(components)[`minecraft:${key}`] ?? asCompound(components)[key]
  const damage = Math.max(0, (asNumber(component('damage')) ?? 0) | 0)
  const enchantments = readEnchantments(component(enchantmentsIn(name)))
  const size = Math.max(1, Math.min(99, Math.floor(asNumber(count) ?? 1)))
  const stack = stackOf(name, size, damage, typeof enchantments === 'string' ? {} : enchantments)
  return withTraits(stack, {
    potion: readPotion(component('potion_contents')),
    repairCost: asNumber(component('repair_cost')),
  })
}

module.exports = { readCompound, asNumber, asList, asCompound, asStack }
