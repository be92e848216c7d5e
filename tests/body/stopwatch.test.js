const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stopwatch } = require('../../services/bot-runtime/minehive_runtime/body/core/stopwatch')

test('each moment counts once, also in work that fails, and the walk to a drop is collecting', async () => {
  let now = 0
  const stopwatch = new Stopwatch(() => now)
  const pass = async (seconds) => {
    now += seconds * 1000
  }
  await stopwatch.time('walking', async () => {
    await pass(1)
    await stopwatch.time('digging', () => pass(2))
    await pass(4)
  })
  await pass(8)
  const inVain = () => stopwatch.time('walking', () => pass(16)).then(() => assert.fail())
  await assert.rejects(stopwatch.time('collecting', inVain))
  await pass(32)
  assert.deepEqual(stopwatch.seconds, { walking: 5, digging: 2, collecting: 16 })
})
