const { hash } = require('node:crypto')

/** @typedef {() => number} Random from 0 up to, but not including, 1 */

/**
 * A stream of numbers that depends only on its label, so that chunks can be made in any order.
 * @param {...(string | number)} label
 * @returns {Random}
 */
function randomFor(...label) {
  let state = hash('sha256', label.join(), 'buffer').readInt32LE() || 1
  // Marsaglia's 32-bit xorshift.
  return () => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) / 2 ** 32
  }
}

/** @type {(random: Random, low: number, high: number) => number} both ends included */
const wholeBetween = (random, low, high) => low + Math.floor(random() * (high - low + 1))

module.exports = { randomFor, wholeBetween }
