// Client and server each count the signed lines that were sent, and a bot whose count differs is kicked when it speaks.
// minecraft-protocol's count goes wrong in three ways.

/** @param {Bot} bot */
function countSeenLines(bot) {
  const client = /** @type {any} */ (bot._client)
  client.once('playerJoin', () => {
    const seen = client._lastSeenMessages
    const push = seen.push.bind(seen)
    /** @type {Buffer | null} */
    let latest = null

    // A line that comes twice in a row, as the echo of a whisper to several does, counts once.
    seen.push = (/** @type {Buffer | undefined} */ signature) => {
      if (!signature || latest?.equals(signature)) return false
      latest = signature
      return push(signature)
    }
    // It forgets its count when a moderator deletes a line. The server is content if that line is acknowledged.
    client.removeAllListeners('hide_message')
    // Each server behind a proxy counts from nothing.
    client.on('login', () => {
      latest = null
      Object.assign(seen, { length: 0, offset: 0, pending: 0 })
    })
  })
}

module.exports = { countSeenLines }
