// What a bot that lacks room may throw away.

const { JUNK_WORTH } = require('../../core/constants.json')

const PATTERNS = Object.entries(JUNK_WORTH).map(([names, worth]) => ({ pattern: new RegExp(`^(${names})$`), worth }))

/**
 * @template {{name: string, count: number}} Stack
 * @param {Stack[]} stacks
 * @returns {Stack[]} those that are junk, the least valuable first
 */
function junkAmong(stacks) {
  /** @param {Stack} stack */
  const worthOf = ({ name, count }) => count * (PATTERNS.find(({ pattern }) => pattern.test(name))?.worth ?? 0)
  return stacks.filter((stack) => worthOf(stack) > 0).sort((a, b) => worthOf(a) - worthOf(b))
}

module.exports = { junkAmong }
