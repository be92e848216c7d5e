// Which monster a guard has to deal with first.

/** Most monsters notice a player from 16 blocks, so a guard meets them a little further out, and follows none beyond the second. */
const [WATCH_BLOCKS, LEASH_BLOCKS] = [19, 24]
/** One that has to come to strike is left to walk this near, so that the guard stays by its ward. */
const MEETING_BLOCKS = 10
/** @type {Record<string, number>} */
const BLOCKS_PER_SECOND = { spider: 3.9, cave_spider: 3.9, phantom: 10 }
const WALKING = 2.5
/** @type {Record<string, number>} how near each has to be to do harm, if it does not shoot arrows */
const STRIKING_BLOCKS = { witch: 10, creeper: 3 }
const BOW_BLOCKS = 15
/** A creeper does the most harm, and has to be dead before it arrives. */
const CREEPER_SECONDS = 3
/** Added for one that is busy with the guard, and for one that has noticed nobody yet. */
const [DRAWN_OFF_SECONDS, CALM_SECONDS] = [5, 8]
/** A guard turns to another monster only if that is this much more pressing. */
const TURNING_SECONDS = 2

/**
 * @typedef {object} Menace
 * @property {string} name
 * @property {number} distance from the ward
 * @property {boolean} shoots
 * @property {boolean} isHunting
 * @property {boolean} isDrawnOff the guard's blow has turned it from the ward
 * @property {boolean} isAtGuard near enough to the guard to strike it soon
 */

/**
 * @param {Menace} menace
 * @returns {number} how soon it could harm the ward; Infinity for one that can be left alone
 */
function secondsToHarm({ name, distance, shoots, isHunting, isDrawnOff, isAtGuard }) {
  const reach = STRIKING_BLOCKS[name] ?? (shoots ? BOW_BLOCKS : 1)
  const notice = isDrawnOff ? LEASH_BLOCKS : reach > 1 ? WATCH_BLOCKS : MEETING_BLOCKS
  if (distance > notice && !isAtGuard) return Infinity
  const walk = Math.max(0, distance - reach) / (BLOCKS_PER_SECOND[name] ?? WALKING)
  const delay = isDrawnOff ? DRAWN_OFF_SECONDS : isHunting ? 0 : CALM_SECONDS
  return walk + delay - (name === 'creeper' ? CREEPER_SECONDS : 0)
}

/**
 * @template {Menace} Each
 * @param {Each[]} menaces
 * @param {Each} [inHand] the one that the guard is fighting
 * @returns {Each | undefined}
 */
function mostPressing(menaces, inHand) {
  /** @param {Each} menace */
  const rank = (menace) => secondsToHarm(menace) - (menace === inHand ? TURNING_SECONDS : 0)
  return menaces.filter((menace) => rank(menace) < Infinity).sort((a, b) => rank(a) - rank(b))[0]
}

module.exports = { LEASH_BLOCKS, mostPressing }
