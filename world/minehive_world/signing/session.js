const { createPublicKey, verify } = require('node:crypto')
const { ChatRefusal } = require('./refusal')

/**
 * @typedef {{sessionUUID: string, expireTime: bigint, publicKey: Buffer, signature: Buffer}} SessionPacket
 * @typedef {{text: string, timestamp: bigint, salt: bigint, lastSeen: Buffer[]}} Body what a signature covers
 */

const FORMAT = 1

/** @param {string} uuid */
const uuidBytes = (uuid) => Buffer.from(uuid.replaceAll('-', ''), 'hex')

/** @type {(size: 4 | 8, value: number | bigint) => Buffer} */
function bigEndian(size, value) {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64BE(BigInt(value))
  return bytes.subarray(8 - size)
}

/** A player's key, and the chain of the lines signed with it: vanilla's RemoteChatSession and SignedMessageChain. */
class Session {
  #nextIndex = 0
  #lastTimestamp = 0n
  #isBroken = false
  #sender
  #key

  /**
   * Vanilla also checks that Mojang has signed the key, for which it needs the internet.
   * @param {string} sender the player's UUID
   * @param {SessionPacket} packet
   */
  constructor(sender, { sessionUUID, expireTime, publicKey, signature }) {
    this.#sender = sender
    this.uuid = sessionUUID
    this.publicKey = { expireTime: BigInt(expireTime), keyBytes: publicKey, keySignature: signature }
    try {
      this.#key = createPublicKey({ key: publicKey, format: 'der', type: 'spki' })
    } catch {
      throw new ChatRefusal('multiplayer.disconnect.invalid_public_key_signature')
    }
  }

  /**
   * Nothing more of this session is delivered.
   * @param {string} reason
   */
  break(reason) {
    this.#isBroken = true
    return new ChatRefusal(reason)
  }

  /**
   * @param {Buffer | undefined} signature
   * @param {Body} body
   * @returns {number} the line's place in the chain
   */
  accept(signature, body) {
    if (!signature) throw new ChatRefusal('chat.disabled.missingProfileKey')
    if (this.publicKey.expireTime < Date.now()) throw new ChatRefusal('chat.disabled.expiredProfileKey')
    if (this.#isBroken) throw new ChatRefusal('chat.disabled.chain_broken')
    if (body.timestamp < this.#lastTimestamp) throw this.break('chat.disabled.out_of_order_chat')
    this.#lastTimestamp = body.timestamp
    if (!verify('sha256', this.#signedBytes(body), this.#key, signature)) {
      throw this.break('chat.disabled.invalid_signature')
    }
    return this.#nextIndex++
  }

  /** @param {Body} body */
  #signedBytes({ text, timestamp, salt, lastSeen }) {
    const content = Buffer.from(text)
    const link = [uuidBytes(this.#sender), uuidBytes(this.uuid), bigEndian(4, this.#nextIndex)]
    const words = [bigEndian(8, salt), bigEndian(8, timestamp / 1000n), bigEndian(4, content.length), content]
    return Buffer.concat([bigEndian(4, FORMAT), ...link, ...words, bigEndian(4, lastSeen.length), ...lastSeen])
  }
}

exports.Session = Session
