const assert = require('node:assert/strict')
const { mock, test } = require('node:test')
const { countSeenLines } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/seen-lines')
const { ChatServer, standInForMojang } = require('../chat-server')

standInForMojang(mock)

/** What happens between a signed line and the bot's reply. */
const STORIES = {
  'a line that comes twice': { hasAccount: true, happen: ({ bot }) => bot.chat('/msg Bot a note to myself') },
  'a deleted line': {
    happen: ({ server, line }) => server.players.get('Bot').write('hide_message', { id: 0, signature: line.signature }),
  },
  'a move to another server': { happen: ({ server }) => server.welcome(server.players.get('Bot')) },
}

async function refusalsAfter(t, { hasAccount, happen }, mends) {
  const server = await ChatServer.start(t, '1.21.4')
  const [player, bot] = await Promise.all([server.joinPlayer('Pat'), server.joinStock('Bot', { hasAccount, mends })])
  player.say('hello')
  await server.caughtUp('Pat', 'Pat', 'Bot')
  happen({ server, bot, line: player.heard[0] })
  await server.caughtUp('Bot', 'Bot')
  bot.chat('hi')
  await server.caughtUp('Bot')
  return server.refusals
}

for (const [name, story] of Object.entries(STORIES)) {
  test(`after ${name}, stock minecraft-protocol is kicked and the mended one is not`, async (t) => {
    assert.deepEqual(await refusalsAfter(t, story, []), ['Bot: multiplayer.disconnect.chat_validation_failed'])
    assert.deepEqual(await refusalsAfter(t, story, [countSeenLines]), [])
  })
}
