// A server on loopback that says only what a test makes it say. It takes every version, as a proxy does.

const { once } = require('node:events')
const net = require('node:net')
const minecraftData = require('minecraft-data')
const { Client, supportedVersions } = require('minecraft-protocol')
const nbt = require('prismarine-nbt')

const STATUS = 1
const RADIUS = 3

/** The server's side of one connection. */
class Visit {
  /** @type {{state: string, name: string, data: any}[]} */
  heard = []
  errors = []

  constructor(client, handshake) {
    this.client = client
    this.handshake = handshake
    this.version = client.version
    this.data = minecraftData(client.version)
    client.on('packet', (data, { name, state }) => this.heard.push({ state, name, data }))
    client.on('error', (error) => this.errors.push(error))
  }

  all(name) {
    return this.heard.filter((packet) => packet.name === name).map(({ data }) => data)
  }

  next(name) {
    return new Promise((resolve) => this.client.once(name, resolve))
  }

  write(name, params = {}) {
    this.client.write(name, params)
  }

  #component(text) {
    const isNbt = this.client.state !== 'login' && this.data.supportFeature('chatPacketsUseNbtComponents')
    return isNbt ? nbt.comp({ text: nbt.string(text) }) : JSON.stringify({ text })
  }

  say(text) {
    this.write('system_chat', { content: this.#component(text), isActionBar: false })
  }

  kick(text) {
    this.write(this.client.state === 'play' ? 'kick_disconnect' : 'disconnect', { reason: this.#component(text) })
    this.client.end()
  }

  async accept() {
    this.write('success', { uuid: '00000000-0000-3000-8000-000000000001', username: this.name, properties: [] })
    if (!this.data.supportFeature('hasConfigurationState')) return this.#become('play')
    await this.#on('login_acknowledged', 'configuration')
  }

  async configure() {
    if (this.client.state === 'play') return
    const codec = this.data.loginPacket.dimensionCodec
    const parts = this.data.supportFeature('segmentedRegistryCodecData') ? Object.values(codec) : [{ codec }]
    for (const part of parts) this.write('registry_data', part)
    this.write('finish_configuration')
    await this.#on('finish_configuration', 'play')
  }

  /** The first half of a proxy's switch. Before 1.20.2 there is none. */
  async reconfigure() {
    if (!this.data.supportFeature('hasConfigurationState')) return
    this.write('start_configuration')
    await this.#on('configuration_acknowledged', 'configuration')
  }

  /** All that a player needs in order to play, but for the packets in `withheld`. */
  place({ withheld = [], x = 0.5 } = {}) {
    this.write('login', { ...this.data.loginPacket, entityId: 1, enforcesSecureChat: false })
    if (!withheld.includes('position')) this.teleport(x)
    if (!withheld.includes('map_chunk')) this.#sendLand(x >> 4)
    if (!withheld.includes('window_items')) this.sendInventory()
    if (!withheld.includes('update_health')) this.sendHealth(20)
  }

  async letIn(options) {
    await this.accept()
    await this.configure()
    this.place(options)
  }

  teleport(x = 0.5) {
    const flags = this.data.version['>=']('1.21.2') ? {} : 0
    this.write('position', { teleportId: 1, x, y: 1, z: 0.5, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags })
  }

  respawn() {
    this.write('respawn', { worldState: this.data.loginPacket.worldState, copyMetadata: 0 })
    this.teleport()
  }

  /** Into the world of that name, as a portal or a plugin does. */
  moveTo(name) {
    this.write('respawn', { worldState: { ...this.data.loginPacket.worldState, name }, copyMetadata: 0 })
    this.teleport()
    this.#sendLand(0)
    this.sendInventory()
    this.sendHealth(20)
  }

  sendHealth(health) {
    this.write('update_health', { health, food: 17, foodSaturation: 0 })
  }

  sendInventory() {
    const nothing = require('prismarine-item')(this.version).toNotch(null)
    this.write('window_items', { windowId: 0, stateId: 1, items: Array(46).fill(nothing), carriedItem: nothing })
  }

  #sendLand(middle) {
    const Column = require('prismarine-chunk')(this.version)
    const column = new Column({ minY: -64, worldHeight: 384 })
    const stone = this.data.blocksByName.stone.defaultState
    for (let cell = 0; cell < 256; cell++) column.setBlockStateId({ x: cell & 15, y: 0, z: cell >> 4 }, stone)
    const masks = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [] }
    const heightmaps = this.data.version['>=']('1.21.5') ? [] : nbt.comp({})
    const chunk = { chunkData: column.dump(), heightmaps, blockEntities: [], skyLight: [], blockLight: [], ...masks }
    for (let x = middle - RADIUS; x <= middle + RADIUS; x++) {
      for (let z = -RADIUS; z <= RADIUS; z++) this.write('map_chunk', { ...chunk, x, z })
    }
  }

  #become(state) {
    this.client.state = state
  }

  /** The state must change before the next packet is read. */
  #on(packet, state) {
    return new Promise((resolve) => this.client.once(packet, () => resolve(this.#become(state))))
  }
}

/**
 * @param {(visit: Visit) => unknown} script plays the server's part, from the player's name on
 * @param {object} [status] laid over the reply to a ping
 */
async function startStandIn(script, status = {}) {
  const visits = []
  const sockets = new Set()
  const server = net.createServer((socket) => {
    sockets.add(socket)
    const client = new Client(true, '1.21.4', undefined, true)
    client.on('error', () => {})
    client.setSocket(socket)
    client.once('set_protocol', (handshake) => {
      const { protocolVersion: protocol, nextState } = handshake
      if (nextState === STATUS) {
        client.state = 'status'
        const response = JSON.stringify({ version: { name: 'Stand-in', protocol }, ...status })
        return client.once('ping_start', () => client.write('server_info', { response }))
      }
      const numbers = minecraftData.versionsByMinecraftVersion.pc
      client.version = supportedVersions.findLast((version) => numbers[version]?.version === protocol)
      client.state = 'login'
      const visit = new Visit(client, handshake)
      client.once('login_start', ({ username }) => {
        visit.name = username
        visits.push(visit)
        script(visit)
      })
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    server.close()
    for (const socket of sockets) socket.destroy()
  }
  return { host: '127.0.0.1', port: server.address().port, visits, stop }
}

/** AuthMe: the inventory is withheld until the right password has come. A command that it lacks is quoted back. */
async function playAuthMe(visit, password) {
  await visit.letIn({ withheld: ['window_items'] })
  visit.say('§cPlease, login with the command: /login <password>')
  visit.client.on('chat_command', ({ command }) => {
    if (command === `login ${password}`) visit.sendInventory()
    else if (command.startsWith('login ')) visit.kick('§cWrong password!')
    else visit.kick(`Unknown command: ${command}`)
  })
}

module.exports = { playAuthMe, startStandIn }
