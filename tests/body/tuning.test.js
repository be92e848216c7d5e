// Each replacement on the hot path is held to what the stock library does with the same input.

const BODY = '../../services/bot-runtime/minehive_runtime/body'
require(`${BODY}/client/tuning/modules`)
const assert = require('node:assert/strict')
const { EventEmitter, once } = require('node:events')
const { it } = require('node:test')
const { setImmediate: nextTurn } = require('node:timers/promises')
const fc = require('fast-check')
const { Client, createDeserializer } = require('minecraft-protocol')
const { createFramer, createSplitter } = require('minecraft-protocol/src/transforms/framing')
const mineflayer = require('mineflayer')
const { Physics, PlayerState } = require('prismarine-physics')
const loadRegistry = require('prismarine-registry')
const { Vec3 } = require('vec3')
const { stateTable } = require(`${BODY}/world/terrain/states`)
const { stepOnSharedBeat } = require(`${BODY}/client/tuning/beats`)
const { columnReader } = require(`${BODY}/client/tuning/columns`)
const { entityMoves } = require(`${BODY}/client/tuning/entity-moves`)
const { tunePhysics } = require(`${BODY}/client/tuning/physics`)
const { splitPackets } = require(`${BODY}/client/tuning/splitter`)

const SEEDED = { seed: 1, numRuns: 50 }
const VERSIONS = ['1.20', '1.21.4', '26.1']
const registry = loadRegistry('1.21.4')
const upTo = (max) => fc.integer({ min: 0, max })
const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 })

function writeInReads(stream, bytes, size) {
  for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size))
}

it('splits a stream into its packets wherever the reads end', async () => {
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 300 }), fc.constantFrom(127, 128, 16_383, 16_384)))
  const property = fc.asyncProperty(sizes, fc.integer({ min: 1, max: 500 }), async (lengths, readSize) => {
    const packets = lengths.map((length, index) => Buffer.alloc(length, 200 + index))
    const framer = createFramer()
    const splitter = createSplitter()
    splitPackets({ splitter })
    const received = []
    splitter.on('data', (packet) => received.push(packet))
    framer.on('data', (bytes) => writeInReads(splitter, bytes, readSize))
    framer.on('end', () => splitter.end())
    for (const packet of packets) framer.write(packet)
    framer.end()
    await new Promise((resolve) => splitter.on('end', resolve))
    assert.deepEqual(received, packets)
  })
  await fc.assert(property, SEEDED)
})

const entityPacket = fc.tuple(
  fc.constantFrom('rel_entity_move', 'entity_look', 'entity_move_look', 'entity_head_rotation', 'entity_destroy'),
  fc.record({
    entityId: fc.constantFrom(1, 128, 2 ** 31 - 1),
    ...Object.fromEntries(['dX', 'dY', 'dZ'].map((name) => [name, signed(16)])),
    ...Object.fromEntries(['yaw', 'pitch', 'headYaw'].map((name) => [name, signed(8)])),
  }),
)

/** Both ends of a game that has begun, with no socket between them. */
async function game(version, threshold) {
  const [server, client] = [true, false].map((isServer) => new Client(isServer, version))
  const bot = mineflayer.createBot({ client, version, loadInternalPlugins: false, plugins: { entities: true } })
  await once(bot, 'inject_allowed')
  for (const end of [server, client]) {
    end.state = 'play'
    if (threshold) end.compressionThreshold = threshold
  }
  const moves = []
  bot.on('entityMoved', ({ id, position, yaw, pitch, headYaw }) => moves.push([id, `${position}`, yaw, pitch, headYaw]))
  return { server, client, bot, moves }
}

for (const [version, threshold] of VERSIONS.map((version, index) => [version, [0, 256, 10][index]])) {
  it(`moves entities as mineflayer does, in ${version} with compression from ${threshold || 'no'} bytes`, async () => {
    const [stock, tuned] = [await game(version, threshold), await game(version, threshold)]
    const shortcut = entityMoves(tuned.bot)
    let shortcuts = 0
    splitPackets(tuned.client, (bytes, start) => shortcut(bytes, start) && ++shortcuts > 0)
    const sent = []
    stock.server.framer.on('data', (bytes) => sent.push(bytes))
    const batches = fc.array(fc.tuple(fc.array(entityPacket, { maxLength: 8 }), fc.boolean()))
    const property = fc.asyncProperty(batches, fc.integer({ min: 1, max: 200 }), async (batches, readSize) => {
      for (const [packets, isBundle] of batches) {
        const whole = packets.map(([name, fields]) => [name, { ...fields, entityIds: [fields.entityId] }])
        if (isBundle) stock.server.writeBundle(whole)
        else for (const packet of whole) stock.server.write(...packet)
      }
      await nextTurn()
      const bytes = Buffer.concat(sent.splice(0))
      stock.client.splitter.write(bytes)
      writeInReads(tuned.client.splitter, bytes, readSize)
      await nextTurn()
      assert.deepEqual(tuned.moves.splice(0), stock.moves.splice(0))
    })
    await fc.assert(property, SEEDED)
    assert.ok(shortcuts > 50, `${shortcuts} packets took the shortcut`)
  })
}

