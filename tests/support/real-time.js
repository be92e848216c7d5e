// Finds out which tests play against the game in real time, also where several run side by side.

const { createHook, executionAsyncResource } = require('node:async_hooks')

const MARK = 'plays in real time: '
const TEST = Symbol('the test that this work is done for')
const marked = new WeakSet()

// node:test cannot be asked which test is running, but each test is an async resource that its work descends from.
const descent = createHook({
  init(_id, type, _trigger, resource) {
    resource[TEST] = type === 'Test' ? resource : executionAsyncResource()[TEST]
  },
})
if (process.env.TEST_OUTCOMES_FILE) descent.enable()

function notePlay() {
  const test = executionAsyncResource()[TEST]
  if (!test || marked.has(test)) return
  marked.add(test)
  test.diagnostic(MARK + process.argv[1])
}

/** The same world, which notes each test that asks for its port or uses its console. */
function watched(world) {
  return {
    ...world,
    get port() {
      notePlay()
      return world.port
    },
    rcon(command) {
      notePlay()
      return world.rcon(command)
    },
  }
}

module.exports = { MARK, watched }
