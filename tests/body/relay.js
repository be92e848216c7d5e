// Stands between one bot and a test server and withholds chosen packets, as a server that ignores them would.

const { once } = require('node:events')
const { createClient, createServer } = require('minecraft-protocol')
const { VERSION } = require('./bridge')

/** `ignores(name, packet)` is asked about each packet that the bot sends. */
async function startRelay(test, world, ignores) {
  const server = createServer({ host: '127.0.0.1', port: 0, version: VERSION, 'online-mode': false, keepAlive: false })
  server.on('playerJoin', (bot) => {
    const { host, port } = world
    const upstream = createClient({ host, port, username: bot.username, version: VERSION, keepAlive: false })
    upstream.on('raw', (bytes, { state }) => state === 'play' && bot.writeRaw(bytes))
    bot.on('packet', (packet, { name }, bytes) => {
      if (upstream.state === 'play' && !ignores(name, packet)) upstream.writeRaw(bytes)
    })
    bot.on('end', () => upstream.end())
    upstream.on('error', () => bot.end())
  })
  await once(server, 'listening')
  test.after(() => server.close())
  return { port: server.socketServer.address().port }
}

module.exports = { startRelay }
