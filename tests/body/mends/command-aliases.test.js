const assert = require('node:assert/strict')
const { mock, test } = require('node:test')
const {
  signCommandAliases,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/command-aliases')
const { ChatServer, standInForMojang } = require('../chat-server')

standInForMojang(mock)

async function whisper(t, mends) {
  const server = await ChatServer.start(t, '1.21.4')
  const [player, bot] = await Promise.all([
    server.joinPlayer('Pat'),
    server.joinStock('Bot', { hasAccount: true, mends }),
  ])
  bot.chat('/tell Pat two words')
  await server.caughtUp('Bot', 'Pat')
  return { refusals: server.refusals, heard: player.heard.map(({ text, isAuthentic }) => [text, isAuthentic]) }
}

test('stock minecraft-protocol leaves /tell unsigned, and the server drops it', async (t) => {
  assert.deepEqual(await whisper(t, []), { refusals: ['Bot: chat.disabled.missingProfileKey'], heard: [] })
})

test('mended, it is signed', async (t) => {
  assert.deepEqual(await whisper(t, [signCommandAliases]), { refusals: [], heard: [['two words', true]] })
})
