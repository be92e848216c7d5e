const { format, inspect } = require('node:util')
const vm = require('node:vm')
const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { startPlugins, stopPlugins } = require('./stock-plugins')

/** Code that does not yield holds up every bot of the process. */
const BLOCKING_MS = 1000
const MAX_OUTPUT = 2000

/** @type {Skill<'runCode'>} */
async function runCode(task, { code }) {
  let output = ''
  task.report(
    () => ({ output }),
    () => null,
  )
  startPlugins(task)
  // A promise cannot be ended from outside, so code that outlives its task loses the bot instead.
  const { proxy: bot, revoke } = Proxy.revocable(task.bot, {})
  const { goals, Movements } = require('mineflayer-pathfinder')
  const scope = {
    bot,
    Vec3,
    goals,
    Movements,
    sleep: (/** @type {number} */ ms) => task.sleep(ms),
    log: (/** @type {unknown[]} */ ...values) => {
      output = `${output}${format(...values)}\n`.slice(-MAX_OUTPUT)
    },
  }
  try {
    const running = vm.runInNewContext(`(async () => {${code}\n})()`, scope, { timeout: BLOCKING_MS })
    const value = await task.wait(running)
    const result = value === undefined ? '' : inspect(value, { depth: 1 }).slice(0, MAX_OUTPUT)
    return `${output}${result}`.trim() || 'The code ran.'
  } catch (error) {
    throw error instanceof Failure
      ? error
      : task.failure('code_failed', `The code failed: ${error}`.slice(0, MAX_OUTPUT))
  } finally {
    revoke()
    stopPlugins(task.bot)
  }
}

module.exports = { skills: { runCode } }
