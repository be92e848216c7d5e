const assert = require('node:assert/strict')
const { mock, test } = require('node:test')
const { renewChatKey } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/chat-key')
const { eventually } = require('../bridge')
const { ChatServer, standInForMojang } = require('../chat-server')

const mojang = standInForMojang(mock)

async function joinWithOldKey(t, mends) {
  const server = await ChatServer.start(t, '1.21.4')
  mojang.keyEndsAt = 1000
  const [player, bot] = await Promise.all([
    server.joinPlayer('Pat'),
    server.joinStock('Bot', { hasAccount: true, mends }),
  ])
  return { server, player, bot }
}

test('stock minecraft-protocol signs with a key that has ended, though a new one is to be had', async (t) => {
  const { server, bot } = await joinWithOldKey(t, [])
  mojang.keyEndsAt = Date.now() + 86_400_000
  await server.caughtUp('Bot')
  bot.chat('hi')
  await server.caughtUp('Bot')
  assert.deepEqual(server.refusals, ['Bot: chat.disabled.expiredProfileKey'])
})

test('mended, it keeps its session while Mojang has no newer key, and then opens another', async (t) => {
  const { server, player, bot } = await joinWithOldKey(t, [(each) => renewChatKey(each, 20)])
  const [first, asked] = [bot._client._session, fetch.mock.callCount()]
  await eventually(() => fetch.mock.callCount() > asked + 1)
  assert.equal(bot._client._session, first)

  mojang.keyEndsAt = Date.now() + 86_400_000
  await eventually(() => bot._client._session !== first)
  bot.chat('hi')
  await server.caughtUp('Bot', 'Pat')
  assert.deepEqual([server.refusals, player.heard.map(({ isAuthentic }) => isAuthentic)], [[], [true]])
})
