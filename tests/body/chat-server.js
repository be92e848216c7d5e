// A server for any version from 1.20.5 that does nothing but let players in and referee their chat, with the practice
// world's own checks. Mojang's services are stood in for too, so that a bot can have an account.

const { createHash, generateKeyPairSync } = require('node:crypto')
const { once } = require('node:events')
const { createRequire } = require('node:module')
const { createClient, createServer } = require('minecraft-protocol')
const mineflayer = require('mineflayer')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { commandTree } = require('../../world/minehive_world/signing/command-tree')
const { ChatRefusal } = require('../../world/minehive_world/signing/refusal')
const { SignedChat } = require('../../world/minehive_world/signing/signed-chat')
const { GameChat, testKeys } = require('../world/game-chat')
const { eventually } = require('./bridge')

const inProtocol = createRequire(require.resolve('minecraft-protocol'))
const NodeRSA = inProtocol('node-rsa')
const serverKey = new NodeRSA(
  generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
)

const text = (words) => nbt.comp({ text: nbt.string(words) })
const accountOf = (name) => ({
  caches: { mca: { mca: { access_token: name, obtainedOn: Date.now(), expires_in: 86_400 } } },
})

/** Answers, inside this process, all that a login with an account asks of Mojang. The token is the player's name. */
function standInForMojang(mock) {
  const mojang = { keyEndsAt: Date.now() + 86_400_000 }
  const profile = (name) => ({ name, id: createHash('md5').update(name).digest('hex') })
  mock.method(inProtocol('yggdrasil'), 'server', () => ({
    join: (...args) => args.at(-1)(),
    hasJoined: (name, ...args) => args.at(-1)(null, profile(name)),
  }))
  mock.method(globalThis, 'fetch', async (url, { headers }) => {
    if (url.endsWith('/profile')) return Response.json(profile(headers.Authorization.replace('Bearer ', '')))
    const { publicKey, privateKey } = testKeys()
    return Response.json({
      keyPair: {
        publicKey: publicKey.export({ type: 'spki', format: 'pem' }).trim(),
        privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }).trim(),
      },
      publicKeySignature: 'AA==',
      publicKeySignatureV2: 'AA==',
      expiresAt: new Date(mojang.keyEndsAt),
      refreshedAfter: new Date(mojang.keyEndsAt - 8 * 3_600_000),
    })
  })
  return mojang
}

class ChatServer {
  host = '127.0.0.1'
  /** Each refusal, as "NAME: vanilla's key". */
  refusals = []
  /** Each command without a message, as "NAME: command". */
  commands = []
  /** The connections in play, by name. Each has its `checks`. */
  players = new Map()

  /** `registries` may change those that clients are sent. */
  static async start(test, version, registries = (all) => all) {
    const server = new ChatServer(version, registries)
    await once(server.listener, 'listening')
    server.port = server.listener.socketServer.address().port
    test.after(() => server.listener.close())
    return server
  }

