const { createHash, timingSafeEqual } = require('node:crypto')
const net = require('node:net')
const { cannotListen } = require('../errors')

const REPLY = 0
const COMMAND = 2
const LOGIN_REPLY = 2
const LOGIN = 3
const MAX_FRAME_BYTES = 1460
const MAX_REPLY_CHARACTERS = 4096

/**
 * @param {number} id
 * @param {number} type
 * @param {string} text
 */
function encodeFrame(id, type, text) {
  const frame = Buffer.alloc(14 + Buffer.byteLength(text))
  frame.writeInt32LE(frame.length - 4, 0)
  frame.writeInt32LE(id, 4)
  frame.writeInt32LE(type, 8)
  frame.write(text, 12)
  return frame
}

/**
 * Like vanilla, takes one read as exactly one frame.
 * @param {Buffer} read
 */
function decodeFrame(read) {
  if (read.length < 12 || read.length > MAX_FRAME_BYTES || read.readInt32LE(0) !== read.length - 4) return null
  return { id: read.readInt32LE(4), type: read.readInt32LE(8), text: read.toString('utf8', 12).split('\0')[0] }
}

/**
 * @param {number} id
 * @param {string} text
 */
function replyFrames(id, text) {
  const count = Math.max(1, Math.ceil(text.length / MAX_REPLY_CHARACTERS))
  return Array.from({ length: count }, (_, i) =>
    encodeFrame(id, REPLY, text.slice(i * MAX_REPLY_CHARACTERS, (i + 1) * MAX_REPLY_CHARACTERS)),
  )
}

/** @param {string} text */
const digest = (text) => createHash('sha256').update(text).digest()

/**
 * One connection's side of the talk.
 * @param {string} password
 * @param {(command: string) => string} run
 * @returns {(read: Buffer) => Buffer[] | null} the frames that answer a read, or null to hang up
 */
function rconSession(password, run) {
  let loggedIn = false
  return (read) => {
    const frame = decodeFrame(read)
    if (!frame) return null
    const { id, type, text } = frame
    if (type !== LOGIN && type !== COMMAND) return replyFrames(id, `Unknown request ${(type >>> 0).toString(16)}`)
    if (type === LOGIN) loggedIn = timingSafeEqual(digest(text), digest(password))
    if (!loggedIn) return [encodeFrame(-1, LOGIN_REPLY, '')]
    return type === LOGIN ? [encodeFrame(id, LOGIN_REPLY, '')] : replyFrames(id, run(text))
  }
}

/**
 * @param {{host: string, port: number, password: string}} settings
 * @param {(command: string) => string} run
 * @returns {Promise<number>} the port, once it is open
 */
function listenForRcon({ host, port, password }, run) {
  const server = net.createServer({ noDelay: true }, (socket) => {
    const answer = rconSession(password, run)
    socket.on('error', () => socket.destroy())
    socket.on('data', (read) => {
      const frames = answer(/** @type {Buffer} */ (read))
      if (frames) socket.write(Buffer.concat(frames))
      else socket.destroy()
    })
  })
  return new Promise((resolve, reject) => {
    server.on('error', (error) => reject(cannotListen(error, { host, port, flag: '--rcon-port' })))
    server.listen(port, host, () => resolve(/** @type {net.AddressInfo} */ (server.address()).port))
  })
}

module.exports = { rconSession, listenForRcon }
