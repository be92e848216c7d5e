require('../tuning/modules')
const mineflayer = require('mineflayer')
const { mendLibraries } = require('../mends')
const { stepOnSharedBeat } = require('../tuning/beats')
const { shareColumns } = require('../tuning/columns')
const { entityMoves } = require('../tuning/entity-moves')
const { splitPackets } = require('../tuning/splitter')
const { microsoftLogin } = require('./account')
const { endingOfKick } = require('./endings')

const LOGIN_TIMEOUT_MS = 30_000
const GOODBYE_MS = 1000
const VIEW_CHUNKS = 5
const QUIET_MS = 1000

/**
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {{dig: boolean, sprint: boolean, never_break: string[], avoid: string[], liquid_cost: number,
 *   max_drop: number}} Movement
 * @typedef {{kind: 'work' | 'keep_out' | 'chests', low: Point, high: Point}} Area
 * @typedef {{movement: Movement, areas: Area[]}} Policy
 * @typedef {{bot: string, host: string, port: number, version: string, materials?: Record<string, string>,
 *   policy?: Policy, account?: Account | null}} Login
 * @typedef {import('./account').Account} Account
 * @typedef {import('./endings').Ending} Ending
 */

/**
 * Logs a bot in. `onEnded` is called exactly once, and `onSpawned` at most once before it.
 * @param {Login} login
 * @param {() => void} onSpawned
 * @param {(ending: Ending) => void} onEnded
 * @param {(account: Account) => void} onRenewed
 */
function connect({ bot: username, host, port, version, account }, onSpawned, onEnded, onRenewed) {
  const onExpired = () => end({ cause: 'needs_account', detail: 'The stored sign-in has expired.' })
  const bot = mineflayer.createBot({
    username,
    host,
    port,
    version,
    ...(account ? microsoftLogin(account, onRenewed, onExpired) : { auth: 'offline' }),
    viewDistance: VIEW_CHUNKS,
    hideErrors: true,
    logErrors: false,
    // That plugin guesses senders from text, with patterns that one line of brackets keeps busy for seconds.
    plugins: { chat: false },
  })
  const client = bot._client
  mendLibraries(bot)
  splitPackets(client, entityMoves(bot))
  shareColumns(bot)
  stepOnSharedBeat(bot)
  containFaults(client)
  writeTogether(client)

  let connected = false
  let ended = false
  let lastError = ''
  const isReady = watchArrival(bot)
  const arrival = setInterval(() => {
    if (!isReady()) return
    stopWaiting()
    onSpawned()
  }, 25)
  const deadline = setTimeout(() => {
    const detail = `The login did not finish within ${LOGIN_TIMEOUT_MS / 1000} s.`
    end({ cause: connected ? 'lost' : 'unreachable', detail })
  }, LOGIN_TIMEOUT_MS)

  function stopWaiting() {
    clearInterval(arrival)
    clearTimeout(deadline)
  }

  function hangUp() {
    client.end()
    setTimeout(() => client.socket?.destroy(), GOODBYE_MS).unref()
  }

  /** @param {Ending} ending */
  function end(ending) {
    if (ended) return
    ended = true
    stopWaiting()
    hangUp()
    onEnded(ending)
  }

  client.on('connect', () => {
    connected = true
    if (ended) hangUp()
  })
  bot.on('login', () => {
    // Vanilla's sizes are floats. With mineflayer's doubles a bot that touches a wall is inside it for the server.
    Object.assign(bot.physics, { playerHalfWidth: Math.fround(0.3), playerHeight: Math.fround(1.8) })
  })
  bot.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
    lastError = error.message || (error.code ?? '')
    if (!connected) end({ cause: 'unreachable', detail: lastError })
    else if (!ended && !error.code) console.error(`${username}: ${lastError}`)
  })
  for (const packet of ['disconnect', 'kick_disconnect']) {
    client.prependListener(packet, ({ reason }) => end(endingOfKick(reason, bot.registry)))
  }
  bot.on('end', () => end({ cause: 'lost', detail: lastError || 'The server closed the connection.' }))
  return { bot, leave: () => end({ cause: 'left', detail: '' }) }
}

/**
 * The packets of one tick go out in one system call.
 * @param {import('minecraft-protocol').Client} client
 */
function writeTogether(client) {
  const write = client.write.bind(client)
  client.write = (name, params) => {
    const { socket } = client
    if (socket && !socket.writableCorked) {
      socket.cork()
      process.nextTick(() => socket.uncork())
    }
    write(name, params)
  }
}

/**
 * A handler that throws would otherwise stall the stream that every later packet comes through.
 * @param {import('node:events').EventEmitter} client
 */
function containFaults(client) {
  const emit = client.emit.bind(client)
  client.emit = (event, ...args) => {
    try {
      return emit(event, ...args)
    } catch (error) {
      console.error(error)
      return true
    }
  }
}

/**
 * @param {import('mineflayer').Bot} bot
 * @returns {() => boolean} whether the bot has its health, position, inventory and surroundings
 */
function watchArrival(bot) {
  /** @type {[import('node:events').EventEmitter, string][]} */
  const signs = [
    [/** @type {any} */ (bot), 'spawn'],
    [bot._client, 'position'],
    [bot._client, 'window_items'],
  ]
  const awaited = new Set(signs)
  for (const sign of signs) sign[0].once(sign[1], () => awaited.delete(sign))
  let lastChunkAt = 0
  bot.on('chunkColumnLoad', () => {
    lastChunkAt = performance.now()
  })

  /** @param {number} radius in chunks */
  function isLoaded(radius) {
    const { x, z } = bot.entity.position.floored()
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        if (!bot.world.getColumn((x >> 4) + dx, (z >> 4) + dz)) return false
      }
    }
    return true
  }

  // A server with a short view distance never sends the outer chunks.
  return () => awaited.size === 0 && (isLoaded(3) || (isLoaded(1) && performance.now() - lastChunkAt > QUIET_MS))
}

module.exports = { connect }
