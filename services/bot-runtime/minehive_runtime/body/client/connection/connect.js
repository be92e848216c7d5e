require('../tuning/modules')
const net = require('node:net')
const mineflayer = require('mineflayer')
const { mendLibraries } = require('../mends')
const { stepOnSharedBeat } = require('../tuning/beats')
const { shareColumns } = require('../tuning/columns')
const { entityMoves } = require('../tuning/entity-moves')
const { splitPackets } = require('../tuning/splitter')
const { microsoftLogin } = require('./account')
const { Arrival } = require('./arrival')
const { endingOfKick } = require('./endings')
const { JoinCommands } = require('./join-commands')
const { followTransfers } = require('./transfer')

const LOGIN_TIMEOUT_MS = 30_000
const GOODBYE_MS = 1000
const VIEW_CHUNKS = 5
const LOOK_MS = 25

/**
 * @typedef {Orders.Join & {timeout_ms?: number}} Login
 * @typedef {import('./endings').Ending} Ending
 */

/**
 * Logs a bot in. `onEnded` is called exactly once. Before it, `onSpawned` and `onSwitching` take turns: a proxy may
 * move the bot to another server, where it must arrive anew.
 * @param {Login} login
 * @param {() => void} onSpawned
 * @param {(ending: Ending) => void} onEnded
 * @param {(account: Orders.Account) => void} onRenewed
 * @param {() => void} onSwitching
 */
function connect(login, onSpawned, onEnded, onRenewed, onSwitching) {
  const { bot: username, version, account } = login
  const { host, port } = login.route ?? login
  const onExpired = () => end({ cause: 'needs_account', detail: 'The stored sign-in has expired.' })
  const bot = mineflayer.createBot({
    username,
    host,
    port,
    version,
    // The library would look for an SRV record again.
    connect: (client) => client.setSocket(net.connect(port, host)),
    ...(account ? microsoftLogin(account, onRenewed, onExpired) : { auth: 'offline' }),
    viewDistance: VIEW_CHUNKS,
    // The game bears 30 s of silence. The library counts from the last keep-alive, which may be 15 s older.
    checkTimeoutInterval: 45_000,
    hideErrors: true,
    // The library would check its own schemas anew for each bot.
    validateChannelProtocol: false,
    logErrors: false,
    // That plugin guesses senders from text, with patterns that one line of brackets keeps busy for seconds.
    plugins: { chat: false },
  })
  const client = bot._client
  mendLibraries(bot)
  splitPackets(client, entityMoves(bot))
  shareColumns(bot)
  stepOnSharedBeat(bot)
  containFaults(client, (error) => {
    lastFault = `A packet could not be handled: ${error}.`
  })
  writeTogether(client)

  let connected = false
  let ended = false
  let lastError = ''
  let lastFault = ''
  let spawned = false
  /** @type {NodeJS.Timeout | undefined} */
  let looking
  /** @type {NodeJS.Timeout | undefined} */
  let deadline
  const arrival = new Arrival(bot)
  const commands = new JoinCommands(client, login.commands ?? [])
  const timeoutMs = login.timeout_ms ?? LOGIN_TIMEOUT_MS
  awaitArrival()

  function awaitArrival() {
    looking = setInterval(look, LOOK_MS)
    deadline = setTimeout(giveUp, timeoutMs + commands.ms)
  }

  function look() {
    if (arrival.isPlaced) commands.advance()
    if (commands.ms === 0 && arrival.lacksPassword) return end({ cause: 'needs_password', detail: arrival.lastWords })
    if (!commands.isDone || !arrival.isComplete) return
    stopWaiting()
    spawned = true
    lastFault = ''
    onSpawned()
  }

  function giveUp() {
    if (!connected) return end({ cause: 'unreachable', detail: `No connection within ${timeoutMs / 1000} s.` })
    const said = arrival.lastWords && `The server said: ${arrival.lastWords}`
    const detail = [
      `After ${timeoutMs / 1000} s the bot was still waiting for ${arrival.awaited()}.`,
      lastFault || lastError,
      said,
    ]
    end({ cause: arrival.lacksPassword ? 'needs_password' : 'stalled', detail: detail.filter(Boolean).join(' ') })
  }

  function stopWaiting() {
    clearInterval(looking)
    clearTimeout(deadline)
  }

  function switchServer() {
    if (!spawned || ended) return
    spawned = false
    awaitArrival()
    onSwitching()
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
    if (!connected) end({ cause: account && !client.session ? 'sign_in_failed' : 'unreachable', detail: lastError })
    else if (!ended && !error.code) console.error(`${username}: ${lastError}`)
  })
  for (const packet of ['disconnect', 'kick_disconnect']) {
    client.prependListener(packet, ({ reason }) => end(endingOfKick(reason, bot.registry)))
  }
  // Before 1.20.2, a second `login` is the only sign of a switch.
  for (const packet of ['start_configuration', 'login']) client.prependListener(packet, switchServer)
  followTransfers(client, login.transfer, (transfer) => end({ cause: 'transferred', detail: '', transfer }))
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
 * @param {(error: unknown) => void} onFault
 */
function containFaults(client, onFault) {
  const emit = client.emit.bind(client)
  client.emit = (event, ...args) => {
    try {
      return emit(event, ...args)
    } catch (error) {
      console.error(error)
      onFault(error)
      return true
    }
  }
}

module.exports = { connect }
