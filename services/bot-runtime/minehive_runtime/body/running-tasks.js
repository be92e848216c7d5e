const { Failure } = require('./core/task')
const { isEmpty } = require('./world/items/inventory')

const LONGEST_TIMER_MS = 2 ** 31 - 1

/** @param {Task} task */
const factsOf = ({ progress, thrownAway, needed, stopwatch }) => ({
  ...(needed && { spent: stopwatch.seconds }),
  ...(!isEmpty(thrownAway) && { discarded: thrownAway }),
  ...progress(),
})

/**
 * @param {Task} task
 * @param {Failure} failure
 */
function outcomeOf(task, { status, message, code }) {
  const { unknown } = task
  return { status, text: message, data: { ...factsOf(task), ...(!isEmpty(unknown) && { unknown }), code } }
}

/** The tasks that one bot has in hand. Each ends with one outcome, however its work ends. */
class RunningTasks {
  /** @type {Set<Task>} */
  #tasks = new Set()

  /**
   * @param {Task} task
   * @param {number} timeoutMs
   * @param {() => Promise<string>} work
   */
  async perform(task, timeoutMs, work) {
    const late = new Failure('timed_out', `Not finished within ${timeoutMs / 1000} s.`, 'timed_out')
    const timer = setTimeout(() => task.stop(late), Math.min(timeoutMs, LONGEST_TIMER_MS))
    this.#tasks.add(task)
    try {
      return { status: 'done', text: await work(), data: factsOf(task) }
    } catch (error) {
      if (!(error instanceof Failure)) console.error(error)
      const failure = error instanceof Failure ? error : new Failure('fault', `Stopped by a fault: ${error}.`)
      return outcomeOf(task, failure)
    } finally {
      clearTimeout(timer)
      this.#tasks.delete(task)
    }
  }

  /** @param {Failure} reason */
  stopAll(reason) {
    for (const task of this.#tasks) task.stop(reason)
  }
}

module.exports = { LONGEST_TIMER_MS, RunningTasks, outcomeOf }
