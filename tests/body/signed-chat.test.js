const assert = require('node:assert/strict')
const { mock, test } = require('node:test')
const minecraftData = require('minecraft-data')
const { Bridge, eventually } = require('./bridge')
const { testedVersions } = require('mineflayer')
const { ChatServer, standInForMojang } = require('./chat-server')

const FIRST_PROTOCOL = minecraftData('1.20.5').version.version
/** The newest release of each protocol from 1.20.5 to the last that mineflayer plays. */
const VERSIONS = minecraftData.supportedVersions.pc
  .map((version) => minecraftData(version).version)
  .filter(({ version }) => version >= FIRST_PROTOCOL && version <= minecraftData(testedVersions.at(-1)).version.version)
  .reduce((newest, { version, minecraftVersion }) => newest.set(version, minecraftVersion), new Map())

/** The player's lines before each answer of the bots. The window holds 20, and a client acknowledges unasked at 65. */
const BURSTS = [0, 21, 1, 3, 66, 19, 20, 2, 40, 5, 1, 22]

const bridge = new Bridge()
standInForMojang(mock)

test('no protocol from 1.20.5 to 26.1 is left out', () => {
  for (let protocol = FIRST_PROTOCOL; protocol <= minecraftData('26.1').version.version; protocol++) {
    assert.ok(VERSIONS.has(protocol), `protocol ${protocol}`)
  }
})

for (const [protocol, version] of VERSIONS) {
  test(`on ${version} a player and three bots exchange over 200 signed lines, and only stock mineflayer is kicked`, async (t) => {
    const server = await ChatServer.start(t, version)
    const bots = ['Ann', 'Ben', 'Signer'].map((name) => name + protocol)
    const signer = bots[2]
    const [player, stock, ...logins] = await Promise.all([
      server.joinPlayer('Pat'),
      server.joinStock('Stock'),
      ...bots.map((bot) => server.joinBody(bridge, bot, { hasAccount: bot === signer })),
    ])
    assert.deepEqual(
      logins.map(({ kind }) => kind),
      ['spawned', 'spawned', 'spawned'],
    )

    const everyone = ['Pat', ...bots]
    const due = Object.fromEntries(everyone.map((name) => [name, []]))
    let number = 0
    function speak(name, to) {
      const text = `line ${++number} of ${name} ✓`
      const line = to ? `/tell ${to} ${text}` : text
      for (const listener of to ? [to] : everyone.filter((other) => other !== name)) {
        due[listener].push(`${name}${to ? ' whispers' : ''}: ${text}`)
      }
      if (name === 'Pat') player.say(line)
      else bridge.send({ op: 'chat', bot: name, line })
    }
    const heardBy = (bot) =>
      bridge.framesOf(bot, 'chat').map(({ name, whisper, text }) => `${name}${whisper ? ' whispers' : ''}: ${text}`)
    const isDelivered = () => bots.every((bot) => heardBy(bot).length >= due[bot].length)
    const delivery = async () => {
      await eventually(() => isDelivered() || server.refusals.length > 0)
      assert.deepEqual(server.refusals, [])
    }

    speak('Pat')
    await server.caughtUp('Pat', 'Stock')
    stock.chat('/tell Pat hello')
    stock.chat('hello')
    await server.caughtUp('Stock')
    assert.deepEqual(server.refusals.splice(0), ['Stock: multiplayer.disconnect.chat_validation_failed'])

    for (const [round, burst] of BURSTS.entries()) {
      for (let line = 0; line < burst; line++) speak('Pat')
      for (const bot of bots) speak('Pat', bot)
      await delivery()
      // The answers cross each other, and the player's next lines.
      for (const [i, bot] of bots.entries()) {
        if (round % 2 === 0) bridge.send({ op: 'chat', bot, line: '/list' })
        speak(bot, round % 3 === 0 ? bots[(i + 1) % 3] : 'Pat')
        speak(bot)
      }
    }
    await delivery()
    await server.caughtUp(...everyone, 'Pat')

    assert.deepEqual([...server.players.keys()].sort(), [...everyone].sort())
    for (const bot of bots) assert.deepEqual(heardBy(bot).sort(), due[bot].sort())
    const fromBots = player.heard.filter(({ text }) => !text.includes('Pat'))
    assert.deepEqual(fromBots.map(({ text }) => text).sort(), due.Pat.map((line) => line.split(': ')[1]).sort())
    const signed = player.heard.filter(({ text }) => text.includes('Pat') || text.includes(signer))
    assert.ok(signed.length > 200 && signed.every(({ isAuthentic }) => isAuthentic))
    assert.equal(server.commands.filter((command) => command.endsWith(': list')).length, (3 * BURSTS.length) / 2)

    // Once a window is full, a count that falls behind goes unnoticed until 4,096 lines are pending. None has.
    for (const bot of bots.slice(0, 2)) {
      speak(bot)
      await delivery()
      assert.throws(() => server.players.get(bot).checks.acknowledge({ count: 1 }))
    }
  })
}
