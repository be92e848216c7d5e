const assert = require('node:assert/strict')
const { test } = require('node:test')
const {
  chooseCommandPackets,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/command-packets')
const { ChatServer } = require('../chat-server')

/** Hears one signed line, gives a command and speaks. */
async function converse(t, command, mends) {
  const server = await ChatServer.start(t, '1.21.4')
  const [player, bot] = await Promise.all([server.joinPlayer('Pat'), server.joinStock('Bot', { mends })])
  player.say('hello')
  await server.caughtUp('Pat', 'Bot')
  bot.chat(command)
  bot.chat('hi')
  await server.caughtUp('Bot', 'Pat')
  return { refusals: server.refusals, commands: server.commands, heard: player.heard.map(({ text }) => text) }
}

test('stock minecraft-protocol is kicked for a line that follows a command', async (t) => {
  const { refusals } = await converse(t, '/list', [])
  assert.deepEqual(refusals, ['Bot: multiplayer.disconnect.chat_validation_failed'])
})

test('mended, a command leaves the count of seen lines alone', async (t) => {
  const result = await converse(t, '/list', [chooseCommandPackets])
  assert.deepEqual(result, { refusals: [], commands: ['Bot: list'], heard: ['hello', 'hi'] })
})

test('mended, a whisper arrives with its sender', async (t) => {
  const result = await converse(t, '/tell Pat psst', [chooseCommandPackets])
  assert.deepEqual(result, { refusals: [], commands: [], heard: ['hello', 'psst', 'hi'] })
})
