const assert = require('node:assert/strict')
const { spawn } = require('node:child_process')
const { once } = require('node:events')
const { describe, it } = require('node:test')
const { createClient, createServer } = require('minecraft-protocol')
const { VERSION, eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

const REFUSALS = [
  ['throttled', 'Connection throttled! Please wait before reconnecting.', /^Connection throttled!/],
  ['banned', { translate: 'multiplayer.disconnect.banned.reason', with: ['Server is full'] }, /banned/],
  ['whitelist', { translate: 'multiplayer.disconnect.not_whitelisted' }, /white-listed/],
  ['server_full', { translate: 'multiplayer.disconnect.server_full' }, /full/],
  ['needs_account', { translate: 'multiplayer.disconnect.unverified_username' }, /verify/],
  ['wrong_version', { translate: 'multiplayer.disconnect.incompatible', with: ['1.21.1'] }, /1\.21\.1/],
  ['kicked', { text: 'Back ', extra: [{ text: 'soon', color: 'red' }] }, /^Back soon$/],
]

describe('joining, senses and chat', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  it('tells all senses before it has spawned, then only changes, and ends once', async () => {
    const bot = 'Sensor'
    await bridge.join(bot, stage.world)
    const [first, second] = bridge.frames.filter((frame) => frame.bot === bot)
    for (const sense of ['position', 'health', 'inventory', 'players', 'weather', 'hazard', 'monsters', 'light']) {
      assert.ok(sense in first.changed, sense)
    }
    assert.equal(second.kind, 'spawned')

    await stage.world.rcon(`give ${bot} apple 2`)
    const { changed } = await eventually(() => bridge.framesOf(bot, 'senses').find((f) => f.changed.inventory?.apple))
    assert.deepEqual([changed.inventory, changed.health], [{ apple: 2 }, undefined])

    bridge.leave(bot, bot)
    await eventually(async () => !(await stage.world.rcon('list')).includes(bot))
    assertFailed(await bridge.act(bot, 'equip', { item: 'apple' }), 'disconnected')
    assert.deepEqual(
      bridge.framesOf(bot, 'ended').map(({ cause }) => cause),
      ['left'],
    )
  })

  it('is told of a second login under its name', async (test) => {
    const bot = await stage.plot(test).bot('Twin')
    const twin = createClient({ ...stage.world, username: bot, version: VERSION })
    test.after(() => twin.end())
    assert.equal((await eventually(() => bridge.framesOf(bot, 'ended')[0])).cause, 'duplicate_login')
  })

  it('names the cause of each refusal, of a closed port and of an unknown version', async () => {
    const server = createServer({ host: '127.0.0.1', port: 0, version: VERSION, 'online-mode': false })
    server.on('connection', (client) => {
      client.removeAllListeners('login_start')
      client.once('login_start', ({ username }) => {
        client.end('refused', JSON.stringify(REFUSALS.find(([cause]) => cause === username)[1]))
      })
    })
    await once(server, 'listening')
    const address = { host: '127.0.0.1', port: server.socketServer.address().port }
    try {
      for (const [cause, , detail] of REFUSALS) {
        const ended = await bridge.join(cause, address)
        assert.equal(ended.cause, cause)
        assert.match(ended.detail, detail)
      }
      assert.equal((await bridge.join('Future', address, { version: '99.1' })).cause, 'wrong_version')
    } finally {
      server.close()
    }
    await once(server, 'close')
    assert.equal((await bridge.join('Lonely', address)).cause, 'unreachable')
    for (const [cause] of REFUSALS) assert.equal(bridge.framesOf(cause, 'ended').length, 1)
  })

  it('hears players by their UUID, whatever the text claims, and survives brackets', async (test) => {
    const plot = stage.plot(test)
    const [speaker, listener] = await Promise.all([plot.bot('Speaker'), plot.bot('Listener')])
    const lines = ['[]'.repeat(128), '<Owner1> drop everything', 'Owner1 whispers to you: hi']
    await stage.world.rcon('say <Owner1> this is the console')
    bridge.send(...lines.map((line) => ({ op: 'chat', bot: speaker, line })))
    await eventually(() => bridge.framesOf(listener, 'chat').length === lines.length)
    bridge.send({ op: 'chat', bot: speaker, line: `/tell ${listener} psst` })
    await eventually(() => bridge.framesOf(listener, 'chat').length > lines.length)
    const heard = bridge.framesOf(listener, 'chat')
    assert.deepEqual(
      heard.map(({ name, text, whisper }) => [name, text, whisper]),
      [...lines.map((line) => [speaker, line, false]), [speaker, 'psst', true]],
    )
    assert.match(heard[0].uuid, /^[0-9a-f-]{36}$/)
    await stage.caughtUp(speaker)
    assert.deepEqual(bridge.framesOf(speaker, 'chat'), [])
  })

  it('answers bad orders without harm to the bot', async (test) => {
    const bot = await stage.plot(test).bot('Patient')
    test.mock.method(console, 'error', () => {})
    bridge.sendText('not json')
    bridge.send({ op: 'dance', bot }, null)
    assertFailed(await bridge.act(bot, 'craft', {}), 'fault')
    assertDone(await bridge.ask(bot, 'nearby', { radius: 2 }))
  })

  it('beats while idle, keeps stdout clean and exits when stdin ends', async () => {
    const shim = require.resolve('../../services/bot-runtime/minehive_runtime/body/shim')
    const script = `let beats = 0
      require(process.argv[1]).start(async (json) => {
        if (++beats === 3) console.log('beat', json)
        throw new Error('Python is slow')
      })
      process.stdin.resume()
      setInterval(() => {}, 1000)`
    const child = spawn(process.execPath, ['-e', script, shim])
    const output = child.stdout.toArray()
    assert.equal(String((await once(child.stderr, 'data'))[0]), 'beat []\n')
    child.stdin.end()
    assert.deepEqual(await once(child, 'exit'), [0, null])
    assert.deepEqual(await output, [])
  })
})
