const { ChatRefusal } = require('./refusal')

/**
 * @typedef {object} Update what a client says that it has seen
 * @property {number} offset how many signed lines have come since its last update
 * @property {Buffer} acknowledged a bit for each place of the window, oldest first
 * @property {number} [checksum] sent from 1.21.5
 */

const WINDOW = 20
const MOST_TRACKED = 4096
const UNCHECKED = 0

const invalid = () => new ChatRefusal('multiplayer.disconnect.chat_validation_failed')

/** @type {(numbers: Iterable<number>) => number} the low byte of Java's hash of an array */
const hashByte = (numbers) => [...numbers].reduce((hash, number) => (31 * hash + number) & 0xff, 1)

/** @param {Buffer[]} signatures */
const checksumOf = (signatures) => hashByte(signatures.map(hashByte)) || 1

/** The signed lines that one client was sent, held against what it claims to have seen: vanilla's LastSeenMessagesValidator. */
class LastSeen {
  /** @type {({signature: Buffer, isAcknowledged: boolean} | null)[]} the window, and after it the lines sent since */
  #tracked = Array(WINDOW).fill(null)
  /** @type {Buffer | null} */
  #latest = null

  /** @param {Buffer} signature of a line that has been sent to the client */
  add(signature) {
    // A whisper to several players is echoed to its sender once for each.
    if (this.#latest?.equals(signature)) return
    this.#latest = signature
    this.#tracked.push({ signature, isAcknowledged: false })
  }

  get isOverdue() {
    return this.#tracked.length > MOST_TRACKED
  }

  /** @param {number} offset */
  advance(offset) {
    if (offset < 0 || offset > this.#tracked.length - WINDOW) throw invalid()
    this.#tracked.splice(0, offset)
  }

  /**
   * @param {Update} update
   * @returns {Buffer[]} the signatures that it acknowledges, oldest first
   */
  apply({ offset, acknowledged, checksum = UNCHECKED }) {
    this.advance(offset)
    const bits = acknowledged.readUIntLE(0, 3)
    if (bits >> WINDOW) throw invalid()
    const seen = []
    for (const [place, line] of this.#tracked.slice(0, WINDOW).entries()) {
      if (bits & (1 << place)) {
        if (!line) throw invalid()
        line.isAcknowledged = true
        seen.push(line.signature)
      } else {
        if (line?.isAcknowledged) throw invalid()
        this.#tracked[place] = null
      }
    }
    if (checksum !== UNCHECKED && (checksum & 0xff) !== checksumOf(seen)) throw invalid()
    return seen
  }
}

exports.LastSeen = LastSeen
