// A world for tests: a fresh practice world, or the server that MINEHIVE_TEST_SERVER names.

const { spawn } = require('node:child_process')
const { randomUUID } = require('node:crypto')
const { once } = require('node:events')
const net = require('node:net')
const { createInterface } = require('node:readline')
const { watched } = require('../support/real-time')

const [COMMAND, LOGIN, UNKNOWN] = [2, 3, 99]
const LONGEST_PIECE = 4096

function rconFrame(id, type, text) {
  const frame = Buffer.alloc(14 + Buffer.byteLength(text))
  frame.writeInt32LE(frame.length - 4, 0)
  frame.writeInt32LE(id, 4)
  frame.writeInt32LE(type, 8)
  frame.write(text, 12)
  return frame
}

async function* readFrames(socket) {
  let bytes = Buffer.alloc(0)
  for await (const read of socket) {
    bytes = Buffer.concat([bytes, read])
    while (bytes.length >= 4 && bytes.length >= 4 + bytes.readInt32LE(0)) {
      const end = 4 + bytes.readInt32LE(0)
      yield { id: bytes.readInt32LE(4), text: bytes.toString('utf8', 12, end - 2) }
      bytes = bytes.subarray(end)
    }
  }
}

/** Logs in to a console. Its `run` sends one command at a time, as vanilla requires. */
async function connectRcon(host, port, password) {
  const socket = net.connect({ host, port, noDelay: true })
  const frames = readFrames(socket)
  async function nextFrame() {
    const { value, done } = await frames.next()
    if (done) throw new Error('The console hung up')
    return value
  }
  socket.write(rconFrame(1, LOGIN, password))
  if ((await nextFrame()).id === -1) {
    socket.destroy()
    throw new Error('The console refused the password')
  }

  async function ask(command) {
    socket.write(rconFrame(2, COMMAND, command))
    let { text } = await nextFrame()
    if (text.length < LONGEST_PIECE) return text
    // A long reply has no end marker, so ask for something else and read up to its answer.
    socket.write(rconFrame(3, UNKNOWN, ''))
    for (let frame = await nextFrame(); frame.id !== 3; frame = await nextFrame()) text += frame.text
    return text
  }
  let last = Promise.resolve()
  return {
    run(command) {
      const reply = last.then(() => ask(command))
      last = reply.catch(() => {})
      return reply
    },
    close: () => socket.destroy(),
  }
}

/** Runs `python -m minehive_world`. `ready` gives its ready line, or fails with what it wrote on stderr. */
function launchWorld(flags, env = {}) {
  const child = spawn(process.env.MINEHIVE_PYTHON || 'python', ['-m', 'minehive_world', ...flags], {
    env: { ...process.env, NODE_BIN: process.execPath, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const kill = () => child.kill()
  process.once('exit', kill)
  let stderr = ''
  child.stderr.on('data', (text) => {
    stderr += text
  })
  const ended = once(child, 'close').finally(() => process.off('exit', kill))
  const ready = Promise.race([
    once(createInterface(child.stdout), 'line').then(([line]) => JSON.parse(line)),
    ended.then(([code]) => Promise.reject(Object.assign(new Error(`The world ended: ${stderr}`), { code, stderr }))),
  ])
  return { child, ready, ended, stderr: () => stderr }
}

function splitAddress(address) {
  const colon = address.lastIndexOf(':')
  return [address.slice(0, colon), Number(address.slice(colon + 1))]
}

async function borrowWorld({ MINEHIVE_TEST_SERVER, MINEHIVE_RCON, MINEHIVE_RCON_PASSWORD }) {
  if (!MINEHIVE_RCON || !MINEHIVE_RCON_PASSWORD) {
    throw new Error('MINEHIVE_TEST_SERVER needs MINEHIVE_RCON and MINEHIVE_RCON_PASSWORD')
  }
  const [host, port] = splitAddress(MINEHIVE_TEST_SERVER)
  const rcon = await connectRcon(...splitAddress(MINEHIVE_RCON), MINEHIVE_RCON_PASSWORD)
  return watched({ host, port, rcon: rcon.run, stop: async () => rcon.close() })
}

/** Always a practice world of its own. Its `stop` fails if the world reported a fault. */
async function startPracticeWorld({ seed, flat, from, folder, spawnProtection, antiXray, resourcePack, lag } = {}) {
  const flags = ['--port', '0', '--rcon-port', '0']
  if (seed !== undefined) flags.push(`--seed=${seed}`)
  if (flat) flags.push('--flat')
  if (from) flags.push('--from', from)
  if (antiXray) flags.push('--anti-xray')
  if (lag !== undefined) flags.push(`--lag=${lag}`)
  if (resourcePack) flags.push(`--resource-pack=${resourcePack}`)
  if (folder) flags.push('--folder', folder)
  if (spawnProtection) flags.push(`--spawn-protection=${spawnProtection}`)
  const password = randomUUID()
  const { child, ready, ended, stderr } = launchWorld(flags, { MINEHIVE_RCON_PASSWORD: password })
  const { port, rcon_port: rconPort } = await ready
  const host = '127.0.0.1'
  const rcon = await connectRcon(host, rconPort, password)
  async function stop() {
    rcon.close()
    child.kill()
    await ended
    if (stderr().includes('Practice world: error')) throw new Error(stderr())
  }
  return watched({ host, port, rconPort, rcon: rcon.run, stop })
}

/** A flat world is a stage for other things, and left to itself it fills with slimes. */
async function startStage(options) {
  const world = await startPracticeWorld(options)
  if (options?.flat) await world.rcon('gamerule doMobSpawning false')
  return world
}

/** @returns {Promise<{host: string, port: number, rcon: (command: string) => Promise<string>, stop: () => Promise<void>}>} */
const startWorld = (options) => (process.env.MINEHIVE_TEST_SERVER ? borrowWorld(process.env) : startStage(options))

module.exports = { startWorld, startPracticeWorld, launchWorld, connectRcon, rconFrame }
