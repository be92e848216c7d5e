// JSPyBridge hides an error thrown while it loads a module, so this one loads nothing until it is called.

/**
 * @param {(json: string) => unknown} onBatch
 * @returns {(json: string) => void}
 */
function start(onBatch) {
  // Without this, Node would outlive a killed Python for as long as a bot is connected.
  process.stdin.on('end', () => process.exit(0))
  // On Windows the runtime's signal to stop reaches Node too, which must go on until the bots have moved.
  process.on('SIGBREAK', () => {})
  require('./client/tuning/heap').fitHeapTo(0)
  return require('./index').start(onBatch)
}

module.exports = { start }