  constructor(version, registries) {
    this.version = version
    this.data = require('minecraft-data')(version)
    const chunk = new (require('prismarine-chunk')(version))({ minY: -64, worldHeight: 384 })
    chunk.setBlockStateId(new Vec3(0, 0, 0), this.data.blocksByName.stone.defaultState)
    this.chunkData = chunk.dump()
    this.listener = createServer({
      host: this.host,
      port: 0,
      version,
      keepAlive: false,
      hideErrors: true,
      validateChannelProtocol: false,
      'online-mode': false,
      registryCodec: registries(this.data.loginPacket.dimensionCodec),
      beforeLogin: (client) => Object.assign(client, client.profile && { uuid: dashed(client.profile.id) }),
    })
    this.listener.serverKey = serverKey
    this.listener.on('playerJoin', (client) => this.#admit(client))
  }

  /** Resolves to the body's frame about the login. */
  joinBody(bridge, name, { hasAccount = false } = {}) {
    this.listener.onlineModeExceptions[name.toLowerCase()] = hasAccount
    return bridge.join(name, this, { version: this.version, account: hasAccount ? accountOf(name) : null })
  }

  /** mineflayer as it comes, with any of our mends. */
  async joinStock(username, { hasAccount = false, mends = [] } = {}) {
    const { host, port, version } = this
    this.listener.onlineModeExceptions[username.toLowerCase()] = hasAccount
    const profilesFolder = ({ cacheName }) => ({ getCached: async () => accountOf(username).caches[cacheName] })
    const login = hasAccount && { auth: 'microsoft', profilesFolder }
    const bot = mineflayer.createBot({ host, port, version, username, physicsEnabled: false, ...login })
    for (const mend of mends) mend(bot)
    await once(bot, 'spawn')
    return bot
  }

  /** A person with a key. */
  async joinPlayer(username) {
    const { host, port, version } = this
    const player = new GameChat(createClient({ host, port, version, username }))
    await once(player.client, 'login')
    player.openSession()
    await eventually(() => this.players.get(username).checks.session)
    return player
  }

  /** For each in turn, waits until it has handled all that it was sent and the server all that it sent, or it is gone. */
  async caughtUp(...names) {
    for (const name of names) {
      const client = this.players.get(name)
      if (!client) continue
      await new Promise((resolve) => {
        client.once('end', resolve).once('keep_alive', () => resolve(client.off('end', resolve)))
        client.write('keep_alive', { keepAliveId: 1n })
      })
    }
  }

  /** What a player gets on arriving, and again when a proxy moves them to another server. */
  welcome(client) {
    client.checks = new SignedChat(client.uuid)
    client.write('login', this.data.loginPacket)
    client.write('declare_commands', commandTree(['list', 'msg', 'tell', 'w']))
    for (const other of this.players.values()) {
      this.#introduce(other, client)
      if (other !== client) this.#introduce(client, other)
    }
    const still = { dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0 }
    client.write('position', { x: 0.5, y: 1, z: 0.5, ...still, flags: 0, teleportId: 1 })
    const light = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [] }
    const heightmaps = this.data.version['>=']('1.21.5') ? [] : nbt.comp({})
    const column = { heightmaps, chunkData: this.chunkData, blockEntities: [], ...light, skyLight: [], blockLight: [] }
    for (let x = -3; x <= 3; x++) for (let z = -3; z <= 3; z++) client.write('map_chunk', { x, z, ...column })
    client.write('window_items', { windowId: 0, stateId: 1, items: [], carriedItem: { itemCount: 0 } })
    client.write('update_health', { health: 20, food: 20, foodSaturation: 5 })
  }

  #introduce({ uuid, username: name, checks }, to) {
    const data = [{ uuid, player: { name, properties: [] }, chatSession: checks.session ?? undefined }]
    to.write('player_info', { action: { add_player: true, initialize_chat: true }, data })
  }

  #admit(client) {
    const name = client.username
    const on = (packetName, check) => {
      client.removeAllListeners(packetName).on(packetName, (packet) => {
        try {
          if (this.players.has(name)) check(packet)
        } catch (error) {
          if (!(error instanceof ChatRefusal)) throw error
          this.refusals.push(`${name}: ${error.message}`)
          if (error.isKick && this.players.delete(name)) client.end(error.message, text(error.message))
        }
      })
    }
    on('message_acknowledgement', (packet) => client.checks.acknowledge(packet))
    on('chat_session_update', (packet) => {
      if (client.checks.openSession(packet)) for (const other of this.players.values()) this.#introduce(client, other)
    })
    on('chat_message', (packet) => this.#relay(client, client.checks.readMessage(packet), 'chat', this.players.keys()))
    on('chat_command', ({ command }) => this.commands.push(`${name}: ${command}`))
    on('chat_command_signed', (packet) => {
      const line = client.checks.readCommand(packet)
      if (!line) return this.commands.push(`${name}: ${packet.command}`)
      const target = packet.command.split(' ')[1]
      this.#relay(client, line, 'msg_command_outgoing', [name])
      this.#relay(client, line, 'msg_command_incoming', [target])
    })
    client.once('end', () => this.players.delete(name))
    this.players.set(name, client)
    this.welcome(client)
  }

  #relay(sender, line, kind, names) {
    const { entries } = this.data.loginPacket.dimensionCodec['minecraft:chat_type']
    const chatType = entries.findIndex(({ key }) => key === `minecraft:${kind}`)
    const type = this.data.version['>=']('1.21') ? { chatType } : chatType
    const labels = { networkName: text(sender.username), networkTargetName: text('someone') }
    for (const client of [...names].map((name) => this.players.get(name))) {
      client?.write('player_chat', { ...client.checks.relay(line), type, ...labels })
    }
  }
}

const dashed = (id) => id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')

module.exports = { ChatServer, standInForMojang, text }
