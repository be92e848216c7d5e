// Long computations of all bots take turns, one slice per pass of the event loop, so ticks and packets never wait long.

const SLICE_MS = 4

/** @type {(() => void)[]} */
const waiting = []
let sliceEnd = 0

function grantTurn() {
  sliceEnd = performance.now() + SLICE_MS
  waiting.shift()?.()
  if (waiting.length > 0) setImmediate(grantTurn)
}

/** @returns {Promise<void>} */
function nextTurn() {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(grantTurn)
  })
}

/**
 * Lets the others go first if the current slice is used up.
 * @param {Task} task
 */
async function shareTime(task) {
  if (performance.now() > sliceEnd) await task.wait(nextTurn())
}

module.exports = { SLICE_MS, nextTurn, shareTime }
