/** @type {(probability: number) => boolean} */
const chance = (probability) => Math.random() < probability

/** @type {(low: number, high: number) => number} a whole number, both ends included */
const roll = (low, high) => low + Math.floor(Math.random() * (high - low + 1))

/** @type {(limit: number) => number} any number up to so far from zero */
const within = (limit) => (Math.random() * 2 - 1) * limit

/** @type {<T>(choices: T[]) => T} */
const pick = (choices) => choices[roll(0, choices.length - 1)]

/** @type {<T extends {chance: number}>(choices: T[]) => T} from choices whose chances add up to 1 */
function pickWeighted(choices) {
  let left = Math.random()
  for (const choice of choices.slice(1)) {
    left -= choice.chance
    if (left < 0) return choice
  }
  return choices[0]
}

module.exports = { chance, roll, within, pick, pickWeighted }
