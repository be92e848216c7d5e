// In a crowd, nearly all packets say that somebody took a step or turned. These are applied straight from the bytes.

// @ts-expect-error: the package has no types for this module
const { fromNotchianPitchByte, fromNotchianYawByte } = require('mineflayer/lib/conversions')

const STEPS_PER_BLOCK = 4096
const [STEP, LOOK, HEAD] = [1, 2, 4]
/** @type {Record<string, number>} */
const PARTS = { rel_entity_move: STEP, entity_look: LOOK, entity_move_look: STEP | LOOK, entity_head_rotation: HEAD }
/** An id from here on takes two bytes, and is left to the library. */
const LONG_ID = 0x80

/** @type {(convert: (signedByte: number) => number) => Float64Array} */
const byByte = (convert) => Float64Array.from({ length: 256 }, (_, byte) => convert((byte << 24) >> 24))
const YAWS = byByte(fromNotchianYawByte)
const PITCHES = byByte(fromNotchianPitchByte)

/** @param {any} protocol minecraft-data's */
function partsById(protocol) {
  const [, [{ type: mapper }]] = protocol.play.toClient.types.packet
  const parts = new Uint8Array(LONG_ID)
  for (const [id, name] of Object.entries(mapper[1].mappings)) parts[Number(id)] = PARTS[name] ?? 0
  return parts
}

/**
 * @param {Bot} bot
 * @returns {(bytes: Buffer, start: number) => boolean} applies the packet there, if it is a move of a known entity
 */
function entityMoves(bot) {
  const kinds = partsById(/** @type {any} */ (bot.registry).protocol)
  return (bytes, start) => {
    const parts = kinds[bytes[start] & 0x7f]
    if (!parts || bytes[start] >= LONG_ID) return false
    let at = start + 1
    let id = 0
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = bytes[at++]
      id |= (byte & 0x7f) << shift
    }
    const entity = bot.entities[id]
    if (!entity) return false
    if (parts & STEP) {
      entity.position.translate(blocksAt(bytes, at), blocksAt(bytes, at + 2), blocksAt(bytes, at + 4))
      at += 6
    }
    if (parts & LOOK) {
      entity.yaw = YAWS[bytes[at]]
      entity.pitch = PITCHES[bytes[at + 1]]
    }
    if (parts & HEAD) /** @type {any} */ (entity).headYaw = YAWS[bytes[at]]
    bot.emit('entityMoved', entity)
    return true
  }
}

/** @type {(bytes: Buffer, at: number) => number} */
const blocksAt = (bytes, at) => (((bytes[at] << 24) >> 16) | bytes[at + 1]) / STEPS_PER_BLOCK

module.exports = { entityMoves }
