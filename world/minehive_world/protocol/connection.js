const { createSerializer, states } = require('minecraft-protocol')
const { VERSION } = require('../game')
const { toNbt, toPlain, translated } = require('./text')

const serializer = createSerializer({ state: states.PLAY, isServer: true, version: VERSION, customPackets: undefined })

/** @type {(name: string, params: object) => Buffer} */
const encode = (name, params) => serializer.createPacketBuffer({ name, params })

/**
 * Sends an encoded packet, sharing one system call with the others of this turn.
 * @param {ServerClient} client
 * @param {Buffer} packet
 */
function writeBatched(client, packet) {
  const { socket } = client
  if (!socket.writableCorked) {
    socket.cork()
    process.nextTick(() => socket.uncork())
  }
  client.writeRaw(packet)
}

/**
 * @param {ServerClient} client
 * @param {Text} reason
 */
function disconnect(client, reason) {
  if (client.state === states.CONFIGURATION) client.write('disconnect', { reason: toNbt(reason) })
  // The library's types leave out the second argument, which is the reason as the client is to show it.
  const ending = /** @type {{end: (summary: string, shown: unknown) => void}} */ (client)
  ending.end(toPlain(reason), client.state === states.LOGIN ? JSON.stringify(reason) : toNbt(reason))
}

/**
 * @param {ServerClient} client
 * @param {Error} error
 */
function dropBrokenConnection(client, error) {
  disconnect(client, translated('disconnect.genericReason', `Internal Exception: ${error.message}`))
}

module.exports = { encode, writeBatched, disconnect, dropBrokenConnection }