for (const version of VERSIONS) {
  it(`shares a chunk between bots, and shows each only its own changes, in ${version}`, async () => {
    const Column = require('prismarine-chunk')(version)
    const size = { minY: -16, worldHeight: 48 }
    const read = columnReader(loadRegistry(version))
    const changes = fc.array(fc.tuple(upTo(1), fc.constantFrom(-16, 0, 17), upTo(15), upTo(40)), { maxLength: 60 })
    const apply = (column, list) => {
      for (const [x, y, z, state] of list) column.setBlockStateId(new Vec3(x, y, z), state)
      return column
    }
    const property = fc.property(changes, changes, changes, (land, mine, yours) => {
      const data = apply(new Column(size), land).dump()
      const columns = [read(data, size), read(Buffer.from(data), size), read(data, size)]
      assert.equal(columns[0].sections[0], columns[1].sections[0])
      for (const [index, own] of [mine, yours, []].entries()) apply(columns[index], own)
      for (const [index, own] of [mine, yours, []].entries()) {
        assert.deepEqual(columns[index].dump(), apply(apply(new Column(size), land), own).dump())
        assert.equal(columns[index].fingerprint === undefined, own.length > 0)
      }
    })
    await fc.assert(property, SEEDED)
  })
}

it('reads light as buffers', () => {
  const version = '1.21.8'
  columnReader(loadRegistry(version))
  const [id, place, masks, skyLight, blockLight] = [0x2a, [1, 2], [0, 0, 0, 0], [2, 2, 1, 2, 1, 3], [1, 1, 4]]
  const bytes = Buffer.of(id, ...place, ...masks, ...skyLight, ...blockLight)
  const { name, params } = createDeserializer({ version, state: 'play' }).parsePacketBuffer(bytes).data
  assert.equal(name, 'update_light')
  assert.deepEqual([params.skyLight, params.blockLight], [[Buffer.of(1, 2), Buffer.of(3)], [Buffer.of(4)]])
})

const SCENERY = ['air', 'air', 'stone', 'water', 'lava', 'ladder', 'oak_slab', 'cobweb', 'slime_block', 'oak_trapdoor']
const stateOf = stateTable(registry, {})

/** A player on a stone floor at y = 0, with its own blocks. */
function player() {
  const blocks = new Map()
  const stone = registry.blocksByName.stone.defaultState
  const counts = { reads: 0 }
  const at = (x, y, z) => {
    counts.reads++
    return stateOf(blocks.get(`${x},${y},${z}`) ?? (y < 0 ? stone : 0))
  }
  const getBlock = (point) => {
    const position = point.floored()
    return Object.assign(Object.create(at(position.x, position.y, position.z).template), { position })
  }
  const entity = { position: new Vec3(0.5, 0, 0.5), velocity: new Vec3(0, 0, 0), yaw: 1, pitch: 0, effects: {} }
  const bot = Object.assign(new EventEmitter(), { version: '1.21.4', entity, inventory: { slots: [] }, jumpTicks: 0 })
  bot.physics = Physics(registry, { getBlock })
  const control = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }
  const happenings = {
    block(x, y, z, state) {
      blocks.set(`${x},${y},${z}`, state)
      bot.emit('blockUpdate', null, { position: new Vec3(x, y, z) })
    },
    push: (x, y) => entity.velocity.translate(x / 10, y / 10, 0),
    teleport: (x, y) => entity.position.set(x + 0.5, y, 0.5),
    control: (name, on) => Object.assign(control, { [name]: on }),
    levitate: (on) =>
      Object.assign(entity, { effects: on ? { [registry.effectsByName.Levitation.id]: { amplifier: 0 } } : {} }),
  }
  const step = () => bot.physics.simulatePlayer(new PlayerState(bot, control), { getBlock }).apply(bot)
  return { bot, terrain: { at }, happenings, step, counts }
}

it('moves a player exactly as stock physics does, whatever happens while it rests', async () => {
  const near = fc.integer({ min: -1, max: 1 })
  const state = fc.tuple(fc.constantFrom(...SCENERY), upTo(15)).map(([name, variant]) => {
    const { minStateId, maxStateId } = registry.blocksByName[name]
    return Math.min(minStateId + variant, maxStateId)
  })
  const rarely = upTo(3).map((number) => number === 0)
  const happening = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constant('block'), near, near, near, state) },
    fc.tuple(fc.constantFrom('push', 'teleport'), near, upTo(2)),
    fc.tuple(fc.constant('control'), fc.constantFrom('forward', 'left', 'jump', 'sprint', 'sneak'), rarely),
    fc.tuple(fc.constant('levitate'), rarely),
  )
  const property = fc.property(fc.array(fc.tuple(happening, upTo(30)), { minLength: 8, maxLength: 20 }), (story) => {
    const [stock, tuned] = [player(), player()]
    tunePhysics(tuned.bot, tuned.terrain)
    for (const [[name, ...args], steps] of story) {
      for (const each of [stock, tuned]) {
        each.happenings[name](...args)
        for (let step = 0; step < steps; step++) each.step()
      }
      assert.deepEqual(tuned.bot.entity, stock.bot.entity)
    }
  })
  await fc.assert(property, { ...SEEDED, numRuns: 200 })
})

it('reads no block while a player stands still', () => {
  const { bot, terrain, step, counts } = player()
  tunePhysics(bot, terrain)
  for (let settling = 0; settling < 5; settling++) step()
  const { reads } = counts
  step()
  assert.ok(reads > 0)
  assert.equal(counts.reads, reads)
})

it('steps a bot on the shared beat from its login to its end', async () => {
  const { setInterval } = globalThis
  const [bot, witness] = [new EventEmitter(), new EventEmitter()]
  let steps = 0
  for (const each of [bot, witness]) {
    stepOnSharedBeat(each)
    each.on('login', () => globalThis.setInterval(() => each.emit('step'), 50))
    each.emit('login')
  }
  assert.equal(globalThis.setInterval, setInterval)
  const keepAlive = setInterval(() => {}, 1000)
  bot.on('step', () => steps++)
  await once(bot, 'step')
  bot.emit('end')
  for (let beat = 0; beat < 3; beat++) await once(witness, 'step')
  clearInterval(keepAlive)
  assert.equal(steps, 1)
})
