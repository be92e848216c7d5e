// Logins to servers that are not the practice world: proxies, plugins, and those that stop half-way.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { playAuthMe, startStandIn } = require('../support/stand-in-server')
const { Bridge, eventually } = require('./bridge')
const { assertFailed } = require('./stage')

const REFUSALS = [
  ['throttled', 'You are logging in too fast, try again later.'],
  ['needs_account', 'You are not logged into your Minecraft account. If you are logged into your Minecraft account'],
  ['needs_account', 'Not authenticated with Minecraft.net'],
  ['whitelist', 'Unable to connect to lobby: You are not whitelisted on this server!'],
  ['whitelist', '§cKicked whilst connecting to lobby: §fYou are not white-listed on this server!'],
  ['banned', 'You were kicked from survival: You are banned from this server.\nReason: The server is full'],
  ['wrong_version', "Unable to connect to lobby: Outdated server! I'm still on 1.21.1"],
  ['name_in_use', 'You are already connected to this proxy!'],
  ['needs_proxy', 'This server requires you to connect with Velocity.'],
  ['needs_password', '§4Login timeout exceeded, you have been kicked from the server, please try again!'],
  ['needs_mods', 'This server has mods that require Forge to be installed on the client.'],
  ['needs_mods', 'This server requires Fabric Loader and Fabric API installed on your client!'],
  ['needs_mods', 'You are trying to connect to a server that is running NeoForge, but you are not.'],
  ['kicked', 'Unable to connect you to lobby. Please try again later.'],
  ['kicked', 'You were kicked from lobby: Say "you are banned" once more'],
]

describe('joining other servers', { concurrency: true }, () => {
  const bridge = new Bridge()

  async function serve(test, script) {
    const server = await startStandIn(script)
    test.after(server.stop)
    return server
  }

  it('sees through the words of proxies, plugins and mod loaders', async (test) => {
    const server = await serve(test, (visit) => visit.kick(REFUSALS[visit.name.slice(3)][1]))
    for (const [number, [cause, words]] of REFUSALS.entries()) {
      assert.equal((await bridge.join(`Out${number}`, server)).cause, cause, words)
    }
  })

  it('connects to where an SRV record led, and names that place in its handshake', async (test) => {
    const { host, port, visits } = await serve(test, (visit) => visit.letIn())
    const named = { host: 'play.example.test', port: 25565 }
    assert.equal((await bridge.join('Routed', named, { route: { host, port } })).kind, 'spawned')
    assert.deepEqual([visits[0].handshake.serverHost, visits[0].handshake.serverPort], [host, port])
  })

  it('says what a stalled login waits for', async (test) => {
    const stalls = {
      Ignored: [() => {}, /waiting for the server to accept its name/],
      Unconfigured: [(visit) => visit.accept(), /the end of the server's configuration/],
      ...Object.fromEntries(
        ['window_items', 'update_health', 'map_chunk', 'position'].map((packet) => [
          packet,
          [(visit) => visit.letIn({ withheld: [packet] }), new RegExp(`waiting for [a-z ]+ \\(${packet}\\)\\.$`)],
        ]),
      ),
    }
    const server = await serve(test, (visit) => stalls[visit.name][0](visit))
    await Promise.all(
      Object.entries(stalls).map(async ([name, [, words]]) => {
        // On a busy machine the time may be up at an earlier stage, so it grows until the stall is reached.
        let timeout_ms = 500
        await eventually(async () => {
          timeout_ms *= 2
          const ended = await bridge.join(name, server, { timeout_ms })
          return ended.cause === 'stalled' && words.test(ended.detail)
        }, `${name} to tell ${words}`)
      }),
    )
  })

  it('logs in to AuthMe before it has an inventory, and says so if it has no way to', async (test) => {
    const server = await serve(test, (visit) => playAuthMe(visit, 'open-sesame'))
    const [right, wrong, mute] = await Promise.all([
      bridge.join('Right', server, { commands: ['/login open-sesame'] }),
      bridge.join('Wrong', server, { commands: ['/login open-barley'] }),
      bridge.join('Mute', server),
    ])
    assert.deepEqual([right.kind, wrong.cause, mute.cause], ['spawned', 'wrong_password', 'needs_password'])
    assert.match(mute.detail, /^Please, login/)
  })

  it('sends its join commands in order, before it counts as spawned', async (test) => {
    const server = await serve(test, (visit) => visit.letIn())
    await bridge.join('Orderly', server, { commands: ['/first', '/second one'] })
    const sent = await eventually(() => server.visits[0].all('chat_command')[1] && server.visits[0].all('chat_command'))
    assert.deepEqual(
      sent.map(({ command }) => command),
      ['first', 'second one'],
    )
  })

  for (const version of ['1.20.1', '1.21.4', '26.1']) {
    it(`ends its work when a proxy moves it, and arrives anew, on ${version}`, async (test) => {
      const server = await serve(test, (visit) => visit.letIn())
      const bot = `Moved${version.replaceAll('.', '')}`
      await bridge.join(bot, server, { version, commands: ['/once'] })
      const [visit] = server.visits
      const walk = bridge.act(bot, 'moveAway', { distance: 30 })
      await eventually(() => bridge.senses[bot].position.x !== 0.5 || bridge.senses[bot].position.z !== 0.5)
      await visit.reconfigure()
      await visit.configure()
      visit.place({ x: 1000.5 })
      assertFailed(await walk, 'disconnected')
      await eventually(() => bridge.framesOf(bot, 'spawned').length === 2)
      const story = bridge.frames.filter((frame) => frame.bot === bot && !['senses', 'result'].includes(frame.kind))
      assert.deepEqual(
        story.map(({ kind }) => kind),
        ['spawned', 'switching', 'spawned'],
      )
      assert.equal(bridge.senses[bot].position.x, 1000.5)
      assert.deepEqual([visit.errors, visit.all('chat_command').length], [[], 1])
    })
  }

  it('answers for cookies, and takes them along on a transfer', async (test) => {
    const ask = async (visit, cookie) => {
      visit.write('cookie_request', { cookie })
      return (await visit.next('cookie_response')).value?.toString()
    }
    const answers = []
    const second = await serve(test, async (visit) => {
      answers.push(await ask(visit, 'hub:ticket'))
      await visit.letIn()
    })
    const first = await serve(test, async (visit) => {
      await visit.accept()
      answers.push(await ask(visit, 'hub:ticket'))
      visit.write('store_cookie', { key: 'hub:ticket', value: Buffer.from('admit one') })
      visit.write('transfer', { host: second.host, port: second.port })
    })
    const { cause, transfer } = await bridge.join('Sent', first)
    assert.deepEqual([cause, transfer.port], ['transferred', second.port])
    assert.equal((await bridge.join('Sent', transfer, { transfer })).kind, 'spawned')
    assert.deepEqual(answers, [undefined, 'admit one'])
    assert.deepEqual([first.visits[0].handshake.nextState, second.visits[0].handshake.nextState], [2, 3])
  })

  it('is alive again after a respawn of which the server tells no health', async (test) => {
    const server = await serve(test, (visit) => visit.letIn())
    await bridge.join('Reborn', server)
    const [visit] = server.visits
    visit.sendHealth(0)
    await Promise.all([visit.next('client_command'), eventually(() => bridge.senses.Reborn.health === 0)])
    visit.respawn()
    await eventually(() => bridge.senses.Reborn.health === 20)
  })
})
