// Chats as the game's own client does, which mineflayer does not. It shares no code with the world or with the bots.

const crypto = require('node:crypto')

const DAY_MS = 86_400_000
let keys

/** One pair for all players of a process, since making one takes a while. */
const testKeys = () => (keys ??= crypto.generateKeyPairSync('rsa', { modulusLength: 2048 }))

const hex = (value, bytes) =>
  BigInt.asUintN(8 * bytes, BigInt(value))
    .toString(16)
    .padStart(2 * bytes, '0')

function signedBytes(sender, session, index, { text, timestamp, salt }, seen) {
  const head = [hex(1, 4), sender, session, hex(index, 4), hex(salt, 8), hex(BigInt(timestamp) / 1000n, 8)]
  const body = [hex(Buffer.byteLength(text), 4), Buffer.from(text).toString('hex'), hex(seen.length, 4)]
  return Buffer.concat([Buffer.from([...head, ...body].join('').replaceAll('-', ''), 'hex'), ...seen])
}

function javaHash(numbers) {
  let hash = 1
  for (const number of numbers) hash = (Math.imul(hash, 31) + number) | 0
  return hash
}

class GameChat {
  /** Every line with a sender. `isAuthentic` says that its signature holds for the lines that it claims to follow. */
  heard = []
  #window = Array(20).fill(null)
  #unreported = 0
  #cache = []
  #sessions = new Map()
  #session = null
  #index = 0

  /** @param client one of minecraft-protocol, before it has joined */
  constructor(client) {
    this.client = client
    // The library's own bookkeeping would acknowledge each line a second time.
    client.once('playerJoin', () => Object.assign(client._lastSeenMessages, { push: () => false }))
    client.on('player_info', ({ data }) => {
      for (const { uuid, chatSession } of data) if (chatSession) this.#sessions.set(uuid, chatSession)
    })
    client.on('player_chat', (packet) => this.#hear(packet))
  }

  openSession(expireTime = Date.now() + DAY_MS) {
    this.#session = crypto.randomUUID()
    this.#index = 0
    this.client.write('chat_session_update', {
      sessionUUID: this.#session,
      expireTime: BigInt(expireTime),
      publicKey: testKeys().publicKey.export({ type: 'spki', format: 'der' }),
      signature: Buffer.alloc(512),
    })
  }

  /** `changes` replace fields of the packet after it has been signed. */
  say(line, changes = {}) {
    const command = line.startsWith('/') && line.slice(1)
    const text = command ? /^(?:say|(?:msg|tell|w) \S+) (.+)/.exec(command)?.[1] : line
    if (text === undefined) return this.client.write('chat_command', { command })

    const seen = this.#window.filter(Boolean)
    const body = { text, timestamp: BigInt(Date.now()), salt: crypto.randomBytes(8).readBigInt64BE() }
    const bytes = this.#session && signedBytes(this.client.uuid, this.#session, this.#index++, body, seen)
    const signature = bytes ? crypto.sign('sha256', bytes, testKeys().privateKey) : undefined
    const acknowledged = Buffer.alloc(3)
    acknowledged.writeUIntLE(2 ** 20 - 2 ** (20 - seen.length), 0, 3)
    const checksum = javaHash(seen.map((each) => javaHash(new Int8Array(each)))) & 0xff || 1
    const count = this.#takeUnreported()
    if (command) {
      const argumentSignatures = signature ? [{ argumentName: 'message', signature }] : []
      // minecraft-data has this byte as a signed one in this packet of this version alone.
      const byte = this.client.version === '1.21.11' ? (checksum << 24) >> 24 : checksum
      const fields = { command, argumentSignatures, messageCount: count, acknowledged, checksum: byte }
      this.client.write('chat_command_signed', { ...body, ...fields, ...changes })
    } else {
      const fields = { message: text, signature, offset: count, acknowledged, checksum }
      this.client.write('chat_message', { ...body, ...fields, ...changes })
    }
  }

  #takeUnreported() {
    const count = this.#unreported
    this.#unreported = 0
    return count
  }

  #hear({ senderUuid: sender, index, signature, plainMessage: text, timestamp, salt, previousMessages }) {
    if (!signature) return this.heard.push({ sender, text, isAuthentic: false })
    const seen = previousMessages.map((each) => each.signature ?? this.#cache[each.id - 1])
    const { uuid, publicKey } = this.#sessions.get(sender)
    const key = { key: publicKey.keyBytes, format: 'der', type: 'spki' }
    const bytes = signedBytes(sender, uuid, index, { text, timestamp, salt }, seen)
    this.heard.push({ sender, text, signature, isAuthentic: crypto.verify('sha256', bytes, key, signature) })

    const waiting = [...seen, signature]
    const fresh = [...waiting]
    for (let place = 0; place < 128 && waiting.length > 0; place++) {
      const old = this.#cache[place]
      this.#cache[place] = waiting.pop()
      if (old && !fresh.some((each) => each.equals(old))) waiting.unshift(old)
    }
    if (this.#window.at(-1)?.equals(signature)) return
    this.#window = [...this.#window.slice(1), signature]
    if (++this.#unreported > 64) this.client.write('message_acknowledgement', { count: this.#takeUnreported() })
  }
}

module.exports = { GameChat, testKeys }
