const { createHash } = require('node:crypto')
const { disconnect } = require('./protocol/connection')
const { translated } = require('./protocol/text')

/** What a client can say about a pack, by the protocol's number. */
const ANSWERS = [
  'successfully_loaded',
  'declined',
  'failed_download',
  'accepted',
  'downloaded',
  'invalid_url',
  'failed_reload',
  'discarded',
]
const UNDER_WAY = ['accepted', 'downloaded']

/**
 * The id that vanilla gives a pack that has none: a version 3 UUID of its address.
 * @param {string} url
 */
function packId(url) {
  const bytes = createHash('md5').update(url).digest()
  bytes[6] = (bytes[6] & 0x0f) | 0x30
  bytes[8] = (bytes[8] & 0x3f) | 0x80
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

/**
 * Sends a required pack, in configuration or in play. Like Paper, it ignores an answer under any other id.
 * @param {ServerClient} client
 * @param {string} url
 * @param {(answer: string) => void} onSettled gets the client's last word on it
 */
function requirePack(client, url, onSettled) {
  const uuid = packId(url)
  /** @param {{uuid: string, result: number}} packet */
  function onAnswer(packet) {
    const answer = ANSWERS[packet.result]
    if (answer === 'declined') return disconnect(client, translated('multiplayer.requiredTexturePrompt.disconnect'))
    if (packet.uuid !== uuid || !answer || UNDER_WAY.includes(answer)) return
    client.off('resource_pack_receive', onAnswer)
    onSettled(answer)
  }
  client.on('resource_pack_receive', onAnswer)
  client.write('add_resource_pack', { uuid, url, hash: '', forced: true })
}

module.exports = { requirePack }
