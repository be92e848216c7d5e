// minecraft-protocol drops a packet with an item that it cannot read, as from a mod, or stops reading altogether.
// An item's kind and count come before its components, so most of a window can be saved.

/** The components that tools and armour commonly have. They are read rightly in every version. */
const TRUSTED = new Set(['damage', 'enchantments', 'repair_cost', 'custom_name', 'lore', 'unbreakable'])
const LARGEST_STACK = 99

/**
 * @typedef {{read(bytes: Buffer, offset: number, type: string): {value: any, size: number}}} Protocol
 * @typedef {{itemCount: number, itemId?: number, addedComponentCount?: number, removedComponentCount?: number,
 *   components?: {type: string}[]}} Slot
 */

/** @type {(itemId: number, itemCount: number) => Slot} */
const plain = (itemId, itemCount) => /** @type {Slot} */ ({ itemCount, itemId, components: [], removeComponents: [] })

/** Fills a slot that could not be read, so that the bot neither takes from it nor puts into it. */
const UNKNOWN = plain(-1, 1)

/** @param {Slot} slot */
function isTrusted({ itemCount, itemId = 0, components = [], addedComponentCount, removedComponentCount }) {
  const isSound = itemId > 0 && addedComponentCount === components.length && removedComponentCount === 0
  return itemCount === 0 || (isSound && components.every(({ type }) => TRUSTED.has(type)))
}

class Cursor {
  /** @param {Protocol} protocol @param {Buffer} bytes */
  constructor(protocol, bytes, offset = 0) {
    this.protocol = protocol
    this.bytes = bytes
    this.offset = offset
  }

  get isAtEnd() {
    return this.offset === this.bytes.length
  }

  /** @param {string} type */
  read(type) {
    const { value, size } = this.protocol.read(this.bytes, this.offset, type)
    this.offset += size
    return value
  }

  /** An item's kind and count, without its components. */
  readHead() {
    const count = this.read('varint')
    return plain(this.read('varint'), count)
  }

  /** @returns {Slot[]} up to the end, or up to the first item that may be misread */
  readTrusted() {
    const slots = []
    while (!this.isAtEnd && this.bytes[this.offset] <= LARGEST_STACK) {
      const start = this.offset
      try {
        /** @type {Slot} */
        const slot = this.read('Slot')
        if (!isTrusted(slot)) throw new RangeError('Doubtful')
        slots.push(slot)
      } catch {
        this.offset = start
        break
      }
    }
    return slots
  }
}

/**
 * Reads the slots from the front up to the first doubtful item, and from the back down to the last one.
 * @param {Cursor} cursor
 * @param {number} count
 * @returns {Slot[]}
 */
function salvageSlots(cursor, count) {
  const front = [...cursor.readTrusted(), cursor.readHead()]
  const missing = count - front.length
  /** @type {Slot[]} */
  let back = []
  for (let start = cursor.offset; start < cursor.bytes.length && back.length < missing; start++) {
    const trial = new Cursor(cursor.protocol, cursor.bytes, start)
    const slots = trial.readTrusted()
    if (trial.isAtEnd && slots.length > back.length) back = slots
  }
  // Zeros at the end of a doubtful item look like empty slots.
  const firstSure = back.length >= missing ? back.length - missing : back.findIndex((slot) => slot.itemCount > 0)
  const sure = firstSure < 0 ? [] : back.slice(firstSure)
  return [...front, ...Array(missing - sure.length).fill(UNKNOWN), ...sure]
}

/**
 * @param {Cursor} cursor after the packet's id
 * @param {string} name
 * @returns {object | undefined} the fields of a packet with slots
 */
function salvage(cursor, name) {
  if (name === 'window_items') {
    const [windowId, stateId, count] = ['ContainerID', 'varint', 'varint'].map((type) => cursor.read(type))
    const items = salvageSlots(cursor, count + 1)
    return { windowId, stateId, carriedItem: items.pop(), items }
  }
  if (name === 'set_player_inventory') return { slotId: cursor.read('varint'), contents: cursor.readHead() }
  if (name !== 'set_slot') return undefined
  const [windowId, stateId, slot] = ['ContainerID', 'varint', 'i16'].map((type) => cursor.read(type))
  return { windowId, stateId, slot, item: cursor.readHead() }
}

/**
 * @param {any} parser minecraft-protocol's, for the game's packets
 * @param {Record<string, string>} names of the packets, by their ids in hexadecimal
 */
function tolerate(parser, names) {
  const parse = parser.parsePacketBuffer.bind(parser)
  parser.parsePacketBuffer = (/** @type {Buffer} */ bytes) => {
    let packet
    let fault
    try {
      packet = parse(bytes)
      if (packet.data.name !== 'window_items' || packet.metadata.size === bytes.length) return packet
    } catch (error) {
      fault = error
    }
    try {
      const cursor = new Cursor(parser.proto, bytes)
      const name = names[`0x${cursor.read('varint').toString(16).padStart(2, '0')}`]
      const params = salvage(cursor, name)
      if (params) return { data: { name, params }, metadata: { size: bytes.length }, buffer: bytes, fullBuffer: bytes }
    } catch (error) {
      fault = error
    }
    if (packet) return packet
    // With this mark the parser skips the packet. Any other error would end its stream.
    throw Object.assign(new Error('A packet could not be read', { cause: fault }), { partialReadError: true })
  }
}

/** @param {Pick<Bot, '_client' | 'registry'>} bot */
function tolerateUnreadableItems({ _client: client, registry }) {
  if (!registry.supportFeature('itemsWithComponents')) return
  const [, [id]] = /** @type {any} */ (registry).protocol.play.toClient.types.packet
  client.on('state', (state) => {
    if (state === 'play') tolerate(/** @type {any} */ (client).deserializer, id.type[1].mappings)
  })
}

module.exports = { tolerateUnreadableItems }
