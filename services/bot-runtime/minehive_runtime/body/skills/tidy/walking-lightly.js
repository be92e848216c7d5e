// Getting about without leaving new marks.

const { SCAFFOLD } = require('../../motion/policy')
const { travel } = require('../../motion/travel')

/** No chore is worth a longer way round. */
const DETOUR_SECONDS = 40

/**
 * @template T
 * @param {Task} task
 * @param {() => Promise<T>} errand on which the bot neither digs its way nor piles anything up
 */
async function lightly(task, errand) {
  const { mayDig, keep } = task
  Object.assign(task, { mayDig: false, keep: new Set([...keep, SCAFFOLD]) })
  try {
    return await errand()
  } finally {
    Object.assign(task, { mayDig, keep })
  }
}

/** @type {(task: Task, goal: import('../../motion/goals').Goal) => Promise<boolean>} whether it arrived */
async function walkLightly(task, goal) {
  return (await lightly(task, () => travel(task, goal, { detourSeconds: DETOUR_SECONDS }))) === 'arrived'
}

module.exports = { DETOUR_SECONDS, lightly, walkLightly }
