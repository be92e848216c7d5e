const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const fc = require('fast-check')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { sectionBytes } = require('../../world/minehive_world/protocol/chunk-sections')
const { entryId } = require('../../world/minehive_world/protocol/registries')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { blockState, statesOf } = require('../../world/minehive_world/terrain/block-states')
const { stateIndex } = require('../../world/minehive_world/terrain/chunk')
const { arrivalPlace } = require('../../world/minehive_world/terrain/spawn')
const { Terrain } = require('../../world/minehive_world/terrain/terrain')
const { vanillaLand } = require('../../world/minehive_world/vanilla/land')
const { steppedWorld } = require('./clients')
const { chunkTags, idOf, listOf, meadow, writeLevel, writeRegions } = require('./saves')

function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'minehive-save-'))
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Each chunk is its x and z, and what sets it apart from a meadow. */
function saveOf(t, chunks, below = '.') {
  const folder = scratch(t)
  const tagged = chunks.map(([x, z, options]) => ({ x, z, tags: chunkTags(x, z, options), ...options }))
  writeRegions(path.join(folder, below, 'region'), tagged)
  return folder
}

const open = (folder, spawn = null) => vanillaLand({ folder, spawn }, null)
const noticesOf = (t) => {
  const { mock } = t.mock.method(console, 'error', () => {})
  return () => mock.calls.map((call) => call.arguments[0])
}
const fingerprint = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((name) => [name, fs.statSync(path.join(folder, name))])
    .map(([name, { size, mtimeMs }]) => `${name} ${size} ${mtimeMs}`)

const STATES = ['oak_stairs', 'stone_brick_wall', 'oak_door', 'water'].flatMap(statesOf)
const textOf = ({ name, properties }) => `${name}[${Object.entries(properties).map((pair) => pair.join('='))}]`
const BIOMES = 'plains forest desert swamp jungle river beach taiga savanna ocean meadow'.split(' ')

