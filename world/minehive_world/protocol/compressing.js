// The library deflates a chunk anew for each player who gets it, which costs more than loading it.

const { deflateSync } = require('node:zlib')
const { LONGEST_VARINT, writeVarInt } = require('./varint')

/** @type {WeakMap<Buffer, Buffer>} */
const compressedForms = new WeakMap()

/** @param {Buffer} packet */
function compressed(packet) {
  let form = compressedForms.get(packet)
  if (!form) {
    const length = Buffer.alloc(LONGEST_VARINT)
    const end = writeVarInt(length, packet.length, 0)
    form = Buffer.concat([length.subarray(0, end), deflateSync(packet, { level: 1 })])
    compressedForms.set(packet, form)
  }
  return form
}

/** @param {ServerClient} client one that has been told to compress */
function compressOnce(client) {
  const { compressor } = /** @type {any} */ (client)
  const stock = compressor._transform.bind(compressor)
  /** @type {(packet: Buffer, encoding: string, done: (error: null, bytes: Buffer) => void) => void} */
  compressor._transform = (packet, encoding, done) =>
    packet.length < compressor.compressionThreshold ? stock(packet, encoding, done) : done(null, compressed(packet))
}

module.exports = { compressOnce }
