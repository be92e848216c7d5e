const { registries } = require('../protocol/registries')

/** @typedef {Readonly<Record<string, number>>} Enchantments levels by name */

const HIGHEST_LEVEL = 255
/** In the order of the ids that clients are sent. */
const NAMES = registries['minecraft:enchantment'].entries.map(({ key }) => key.replace('minecraft:', ''))

/** @param {string} name */
const enchantmentId = (name) => NAMES.indexOf(name)

/** @type {(stack: Held, name: string) => number} */
const levelOn = (stack, name) => stack?.enchantments?.[name] ?? 0

/**
 * Reads the component as commands and saves spell it: `{levels: {"minecraft:fortune": 3}}`, or just the levels.
 * @param {unknown} component
 * @returns {Enchantments | string} or what is wrong with it
 */
function readEnchantments(component) {
  const levels = isMap(component) && isMap(component.levels) ? component.levels : component
  if (!isMap(levels)) return 'Not a map'
  /** @type {Record<string, number>} */
  const enchantments = {}
  for (const [id, level] of Object.entries(levels)) {
    const name = id.replace(/^minecraft:/, '')
    if (!NAMES.includes(name)) return `Failed to get element ${id.includes(':') ? id : `minecraft:${id}`}`
    if (typeof level !== 'number') return 'Not a number'
    if (level < 1 || level > HIGHEST_LEVEL) return `Value ${level} outside of range [1:${HIGHEST_LEVEL}]`
    enchantments[name] = Math.floor(level)
  }
  return enchantments
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isMap(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** @type {(a?: Enchantments, b?: Enchantments) => boolean} */
const sameEnchantments = (a, b) => a === b || NAMES.every((name) => a?.[name] === b?.[name])

/** @param {Enchantments} enchantments */
const enchantmentsToWire = (enchantments) => ({
  enchantments: Object.entries(enchantments).map(([name, level]) => ({ id: NAMES.indexOf(name), level })),
  showTooltip: true,
  showInTooltip: true,
})

/** @type {(component?: {enchantments: {id: number, level: number}[]}) => Enchantments} */
const enchantmentsFromWire = (component) =>
  Object.fromEntries(
    (component?.enchantments ?? [])
      .filter(({ id, level }) => NAMES[id] && level > 0)
      .map(({ id, level }) => [NAMES[id], Math.min(level, HIGHEST_LEVEL)]),
  )

module.exports = {
  enchantmentId,
  enchantmentsFromWire,
  enchantmentsToWire,
  levelOn,
  readEnchantments,
  sameEnchantments,
}
