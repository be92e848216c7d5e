const { states } = require('minecraft-protocol')
const { MAX_PLAYERS, VERSION, data } = require('../game')
const { compressOnce } = require('../protocol/compressing')
const { disconnect } = require('../protocol/connection')
const { registries } = require('../protocol/registries')
const { tags } = require('../protocol/tags')
const { translated } = require('../protocol/text')
const { requirePack } = require('../resource-packs')

const CORE_PACK = { namespace: 'minecraft', id: 'core', version: VERSION }
const BRAND = 'minehive'
const STATUS_REQUEST = 1

/**
 * The library hangs up on another version without a word.
 * @param {ServerClient} client
 */
function explainWrongVersion(client) {
  const [shakeHands] = client.listeners('set_protocol')
  client.removeAllListeners('set_protocol')
  client.once('set_protocol', (packet) => {
    if (packet.nextState === STATUS_REQUEST || packet.protocolVersion === data.version.version)
      return shakeHands(packet)
    client.removeAllListeners('login_start')
    client.state = states.LOGIN
    disconnect(client, translated('multiplayer.disconnect.incompatible', VERSION))
  })
}

/**
 * Vanilla's configuration phase, in place of the library's, which skips the known packs.
 * @param {ServerClient} client
 * @param {string | null} packUrl
 * @param {() => void} play
 */
function configure(client, packUrl, play) {
  function finish() {
    client.write('finish_configuration', {})
    client.once('finish_configuration', () => {
      client.state = states.PLAY
      play()
    })
  }

  client.state = states.CONFIGURATION
  client.write('custom_payload', {
    channel: 'minecraft:brand',
    data: Buffer.from([BRAND.length, ...Buffer.from(BRAND)]),
  })
  client.write('feature_flags', { features: ['minecraft:vanilla'] })
  client.write('select_known_packs', { packs: [CORE_PACK] })
  client.once('select_known_packs', (/** @type {{packs: (typeof CORE_PACK)[]}} */ { packs }) => {
    // A client that has the game's own pack needs only the entries' names.
    const hasCore = packs.some(
      (pack) => pack.namespace === 'minecraft' && pack.id === 'core' && pack.version === VERSION,
    )
    for (const { id, entries } of Object.values(registries)) {
      client.write('registry_data', { id, entries: hasCore ? entries.map(({ key }) => ({ key })) : entries })
    }
    client.write('tags', { tags })
    if (packUrl) requirePack(client, packUrl, finish)
    else finish()
  })
}

/** @type {Plugin} */
module.exports = (world, server) => {
  server._server.on('connection', explainWrongVersion)
  server._server.on('login', (client) => {
    // The last two are the library's checks of signed chat, which are not vanilla's.
    for (const name of ['login_acknowledged', 'message_acknowledgement', 'chat_session_update']) {
      client.removeAllListeners(name)
    }
    client.once('login_acknowledged', () => {
      compressOnce(client)
      configure(client, world.resourcePack, () => {
        if (!/^[!-~]{1,16}$/.test(client.username)) {
          disconnect(client, 'A name must be 1 to 16 printable ASCII characters, without spaces')
        } else if (world.everyone.length >= MAX_PLAYERS) {
          disconnect(client, translated('multiplayer.disconnect.server_full'))
        } else {
          world.emit('configured', client)
        }
      })
    })
  })
}
