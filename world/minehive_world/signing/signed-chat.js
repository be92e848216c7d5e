const { MESSAGE_ARGUMENT, messageIn } = require('./command-tree')
const { LastSeen } = require('./last-seen')
const { ChatRefusal } = require('./refusal')
const { Session } = require('./session')

/** @typedef {import('./session').Body & {sender: string, index: number, signature?: Buffer}} Line what a player said */

const CACHED_SIGNATURES = 128
const WRONG_ARGUMENTS = 'chat.disabled.invalid_command_signature'

/**
 * Vanilla's checks of one player's chat, for any version from 1.20.5. As on a LAN world, a player may have a key or
 * not. Packets go in and fields come out, and a failed check throws a ChatRefusal.
 */
class SignedChat {
  /** @type {Session | null} */
  session = null
  #lastSeen = new LastSeen()
  /** @type {Buffer[]} the signatures that the client remembers, newest first, which are sent as their place */
  #cache = []
  #linesSent = 0
  #uuid

  /** @param {string} uuid */
  constructor(uuid) {
    this.#uuid = uuid
  }

  /** Whether the client has left too many lines unacknowledged. */
  get isOverdue() {
    return this.#lastSeen.isOverdue
  }

  /**
   * @param {import('./session').SessionPacket} packet
   * @returns {boolean} whether the key is a new one
   */
  openSession(packet) {
    const session = new Session(this.#uuid, packet)
    const [old, fresh] = [this.session?.publicKey, session.publicKey]
    if (old?.expireTime === fresh.expireTime && old.keyBytes.equals(fresh.keyBytes)) return false
    if (old && fresh.expireTime < old.expireTime) throw new ChatRefusal('multiplayer.disconnect.expired_public_key')
    this.session = session
    return true
  }

  /** @param {{count: number}} packet */
  acknowledge({ count }) {
    this.#lastSeen.advance(count)
  }

  /**
   * @param {any} packet a chat_message
   * @returns {Line}
   */
  readMessage(packet) {
    return this.#line(packet.message, packet.signature, packet, this.#lastSeen.apply(packet))
  }

  /**
   * @param {any} packet a chat_command_signed
   * @returns {Line | undefined} the message in the command, if it has one
   */
  readCommand(packet) {
    const lastSeen = this.#lastSeen.apply({ ...packet, offset: packet.messageCount })
    const text = messageIn(packet.command)
    let line
    for (const { argumentName, signature } of packet.argumentSignatures) {
      if (text === undefined || argumentName !== MESSAGE_ARGUMENT) {
        throw this.session?.break(WRONG_ARGUMENTS) ?? new ChatRefusal(WRONG_ARGUMENTS)
      }
      line = this.#line(text, signature, packet, lastSeen)
    }
    return line ?? (text === undefined ? undefined : this.#line(text, undefined, packet, lastSeen))
  }

  /**
   * Notes that this player is sent a line.
   * @param {Line} line
   * @returns {object} the fields of its player_chat, but for the chat type and the names
   */
  relay({ sender, index, signature, text, timestamp, salt, lastSeen }) {
    const previousMessages = lastSeen.map((seen) => {
      const id = 1 + this.#cache.findIndex((cached) => cached.equals(seen))
      return id === 0 ? { id, signature: seen } : { id }
    })
    if (signature) {
      const newest = [signature, ...[...lastSeen].reverse()]
      const older = this.#cache.filter((cached) => !newest.some((each) => each.equals(cached)))
      this.#cache = [...newest, ...older].slice(0, CACHED_SIGNATURES)
      this.#lastSeen.add(signature)
    }
    const body = { plainMessage: text, timestamp, salt, previousMessages }
    return { globalIndex: this.#linesSent++, senderUuid: sender, index, signature, ...body, filterType: 0 }
  }

  /**
   * @param {string} text
   * @param {Buffer | undefined} signature
   * @param {{timestamp: bigint, salt: bigint}} packet
   * @param {Buffer[]} lastSeen
   * @returns {Line}
   */
  #line(text, signature, { timestamp, salt }, lastSeen) {
    const sender = this.#uuid
    if (!this.session) return { sender, index: 0, text, timestamp: BigInt(Date.now()), salt: 0n, lastSeen: [] }
    const body = { text, timestamp: BigInt(timestamp), salt: BigInt(salt), lastSeen }
    return { sender, index: this.session.accept(signature, body), signature, ...body }
  }
}

exports.SignedChat = SignedChat
