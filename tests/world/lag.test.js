const assert = require('node:assert/strict')
const { once } = require('node:events')
const net = require('node:net')
const { test } = require('node:test')
const { addLag } = require('../../world/minehive_world/protocol/lag')
const { join } = require('./clients')
const { launchWorld, startPracticeWorld } = require('./harness')

// Only lower bounds are asserted, which a busy machine cannot break.
const TIMER_SLACK_MS = 5

async function roundTrip(bot) {
  const start = performance.now()
  bot._client.write('client_command', { actionId: 'request_stats' })
  await once(bot._client, 'statistics')
  return performance.now() - start
}

test('a slow line keeps the bytes in order, and hangs up after the last of them', async (t) => {
  const words = Array.from({ length: 200 }, (_, i) => `${i},`)
  const server = net.createServer((line) => {
    for (const word of words) line.write(word)
    line.end()
  })
  addLag(server, 20)
  t.after(() => server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const heard = await net.connect(server.address().port, '127.0.0.1').toArray()
  assert.equal(heard.join(''), words.join(''))
})

test('lag and a stall delay the answers, and a kick still gives its reason', async (t) => {
  const world = await startPracticeWorld({ flat: true, lag: 200 })
  t.after(world.stop)
  const al = await join(world, 'Al')
  assert.ok((await roundTrip(al)) >= 200 - TIMER_SLACK_MS)

  const start = performance.now()
  assert.equal(await world.rcon('stall 0.8'), 'Stalling for 0.8 s')
  await roundTrip(al)
  assert.ok(performance.now() - start >= 800)
  assert.match(await world.rcon('stall 61'), /must not be more than 60.0/)

  const kicked = once(al, 'kicked')
  await world.rcon('kick Al Goodbye')
  assert.match(JSON.stringify(await kicked), /Goodbye/)
})

test('a lag that is no number of milliseconds is refused, as a flag and as a setting', async () => {
  for (const [flags, env, message] of [
    [['--lag', '1s'], {}, /--lag: '1s' is not a lag/],
    [[], { MINEHIVE_LAG_MS: '-5' }, /MINEHIVE_LAG_MS: '-5' is not a lag/],
  ]) {
    await assert.rejects(launchWorld(flags, env).ready, message)
  }
})
