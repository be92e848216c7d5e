// A slow network between the world and its players.

const { Duplex } = require('node:stream')

/**
 * The far end of a line that takes `ms` each way. A hang-up travels behind the bytes that were sent before it.
 * @param {import('node:net').Socket} socket
 * @param {number} ms
 */
function slowLine(socket, ms) {
  // Timers of one length fire in their order.
  const later = (/** @type {() => void} */ deed) => setTimeout(deed, ms)
  const line = new Duplex({
    allowHalfOpen: false,
    read() {},
    writev(chunks, done) {
      const bytes = Buffer.concat(chunks.map(({ chunk }) => chunk))
      later(() => socket.writable && socket.write(bytes))
      done()
    },
    final(done) {
      later(() => socket.end())
      done()
    },
    destroy(error, done) {
      later(() => socket.destroySoon())
      done(error)
    },
  })
  socket.setNoDelay(true)
  socket.on('data', (bytes) => later(() => line.push(bytes)))
  // An error is followed by 'close'.
  socket.on('error', () => {}).on('close', () => later(() => line.push(null)))
  return line
}

/**
 * Gives every connection that a server accepts from now on this round trip.
 * @param {import('node:net').Server} server
 * @param {number} roundTripMs
 */
function addLag(server, roundTripMs) {
  const accepters = server.listeners('connection')
  server.removeAllListeners('connection').on('connection', (socket) => {
    const line = slowLine(socket, Math.ceil(roundTripMs / 2))
    for (const accept of accepters) accept(line)
  })
}

module.exports = { addLag }
