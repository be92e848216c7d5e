// Not one of vanilla's commands: it makes the hang that a save, a garbage collection or a busy host gives a real server.

const { javaDecimal } = require('./snbt')

/** Vanilla's watchdog ends a server that hangs for longer. */
const LONGEST_SECONDS = 60

/** @type {Command} */
function stall(reader, { report }) {
  const start = reader.next().cursor
  const seconds = reader.number('double')
  if (seconds < 0) throw reader.errorAt(start, 'argument.float.low', '0.0', javaDecimal(seconds))
  if (seconds > LONGEST_SECONDS)
    throw reader.errorAt(start, 'argument.float.big', javaDecimal(LONGEST_SECONDS), javaDecimal(seconds))
  return () => {
    report(`Stalling for ${seconds} s`)
    // The answer leaves first, and nothing that is sent after it is read before the stall is over.
    setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, seconds * 1000))
  }
}

module.exports = { stall }
