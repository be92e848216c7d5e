// Plain colours for blocks and creatures, found by their names, so that new blocks of a known family get one too.

const { BLOCK_COLOURS } = require('../../core/constants.json')

/** @typedef {[number, number, number]} Colour red, green and blue, from 0 to 255 */

/** The first match counts.
 * @type {[RegExp, number][]} */
const BLOCKS = Object.entries(BLOCK_COLOURS).map(([pattern, hex]) => [new RegExp(pattern), hex])

/** @type {[RegExp, number][]} */
const CREATURES = [
  [/creeper|slime|turtle/, 0x40c040],
  [/zombie|drowned/, 0x38744c],
  [/spider|ender|wither|^bat$|squid|phantom/, 0x28242c],
  [/skeleton|stray|sheep|chicken|ghast|golem|polar|goat|wolf/, 0xe4e4e0],
  [/pig|axolotl/, 0xf0a0a0],
  [/blaze|^bee$|fox|^item$|experience/, 0xf0b030],
  [/mooshroom|magma|^tnt/, 0xb02420],
  [/cow|horse|donkey|mule|villager|boat/, 0x644430],
]
const CREATURE = 0x94806c

/**
 * @param {number} hex
 * @returns {Colour}
 */
function rgb(hex) {
  return [hex >> 16, (hex >> 8) & 255, hex & 255]
}

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share how far towards `to`, held between 0 and 1
 * @returns {Colour}
 */
function mix(from, to, share) {
  const held = Math.max(0, Math.min(1, share))
  return [from[0] + (to[0] - from[0]) * held, from[1] + (to[1] - from[1]) * held, from[2] + (to[2] - from[2]) * held]
}

/** @param {string} name */
function blockColour(name) {
  return rgb(BLOCKS.find(([pattern]) => pattern.test(name))?.[1] ?? 0)
}

/** @param {string} name */
function creatureColour(name) {
  return rgb(CREATURES.find(([pattern]) => pattern.test(name))?.[1] ?? CREATURE)
}

module.exports = { blockColour, creatureColour, mix, rgb }