test('every block state and biome reaches a client as it was saved, whatever the size of the palettes', async (t) => {
  const Column = require('prismarine-chunk')('1.21.4')
  const chunk = fc.integer({ min: -40, max: 40 })
  const sizes = fc.constantFrom(1, 2, 16, 17, 33, 256, 257, STATES.length)
  const kinds = fc.integer({ min: 1, max: BIOMES.length })
  const compression = fc.constantFrom(1, 2, 3, 130)
  const property = fc.property(chunk, chunk, sizes, kinds, compression, (x, z, size, count, compression) => {
    const stateAt = (...at) => STATES[(stateIndex(...at) * 7) % size]
    const biomeAt = (x, y, z) => BIOMES[(((x & 15) >> 2) + 3 * (y >> 2) + 5 * ((z & 15) >> 2)) % count]
    const blockAt = (...at) => (at[1] >> 4 === 3 ? textOf(stateAt(...at)) : 'air')
    const terrain = new Terrain(open(saveOf(t, [[x, z, { blockAt, biomeAt, compression }]])), null)
    const received = new Column({ minY: -64, worldHeight: 384 })
    received.load(sectionBytes(terrain.chunk(x, z)))
    for (let i = 0; i < 4096; i++) {
      const at = new Vec3(i & 15, 48 + (i >> 8), (i >> 4) & 15)
      assert.equal(received.getBlockStateId(at), stateAt(at.x, at.y, at.z).id)
      if (i % 5 === 0) assert.equal(received.getBiome(at), entryId('worldgen/biome', biomeAt(at.x, at.y, at.z)))
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 16 })
})

test('the land ends in a wall at unfinished, missing and older chunks, and nobody arrives on top of it', (t) => {
  const notices = noticesOf(t)
  const chunks = [
    [0, 0, { status: 'full', dataVersion: 2860 }],
    [1, 0, { status: 'minecraft:features' }],
    [0, 1, { dataVersion: 2730 }],
  ]
  const terrain = new Terrain(open(saveOf(t, chunks), [15, 15]), null)
  const names = [15, 16, -1].map((x) => terrain.block(x, 63, 0).name)
  assert.deepEqual([...names, terrain.block(0, 319, 16).name], ['grass_block', 'bedrock', 'bedrock', 'bedrock'])
  for (let i = 0; i < 50; i++) assert.equal(arrivalPlace(terrain, Math.random).y, 64)
  assert.match(notices().join(), /before Minecraft 1.18.*Optimize World.*wall/)
})

test('blocks of other versions and of mods get a stand-in, and the owner is told of each once', (t) => {
  const notices = noticesOf(t)
  const saved = [
    'grass',
    'iron_chain[axis=x]',
    'firefly_bush',
    'copper_chest[facing=east]',
    'some_mod:cog',
    'constructor',
  ]
  const blockAt = (x, y) => (y === 64 && saved[x]) || meadow(x, y)
  const terrain = new Terrain(open(saveOf(t, [[0, 0, { blockAt }]])), null)
  const expected = [
    ['short_grass'],
    ['chain', { axis: 'x' }],
    ['air'],
    ['chest', { facing: 'east' }],
    ['purple_concrete'],
    ['purple_concrete'],
  ]
  assert.deepEqual(
    saved.map((_, x) => terrain.block(x, 64, 3)),
    expected.map((state) => blockState(...state)),
  )
  assert.equal(notices().length, 4)
  assert.match(notices()[2], /has no block some_mod:cog, so purple_concrete stands in/)
})

test('players start where they are told, else at the spawn of level.dat, else on the nearest dry land', (t) => {
  const sea = { blockAt: (_x, y) => (y < 63 ? 'water' : 'air') }
  const chunks = [
    [0, 0, sea],
    [3, 0],
    [-70, 5],
  ]
  for (const below of ['.', 'dimensions/minecraft/overworld']) {
    const folder = saveOf(t, chunks, below)
    assert.deepEqual(open(folder).spawn.toArray(), [56, 64, 8])
    writeLevel(folder, { SpawnX: nbt.int(-1110), SpawnZ: nbt.int(81) })
    assert.deepEqual(open(folder).spawn.toArray(), [-1110, 64, 81])
    writeLevel(folder, { spawn: nbt.comp({ pos: nbt.intArray([50, 70, 1]) }) })
    assert.deepEqual(open(folder).spawn.toArray(), [50, 64, 1])
    assert.deepEqual(open(folder, [60, 3]).spawn.toArray(), [60, 64, 3])
    assert.throws(() => open(folder, [300, 3]), /no finished land at 300,3. Try --spawn 56,8/)
  }
})

test('what is no usable save is refused, with the cause and the fix', (t) => {
  const holding = (...names) => {
    const folder = scratch(t)
    for (const name of names) fs.mkdirSync(path.join(folder, name), { recursive: true })
    return folder
  }
  const server = holding('world/region', 'plugins')
  for (const [folder, message] of [
    [holding('photos'), /not a Minecraft save.*\.minecraft\/saves/],
    [server, /not a Minecraft save.*Try .*world\.$/],
    [path.join(server, 'world/region'), /Try .*world\.$/],
    [holding('db', 'level.dat'), /Bedrock Edition/],
    [holding('region'), /no finished land/],
    [saveOf(t, [[0, 0, { dataVersion: 2730 }]]), /before Minecraft 1.18/],
    [saveOf(t, [[0, 0, { compression: 4 }]]), /LZ4.*region-file-compression=deflate/],
  ]) {
    assert.throws(() => open(folder), message)
  }
})

test('a torn region is named, whatever is wrong with it, and away from the spawn the world goes on', async (t) => {
  const notices = noticesOf(t)
  const folder = saveOf(t, [
    [0, 0],
    [-1, 0],
  ])
  const file = path.join(folder, 'region/r.-1.0.mca')
  const whole = fs.readFileSync(file)
  const end = 8192 + whole.readInt32BE(8192)
  const cut = fc.integer({ min: 1, max: end }).map((length) => whole.subarray(0, length))
  const smudged = fc.integer({ min: 8192, max: end - 9 }).map((at) => Buffer.from(whole).fill(0x55, at + 4, at + 12))
  const property = fc.property(fc.oneof(cut, smudged), (bytes) => {
    fs.writeFileSync(file, bytes)
    assert.throws(() => open(folder, [-5, 5]), /Cannot use the save: .*r\.-1\.0\.mca is torn.*backup/)
    assert.equal(new Terrain(open(folder, [5, 5]), null).block(-5, 70, 5).name, 'bedrock')
  })
  await fc.assert(property, { seed: 1, numRuns: 12 })
  assert.equal(notices().length, 1)
})

test('chests and animals come along once, changes last, and the save is never touched', (t) => {
  noticesOf(t)
  const place = (x) => ({ x: nbt.int(x), y: nbt.int(64), z: nbt.int(2) })
  const item = (slot, name, tags) => ({ Slot: nbt.byte(slot), id: idOf(name), ...tags })
  const levels = nbt.comp({ 'minecraft:efficiency': nbt.int(4), 'minecraft:lunge': nbt.int(1) })
  const components = nbt.comp({ 'minecraft:damage': nbt.int(7), 'minecraft:enchantments': levels })
  const worn = { count: nbt.int(1), components }
  const tag = nbt.comp({ Enchantments: listOf([{ id: idOf('fortune'), lvl: nbt.short(2) }]) })
  const blockEntities = [
    { ...place(2), Items: listOf([item(26, 'iron_axe', worn), item(1, 'copper_sword', { count: nbt.int(1) })]) },
    { ...place(4), Items: listOf([item(3, 'bread', { Count: nbt.byte(12), tag })]) },
  ]
  const blockAt = (x, y, z) => (y === 64 && z === 2 && { 2: 'chest', 4: 'barrel' }[x]) || meadow(x, y)
  const save = saveOf(t, [[0, 0, { blockAt, blockEntities }]])
  const entity = (type, tags) => ({ id: idOf(type), Pos: nbt.list(nbt.double([8.5, 64, 8.5])), ...tags })
  const entities = [
    entity('sheep', { Color: nbt.byte(14), CustomName: nbt.string('{"text":"Dolly"}') }),
    entity('oak_boat', { Passengers: listOf([entity('villager')]) }),
    entity('item_frame'),
  ]
  writeRegions(path.join(save, 'entities'), [{ x: 0, z: 0, tags: { Entities: listOf(entities) } }])
  const before = fingerprint(save)

  const copy = scratch(t)
  const origin = { folder: save, spawn: null }
  new SaveFolder(copy).writeLevel({ seed: '1', flat: false, origin, age: 0, operators: [], items: [] })
  const start = () => steppedWorld([], { folder: new SaveFolder(copy) })
  const first = start()
  assert.match(first.run('data get block 2 64 2 Items'), /\[\{.*Slot: 26b.*\}\]$/)
  assert.match(first.run('data get block 2 64 2 Items'), /"minecraft:damage": 7/)
  assert.match(first.run('data get block 4 64 2 Items[0].count'), /12$/)
  assert.match(first.run('data get block 2 64 2 Items'), /"minecraft:efficiency": 4/)
  assert.match(first.run('data get block 4 64 2 Items'), /"minecraft:fortune": 2/)
  first.run('item replace block 4 64 2 container.3 with air')
  first.run('setblock 5 63 5 gold_block')
  first.world.emit('save')
  assert.deepEqual(fingerprint(save), before)

  // The owner plays on, which does not reach the copy.
  writeRegions(path.join(save, 'region'), [{ x: 0, z: 0, tags: chunkTags(0, 0, { status: 'empty' }) }])
  const second = start()
  assert.ok(second.isBlock('5 63 5', 'gold_block') && second.isBlock('2 64 2', 'chest'))
  assert.match(second.run('data get block 4 64 2 Items'), /\[\]$/)
  assert.deepEqual(
    [...second.world.mobs].map(({ name, wool }) => [name, wool]),
    [
      ['Dolly', 'red_wool'],
      ['Villager', null],
    ],
  )
})
