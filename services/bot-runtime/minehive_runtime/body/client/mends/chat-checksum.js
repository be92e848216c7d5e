// From 1.21.5 a line carries a checksum of the last 20 signed lines, oldest first. minecraft-protocol takes them in the
// order of its ring, which is wrong from the 21st line on, and the server kicks the bot.

/** The protocol's word for "do not check", which proxies send for older clients. */
const UNCHECKED = 0
const CHAT_PACKETS = new Set(['chat_message', 'chat_command', 'chat_command_signed'])

/** @param {Bot} bot */
function skipChatChecksum({ _client: client }) {
  const write = client.write.bind(client)
  client.write = (name, fields) => write(name, CHAT_PACKETS.has(name) ? { ...fields, checksum: UNCHECKED } : fields)
}

module.exports = { skipChatChecksum }
