// What a bot that lacks room may throw away.

/** What one of each is worth. The same as in minehive_game.junk.
 * @type {[string, number][]} */
const WORTH = [
  ['(coarse_|rooted_)?dirt|netherrack|rotten_flesh|poisonous_potato|leaf_litter', 1],
  ['gravel|granite|diorite|andesite|tuff', 2],
  ['cobblestone|cobbled_deepslate|(red_)?sand|(wheat|beetroot)_seeds', 3],
  ['.*_sapling|flint', 10],
  ['raw_copper', 20],
]
const PATTERNS = WORTH.map(([names, worth]) => ({ pattern: new RegExp(`^(${names})$`), worth }))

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
