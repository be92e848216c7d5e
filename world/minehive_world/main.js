const { randomBytes } = require('node:crypto')
const { readFileSync } = require('node:fs')
const { SaveError, StartError, reportFault } = require('./errors')

/**
 * @typedef {object} Settings
 * @property {string} host
 * @property {number} port
 * @property {{port: number, password: string} | null} rcon
 * @property {string | null} seed
 * @property {boolean} flat
 * @property {string | null} folder
 * @property {import('./vanilla/land').Origin | null} origin
 * @property {number} spawnProtection
 * @property {boolean} antiXray
 * @property {string | null} resourcePack
 * @property {number} lagMs
 * @property {number} starterPid
 */

async function main() {
  const { runConsoleCommand } = require('./commands')
  const { hostWorld } = require('./host')
  const { listenForRcon } = require('./protocol/rcon')
  const { SaveFolder } = require('./save-folder')
  const { hideOres } = require('./terrain/anti-xray')
  const { World } = require('./world')

  /** @type {{settings: Settings, rules: Rules}} */
  const { settings, rules } = JSON.parse(readFileSync(0, 'utf8'))
  const folder = settings.folder ? new SaveFolder(settings.folder) : null
  const level = folder?.readLevel() ?? {
    seed: settings.seed ?? String(randomBytes(8).readBigInt64BE()),
    flat: settings.flat,
    origin: settings.origin,
    age: 0,
    operators: [],
    items: [],
  }
  if ((settings.seed ?? level.seed) !== level.seed || (settings.flat && !level.flat)) {
    console.error(
      `The world in ${settings.folder} keeps its own terrain (seed ${level.seed}). Use a new folder for another.`,
    )
  }
  if (settings.origin && level.origin?.folder !== settings.origin.folder) {
    throw new StartError(`${settings.folder} holds another world than a copy of that save. Choose a new --folder.`)
  }

  const world = new World(level, rules, folder)
  world.spawnProtection = settings.spawnProtection
  world.resourcePack = settings.resourcePack
  if (settings.antiXray) hideOres(world)
  const port = await hostWorld(world, settings)
  const rconPort =
    settings.rcon &&
    (await listenForRcon({ host: settings.host, ...settings.rcon }, (line) => runConsoleCommand(world, line)))
  world.emit('save')

  const stop = () => {
    try {
      for (const player of world.everyone) player.kick({ translate: 'multiplayer.disconnect.server_shutdown' })
      world.emit('save')
    } catch (error) {
      fail(error)
    }
    // Long enough for the goodbyes to leave their sockets.
    setTimeout(() => process.exit(0), 50)
  }
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGBREAK']) process.on(signal, stop)
  if (settings.starterPid !== process.pid) setInterval(() => isAlive(settings.starterPid) || stop(), 500)
  // The protocol library throws from inside its streams on some malformed frames.
  process.on('uncaughtException', (error) => reportFault('a connection', error))
  // With nobody left to read them, a failed report must not cause another.
  process.stderr.on('error', () => {})

  console.log(JSON.stringify({ ready: true, port, rcon_port: rconPort }))
}

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** @param {any} error */
function fail(error) {
  if (error instanceof StartError || error instanceof SaveError) console.error(error.message)
  else if (error.code === 'MODULE_NOT_FOUND')
    console.error(`${error.message.split('\n')[0]}. Run "npm ci", or set NODE_PATH to minehive's node_modules.`)
  else reportFault('start-up or shutdown', error)
  process.exit(error.exitStatus ?? 1)
}

main().catch(fail)
