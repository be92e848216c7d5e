const { once } = require('node:events')
const minecraftData = require('minecraft-data')
const { createServer } = require('minecraft-protocol')
const mineflayer = require('mineflayer')
const loadChunk = require('prismarine-chunk')
const { Vec3 } = require('vec3')

/** A bot of the stock library, with at most one mend, that stands on stone on a bare server of any version. */
async function botOnFloor(test, version, mend = () => {}) {
  const server = createServer({ host: '127.0.0.1', port: 0, version, 'online-mode': false, keepAlive: false })
  test.after(() => server.close())
  await once(server, 'listening')
  const { port } = server.socketServer.address()
  const bot = mineflayer.createBot({ host: '127.0.0.1', port, username: 'Stock', version, hideErrors: true })
  mend(bot)
  const [visit] = await once(server, 'playerJoin')
  const heard = []
  visit.on('packet', (_, { name }) => heard.push(name))

  /** Afterwards each side has handled all that the other sent before. */
  async function tell(name, fields) {
    if (name) visit.write(name, fields)
    visit.write('ping', { id: 1 })
    await once(visit, 'pong')
  }
  const place = { x: 8, y: 65, z: 8, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags: 0, teleportId: 1 }
  const teleport = () => tell('position', place)

  const { loginPacket, blocksByName } = minecraftData(version)
  await tell('login', { ...loginPacket, entityId: 1 })
  const column = new (loadChunk(version))({ minY: -64, worldHeight: 384 })
  for (let i = 0; i < 256; i++) column.setBlockStateId(new Vec3(i & 15, 64, i >> 4), blocksByName.stone.defaultState)
  await bot.world.setColumn(0, 0, column)
  await teleport()
  await bot.waitForTicks(3)
  return { bot, heard, tell, teleport, loginPacket }
}

module.exports = { botOnFloor }
