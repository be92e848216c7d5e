// Stands between one bot and a test server, and withholds, changes or holds up packets as another server would.

const { once } = require('node:events')
const { createClient, createServer } = require('minecraft-protocol')
const { VERSION } = require('./bridge')

// Checking the library's own schemas anew would be most of the work of each login.
const OPTIONS = { version: VERSION, keepAlive: false, validateChannelProtocol: false }

/**
 * `ignores(name, packet)` is asked about each packet that the bot sends. `instead(name, packet, bytes)` gives the
 * packets that the bot gets for one of the server's. Either may call `stall`, which holds up that packet and all after it.
 */
async function startRelay(test, world, ignores, instead = (_name, _packet, bytes) => [bytes]) {
  const server = createServer({ host: '127.0.0.1', port: 0, 'online-mode': false, ...OPTIONS })
  let held = null
  // A server that hangs does not wait for an answer to a keep-alive, as the one behind the relay would.
  const pass = (to, name, bytes) => (held && name !== 'keep_alive' ? held.push([to, bytes]) : to.writeRaw(bytes))
  function stall(ms) {
    if (held) return
    held = []
    setTimeout(() => {
      for (const [to, bytes] of held) to.writeRaw(bytes)
      held = null
    }, ms)
  }
  server.on('playerJoin', (bot) => {
    const { host, port } = world
    const upstream = createClient({ host, port, username: bot.username, ...OPTIONS })
    upstream.on('packet', (packet, { name, state }, bytes) => {
      if (state === 'play') for (const each of instead(name, packet, bytes)) pass(bot, name, each)
    })
    bot.on('packet', (packet, { name }, bytes) => {
      if (upstream.state === 'play' && !ignores(name, packet)) pass(upstream, name, bytes)
    })
    bot.on('end', () => upstream.end())
    upstream.on('error', () => bot.end())
  })
  await once(server, 'listening')
  test.after(() => server.close())
  return { port: server.socketServer.address().port, stall }
}

module.exports = { startRelay }
