const assert = require('node:assert/strict')
const { test } = require('node:test')
const { skipChatChecksum } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/chat-checksum')
const { ChatServer } = require('../chat-server')

/** A checksum has one byte, so a wrong one can be right by chance. Six times it is not. */
async function replyAfterManyLines(t, mends) {
  const server = await ChatServer.start(t, '1.21.5')
  const [player, bot] = await Promise.all([server.joinPlayer('Pat'), server.joinStock('Bot', { mends })])
  for (let line = 1; line <= 26; line++) {
    player.say('hello')
    await server.caughtUp('Pat', 'Bot')
    bot.chat('hi')
    await server.caughtUp('Bot')
    if (server.refusals.length > 0) return { line, refusals: server.refusals }
  }
}

test('stock minecraft-protocol is kicked for a reply after more than 20 signed lines', async (t) => {
  const { line, refusals } = await replyAfterManyLines(t, [])
  assert.ok(line > 20)
  assert.deepEqual(refusals, ['Bot: multiplayer.disconnect.chat_validation_failed'])
})

test('mended, it is not', async (t) => {
  assert.equal(await replyAfterManyLines(t, [skipChatChecksum]), undefined)
})
