// Where a plan's steps lie in time: as they happened, and after that as the planner expects.

const SHORTEST_SECONDS = 0.5

/** @typedef {{step: Api.StepView, start: number, end: number}} Slot */

/**
 * @param {Api.StepView[]} steps each after those that it waits for
 * @param {number} now seconds since the goal was accepted
 * @returns {Slot[]}
 */
export function schedule(steps, now) {
  /** @type {Map<string, number>} */
  const endOfStep = new Map()
  /** @type {Map<string, number>} */
  const freeAt = new Map()
  const lengthOf = (/** @type {Api.StepView} */ step) => Math.max(step.estimate_seconds, SHORTEST_SECONDS)

  /** @type {(step: Api.StepView, start: number, end: number) => Slot} */
  function book(step, start, end) {
    endOfStep.set(step.id, end)
    freeAt.set(step.bot, Math.max(freeAt.get(step.bot) ?? 0, end))
    return { step, start, end }
  }

  const begun = steps
    .filter((step) => step.status !== 'waiting')
    .map((step) => {
      const start = step.started_seconds ?? Math.max((step.ended_seconds ?? now) - lengthOf(step), 0)
      return book(step, start, step.ended_seconds ?? Math.max(now, start + lengthOf(step)))
    })
  const expected = steps
    .filter((step) => step.status === 'waiting')
    .map((step) => {
      const start = Math.max(now, freeAt.get(step.bot) ?? 0, ...step.after.map((id) => endOfStep.get(id) ?? 0))
      return book(step, start, start + lengthOf(step))
    })
  return [...begun, ...expected]
}
