// minecraft-protocol shows an account's key only to the first server. After a proxy has moved the bot, the next one
// has no key to check its lines with, and drops them if it enforces secure chat.

const { randomUUID } = require('node:crypto')

/** @param {any} client one that has an account's keys */
function openChatSession(client) {
  const { public: key, expiresOn, signatureV2 } = client.profileKeys
  client._session = { index: 0, uuid: randomUUID() }
  client.write('chat_session_update', {
    sessionUUID: client._session.uuid,
    expireTime: BigInt(expiresOn.getTime()),
    publicKey: key.export({ type: 'spki', format: 'der' }),
    signature: signatureV2,
  })
}

/** @param {Bot} bot */
function reopenChatSession(bot) {
  const client = /** @type {any} */ (bot._client)
  // Ahead of the library's own listener, so that there is no session yet at the first login.
  client.prependListener('login', () => client._session && openChatSession(client))
}

module.exports = { openChatSession, reopenChatSession }
