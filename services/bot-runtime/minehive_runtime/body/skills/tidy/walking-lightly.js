// Getting about without leaving new marks.

const { SCAFFOLD } = require('../../motion/policy')
const { travel } = require('../../motion/travel')
const { RUBBLE } = require('../../world/items/spoil')

/** No chore is worth a longer way round. */
const DETOUR_SECONDS = 40
const PILED = [SCAFFOLD, .../** @type {string[]} */ (Object.values(RUBBLE))]

/**
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} errand on which the bot piles nothing up
 */
async function withoutPiles(task, errand, mayDig = task.mayDig) {
  const before = { mayDig: task.mayDig, keep: task.keep }
  Object.assign(task, { mayDig, keep: new Set([...task.keep, ...PILED]) })
  try {
    return await errand()
  } finally {
    Object.assign(task, before)
  }
}

/**
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} errand on which the bot does not dig its way either
 */
function lightly(task, errand) {
  return withoutPiles(task, errand, false)
}

/** @type {(task: Task, goal: import('../../motion/goals').Goal) => Promise<boolean>} It digs only if it has to. */
async function walkLightly(task, goal) {
  const walk = async () => (await travel(task, goal, { detourSeconds: DETOUR_SECONDS })) === 'arrived'
  return (await lightly(task, walk)) || withoutPiles(task, walk)
}

module.exports = { DETOUR_SECONDS, lightly, walkLightly, withoutPiles }
