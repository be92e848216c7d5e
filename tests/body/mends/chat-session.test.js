const assert = require('node:assert/strict')
const { mock, test } = require('node:test')
const { reopenChatSession } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/chat-session')
const { countSeenLines } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/seen-lines')
const { ChatServer, standInForMojang } = require('../chat-server')

standInForMojang(mock)

/** Whether the bot's lines are signed on the first server, and on the next. */
async function signsAroundMove(t, mends) {
  const server = await ChatServer.start(t, '1.21.4')
  const [player, bot] = await Promise.all([
    server.joinPlayer('Pat'),
    server.joinStock('Bot', { hasAccount: true, mends: [countSeenLines, ...mends] }),
  ])
  bot.chat('here')
  await server.caughtUp('Bot')
  server.welcome(server.players.get('Bot'))
  await server.caughtUp('Bot')
  bot.chat('there')
  await server.caughtUp('Bot', 'Pat')
  return player.heard.map(({ isAuthentic }) => isAuthentic)
}

test('stock minecraft-protocol shows its key to the first server only', async (t) => {
  assert.deepEqual(await signsAroundMove(t, []), [true, false])
})

test('mended, it shows it to each', async (t) => {
  assert.deepEqual(await signsAroundMove(t, [reopenChatSession]), [true, true])
})
