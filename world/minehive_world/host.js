const squid = require('flying-squid')
const squidPlugins = require('flying-squid/src/lib/plugins')
const { cannotListen } = require('./errors')
const { MAX_PLAYERS, VERSION } = require('./game')
const { addLag } = require('./protocol/lag')

/**
 * @typedef {import('node:events').EventEmitter & {_server: import('minecraft-protocol').Server}} Squid
 * @typedef {(world: World, server: Squid) => void} Plugin
 */

const LISTED_PLAYERS = 12

/** These serve the whole game, or have nothing to do under the Nether's roof. */
const OVERWORLD_ONLY = ['clock', 'configuration', 'sleeping', 'herds', 'phantoms'].map((name) =>
  require(`./plugins/${name}`),
)

/** @type {Plugin} Gives the Nether its own copy of each plugin, and lets it tick along. */
function runNether(world, server) {
  world.on('open', (nether) => {
    for (const install of PLUGINS) if (!OVERWORLD_ONLY.includes(install)) install(nether, server)
  })
  world.on('tick', () => world.nether?.emit('tick'))
  world.on('flush', () => world.nether?.emit('flush'))
}

/** @type {Plugin[]} Each tick runs through them in this order. Each dimension has its own copy of most. */
const PLUGINS = [
  require('./plugins/furnishing'),
  require('./plugins/clock'),
  require('./plugins/configuration'),
  require('./plugins/joining'),
  require('./plugins/movement'),
  require('./plugins/boats'),
  require('./plugins/digging'),
  require('./plugins/placing'),
  require('./plugins/using'),
  require('./plugins/combat'),
  require('./plugins/sky'),
  require('./plugins/sleeping'),
  require('./plugins/containers'),
  require('./plugins/settling'),
  require('./plugins/soul-fire'),
  require('./plugins/farming'),
  require('./plugins/herds'),
  require('./plugins/spawning'),
  require('./plugins/squid'),
  require('./plugins/spawners'),
  require('./plugins/phantoms'),
  // Before mobs, so that clients are shown an arrow where it left the bow.
  require('./plugins/projectiles'),
  require('./plugins/mobs'),
  require('./plugins/dropped-items'),
  require('./plugins/portals'),
  require('./plugins/chunks'),
  require('./plugins/windows'),
  // After chunks and windows, because mineflayer takes the first report of health as the sign that it has spawned.
  require('./plugins/vitals'),
  require('./plugins/experience'),
  require('./plugins/tracking'),
  // After all that tell of a dig's effects.
  require('./plugins/acknowledging'),
  require('./plugins/chat'),
  require('./plugins/keeping-alive'),
  runNether,
  require('./plugins/saving'),
]

/**
 * Serves the world with flying-squid.
 * @param {World} world
 * @param {{host: string, port: number, lagMs: number}} settings
 * @returns {Promise<number>} the port, once it is open
 */
function hostWorld(world, { host, port, lagMs }) {
  // flying-squid has no option to leave a stock plugin out, and merely loading them all takes over stdin.
  squidPlugins.initPlugins = () => {
    squidPlugins.builtinPlugins = [
      require('flying-squid/src/lib/plugins/tick'),
      ...PLUGINS.map((install) => ({ server: (/** @type {Squid} */ server) => install(world, server) })),
    ]
  }
  const server = squid.createMCServer({
    host,
    port,
    version: VERSION,
    motd: 'minehive practice world',
    'online-mode': false,
    'max-players': MAX_PLAYERS,
    keepAlive: false,
    beforePing: (/** @type {{players: {sample: unknown}}} */ { players }) => {
      players.sample = world.everyone.slice(0, LISTED_PLAYERS).map(({ name, uuid }) => ({ name, id: uuid }))
    },
    hideErrors: true,
    // Checking the library's own schemas anew would stall the world for 0.15 s at each login.
    validateChannelProtocol: false,
    errorHandler: require('./protocol/connection').dropBrokenConnection,
  })
  if (lagMs > 0) addLag(server._server.socketServer, lagMs)
  return new Promise((resolve, reject) => {
    server.on('listening', resolve)
    server.on('error', (/** @type {Error} */ error) => reject(cannotListen(error, { host, port, flag: '--port' })))
  })
}

module.exports = { hostWorld, PLUGINS }
