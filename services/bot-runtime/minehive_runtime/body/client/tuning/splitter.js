/**
 * Replaces the stock splitter, which finds the end of every read by throwing an error, stack trace and all.
 * @param {any} client minecraft-protocol's client, whose streams have no types
 * @param {(bytes: Buffer, start: number) => boolean} [shortcut] may deal with an uncompressed packet of the game
 *   itself, and says so. It is asked only when every earlier packet has been handled.
 */
function splitPackets(client, shortcut = () => false) {
  const { splitter } = client
  /** @type {Buffer} */
  let rest = Buffer.alloc(0)
  /** @type {(chunk: Buffer, encoding: string, done: () => void) => void} */
  splitter._transform = (chunk, _encoding, done) => {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk
    let offset = 0
    let isInTurn = hasCaughtUp(client)
    for (let frame = frameAt(bytes, offset); frame; frame = frameAt(bytes, offset)) {
      const { start, end } = frame
      offset = end
      // Once compression is on, a zero marks the packets that were too short for it.
      const isPlain = !client.decompressor || bytes[start] === 0
      if (isInTurn && isPlain && shortcut(bytes, client.decompressor ? start + 1 : start)) continue
      splitter.push(bytes.subarray(start, end))
      isInTurn = hasCaughtUp(client)
    }
    rest = bytes.subarray(offset)
    done()
  }
}

/**
 * Whether the game is on, and no packet waits in the streams or in an open bundle.
 * @param {any} client
 */
function hasCaughtUp({ state, splitter, decompressor, deserializer, _mcBundle: bundle }) {
  if (state !== 'play' || bundle.length > 0 || splitter.readableLength > 0) return false
  return isEmpty(deserializer) && (!decompressor || isEmpty(decompressor))
}

/** @param {import('node:stream').Transform} stream */
const isEmpty = (stream) => stream.writableLength === 0 && stream.readableLength === 0

/**
 * @param {Buffer} bytes packets, each after its length as a varint of up to three bytes
 * @param {number} offset
 * @returns {{start: number, end: number} | null} null until that packet is complete
 */
function frameAt(bytes, offset) {
  let length = 0
  for (let index = 0; index < 3 && offset + index < bytes.length; index++) {
    const byte = bytes[offset + index]
    length |= (byte & 0x7f) << (7 * index)
    const start = offset + index + 1
    if (byte < 0x80) return start + length <= bytes.length ? { start, end: start + length } : null
  }
  return null
}

module.exports = { splitPackets }
