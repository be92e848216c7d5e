// A skill that a reflex interrupts is run again, with `rest` merged into its arguments.

const { Failure, Task } = require('./task')

/** @param {Task} task */
function isInterrupted(task) {
  try {
    task.check()
    return false
  } catch (reason) {
    return reason instanceof Failure && reason.status === 'interrupted'
  }
}

/**
 * Sets the result's data.
 * @param {Task} task
 * @param {() => object} achieved
 * @param {() => object | null} rest asked only after an interruption; null if the skill cannot go on
 */
function report(task, achieved, rest) {
  task.progress = () => (isInterrupted(task) ? { ...achieved(), rest: rest() } : achieved())
}

/**
 * Clicks, and sees the answer even if the task is stopped meanwhile, so that the caller can count what moved.
 * @param {Task} task
 * @param {import('../hands/clicks').Click[]} clicks
 */
function clickThrough(task, clicks) {
  task.check()
  const unstoppable = new Task(task.body)
  unstoppable.isPatient = task.isPatient
  return task.body.windows.click(unstoppable, clicks)
}

module.exports = { clickThrough, report }
