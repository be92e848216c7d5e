// An account's key for signing chat lasts two days at most, and minecraft-protocol fetches it only at login. From then
// on the server drops all that the bot says.

const { openChatSession } = require('./chat-session')

const CHECK_MS = 10 * 60_000

/**
 * Fetches the next key once Mojang says that it is due, which is hours before the old one ends.
 * @param {Bot} bot
 */
function renewChatKey(bot, checkMs = CHECK_MS) {
  const client = /** @type {any} */ (bot._client)
  if (!client.authflow) return
  async function renew() {
    if (!client._session || client.profileKeys.refreshAfter > Date.now()) return
    const { certificates } = await client.authflow.getMinecraftJavaToken({ fetchCertificates: true })
    // A server ignores a session with the key that it has, and kicks for an older one.
    if (!(certificates?.profileKeys.expiresOn > client.profileKeys.expiresOn)) return
    client.profileKeys = certificates.profileKeys
    if (client.state === 'play') openChatSession(client)
  }
  // After a failure, the next check tries again.
  const timer = setInterval(() => renew().catch(() => {}), checkMs).unref()
  client.once('end', () => clearInterval(timer))
}

module.exports = { renewChatKey }
