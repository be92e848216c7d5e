const LONGEST_VARINT = 5

/** @type {(bytes: Buffer, value: number, at: number) => number} where it ends */
function writeVarInt(bytes, value, at) {
  for (; value > 0x7f; value >>>= 7) bytes[at++] = (value & 0x7f) | 0x80
  bytes[at] = value
  return at + 1
}

module.exports = { LONGEST_VARINT, writeVarInt }
