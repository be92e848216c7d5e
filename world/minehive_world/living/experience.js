// Experience. There are no orbs: it goes straight to the player who has earned it.

const { roll } = require('../chance')
const { levelOn } = require('../inventory/enchantments')

/**
 * @typedef {object} Experience
 * @property {number} level
 * @property {number} progress the share of the way to the next
 * @property {number} total
 * @property {number} seed settles what an enchanting table offers, until something is enchanted
 */

/** @type {[RegExp, number, number][]} the least and the most that a block gives */
const FROM_BLOCKS = [
  [/coal_ore$/, 0, 2],
  [/(diamond|emerald)_ore$/, 3, 7],
  [/(lapis|quartz)_ore$/, 2, 5],
  [/redstone_ore$/, 1, 5],
  [/^nether_gold_ore$/, 0, 1],
]
const [FROM_A_MONSTER, FROM_A_BLAZE] = [5, 10]

const newSeed = () => roll(-(2 ** 31), 2 ** 31 - 1)

/** @type {(seed?: number) => Experience} */
const noExperience = (seed = newSeed()) => ({ level: 0, progress: 0, total: 0, seed })

/** @param {number} level */
const pointsToNext = (level) => (level >= 30 ? 9 * level - 158 : level >= 15 ? 5 * level - 38 : 2 * level + 7)

/** @type {(player: Player, points: number) => void} */
function addPoints({ experience }, points) {
  let held = Math.round(experience.progress * pointsToNext(experience.level)) + points
  while (held >= pointsToNext(experience.level)) held -= pointsToNext(experience.level++)
  while (held < 0 && experience.level > 0) held += pointsToNext(--experience.level)
  experience.progress = Math.max(0, held) / pointsToNext(experience.level)
  experience.total = Math.max(0, experience.total + points)
}

/** @type {(player: Player, levels: number) => void} */
function addLevels(player, levels) {
  player.experience.level += levels
  if (player.experience.level < 0) player.experience = noExperience(player.experience.seed)
}

/** @type {(player: Player, block: BlockState, tool: Held) => void} */
function earnByDigging(player, { name }, tool) {
  const [, least, most] = FROM_BLOCKS.find(([names]) => names.test(name)) ?? [null, 0, 0]
  if (most > 0 && !levelOn(tool, 'silk_touch')) addPoints(player, roll(least, most))
}

/** @type {(player: Player, mob: Mob) => void} */
function earnByKilling(player, { species, type }) {
  if (species.isMonster) addPoints(player, type === 'blaze' ? FROM_A_BLAZE : FROM_A_MONSTER)
  else if (!/villager|golem|^bat$/.test(type)) addPoints(player, roll(1, 3))
}

module.exports = { addLevels, addPoints, earnByDigging, earnByKilling, newSeed, noExperience, pointsToNext }
