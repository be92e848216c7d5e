/**
 * A tag is a text, a list, a compound, or a number already written with its type's letter.
 * @typedef {string | Literal | Tag[] | {[key: string]: Tag}} Tag
 */

class Literal {
  /** @param {string} text */
  constructor(text) {
    this.text = text
  }
}

/**
 * A fraction as Java prints it.
 * @param {number} value
 */
function javaDecimal(value) {
  const withPoint = (/** @type {string} */ digits) => (digits.includes('.') ? digits : `${digits}.0`)
  if (value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)) return withPoint(String(value))
  const [digits, exponent] = value.toExponential().split('e')
  return `${withPoint(digits)}E${Number(exponent)}`
}

/**
 * The shortest decimal that is the same 32-bit float.
 * @param {number} value
 */
function shortestFloat(value) {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits))
    if (Math.fround(rounded) === Math.fround(value)) return rounded
  }
}

const tag = {
  byte: (/** @type {number | boolean} */ value) => new Literal(`${Number(value)}b`),
  short: (/** @type {number} */ value) => new Literal(`${value}s`),
  int: (/** @type {number} */ value) => new Literal(`${value}`),
  float: (/** @type {number} */ value) => new Literal(`${javaDecimal(shortestFloat(value))}f`),
  double: (/** @type {number} */ value) => new Literal(`${javaDecimal(value)}d`),
  uuid(/** @type {string} */ uuid) {
    const bytes = Buffer.from(uuid.replaceAll('-', ''), 'hex')
    return new Literal(`[I; ${[0, 4, 8, 12].map((offset) => bytes.readInt32BE(offset)).join(', ')}]`)
  },
}

/**
 * @param {Tag} value
 * @returns {string}
 */
function toSnbt(value) {
  if (typeof value === 'string') return JSON.stringify(value)
  if (value instanceof Literal) return value.text
  if (Array.isArray(value)) return `[${value.map(toSnbt).join(', ')}]`
  const field = (/** @type {string} */ key) => `${/^[\w.+-]+$/.test(key) ? key : toSnbt(key)}: ${toSnbt(value[key])}`
  return `{${Object.keys(value).map(field).join(', ')}}`
}

/** @type {(value: Tag, key: string) => Tag[]} the field, or nothing */
const fieldOf = (value, key) =>
  typeof value === 'object' && !(value instanceof Literal) && !Array.isArray(value) && Object.hasOwn(value, key)
    ? [value[key]]
    : []

module.exports = { tag, javaDecimal, toSnbt, fieldOf }
