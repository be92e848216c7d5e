const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const fc = require('fast-check')
const { createDeserializer } = require('minecraft-protocol')
const loadRegistry = require('prismarine-registry')
const {
  tolerateUnreadableItems,
} = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/unreadable-items')
const { standInBot } = require('./stand-in-bot')

const [WINDOW_ITEMS, SET_SLOT, EQUIPMENT] = [0x13, 0x15, 0x60]
const [DAMAGE, CUSTOM_DATA] = [3, 0]
const EMPTY = [0]
const stack = (id, count) => [count, id, 0, 0]
const worn = (id, damage) => [1, id, 1, 0, DAMAGE, damage]
/** Its component holds a text that is longer than the packet. */
const strange = (id, tail) => [1, id, 1, 0, CUSTOM_DATA, 8, 0x7f, 0xff, ...tail]
const windowOf = (slots) => Buffer.from([WINDOW_ITEMS, 0, 1, slots.length, ...slots.flat(), ...EMPTY])
const heads = (items) => items.map(({ itemCount, itemId }) => (itemCount ? [itemCount, itemId] : EMPTY))

const stock = createDeserializer({ state: 'play', version: '1.21.4' })
const client = Object.assign(new EventEmitter(), {
  deserializer: createDeserializer({ state: 'play', version: '1.21.4' }),
})
tolerateUnreadableItems({ _client: client, registry: loadRegistry('1.21.4') })
client.emit('state', 'play')
const parse = (bytes) => client.deserializer.parsePacketBuffer(bytes).data.params

const small = fc.integer({ min: 1, max: 64 })
const ordinary = fc.oneof(
  fc.constant(EMPTY),
  fc.tuple(small, small).map(([id, count]) => stack(id, count)),
  fc.tuple(small, small).map(([id, damage]) => worn(id, damage)),
)
const some = fc.array(ordinary, { maxLength: 20 })

it('saves every slot of a window with one item that stock minecraft-protocol cannot read', async () => {
  // An end that looks just like the start of another item cannot be told from one.
  const tails = fc.array(fc.constantFrom(0, 0, 110, 200, 255), { maxLength: 12 })
  await fc.assert(
    fc.property(some, tails, some, (before, tail, after) => {
      const slots = [...before, strange(9, tail), ...after]
      assert.throws(() => stock.parsePacketBuffer(windowOf(slots)))
      assert.deepEqual(
        heads(parse(windowOf(slots)).items),
        slots.map((slot) => slot.slice(0, 2)),
      )
    }),
    { seed: 1, numRuns: 200 },
  )
})

it('marks the slots between two such items as taken by something unknown', () => {
  const slots = [stack(1, 5), strange(9, [0]), stack(2, 6), strange(9, [0]), EMPTY, stack(3, 7), EMPTY]
  const unknown = [1, -1]
  assert.deepEqual(heads(parse(windowOf(slots)).items), [[5, 1], [1, 9], unknown, unknown, unknown, [7, 3], EMPTY])
})

it('never throws an error that would end the stream, whatever the bytes', async () => {
  await fc.assert(
    fc.property(fc.constantFrom(WINDOW_ITEMS, SET_SLOT, EQUIPMENT), fc.uint8Array({ maxLength: 60 }), (id, rest) => {
      try {
        parse(Buffer.from([id, ...rest]))
      } catch (error) {
        assert.ok(error.partialReadError)
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})

it('keeps a bot listening, and its inventory right', async (test) => {
  const { bot, visit, caughtUp } = await standInBot(test, tolerateUnreadableItems)
  const slots = Array(46)
    .fill(EMPTY)
    .with(9, strange(9, [4, 4]))
    .with(36, stack(1, 12))
  visit.client.writeRaw(Buffer.from([EQUIPMENT, 5, 0, ...strange(9, [])]))
  visit.client.writeRaw(windowOf(slots))
  visit.client.writeRaw(Buffer.from([SET_SLOT, 0, 2, 0, 37, ...strange(2, [])]))
  await caughtUp()
  assert.deepEqual(
    bot.inventory.items().map(({ slot, type, count }) => [slot, type, count]),
    [
      [9, 9, 1],
      [36, 1, 12],
      [37, 2, 1],
    ],
  )
})
