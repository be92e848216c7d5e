// No real client runs in these tests. They hold the packets to what the protocol asks of a 1.21.4 server.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { after, before, test } = require('node:test')
const data = require('minecraft-data')('1.21.4')
const protocol = require('minecraft-protocol')
const nbt = require('prismarine-nbt')
const { until } = require('./clients')
const { connectRcon, startPracticeWorld } = require('./harness')

const CORE_PACK = { namespace: 'minecraft', id: 'core', version: '1.21.4' }
const REQUIRED_FIELDS = {
  banner_pattern: ['asset_id', 'translation_key'],
  chat_type: ['chat', 'narration'],
  damage_type: ['message_id', 'scaling', 'exhaustion'],
  dimension_type: [
    'has_skylight',
    'has_ceiling',
    'ultrawarm',
    'natural',
    'coordinate_scale',
    'bed_works',
    'min_y',
    'height',
    'logical_height',
    'infiniburn',
    'ambient_light',
    'monster_spawn_light_level',
  ],
  enchantment: ['description', 'supported_items', 'weight', 'max_level', 'min_cost', 'max_cost', 'anvil_cost', 'slots'],
  instrument: ['sound_event', 'use_duration', 'range', 'description'],
  jukebox_song: ['sound_event', 'description', 'length_in_seconds', 'comparator_output'],
  painting_variant: ['asset_id', 'width', 'height'],
  trim_material: ['asset_name', 'ingredient', 'description'],
  trim_pattern: ['asset_id', 'template_item', 'description'],
  wolf_variant: ['wild_texture', 'tame_texture', 'angry_texture', 'biomes'],
  'worldgen/biome': ['has_precipitation', 'temperature', 'downfall', 'effects'],
}

let world
let packets

const connect = (username, version = '1.21.4') =>
  protocol.createClient({ host: world.host, port: world.port, username, version })

/** Every packet up to the end of a join, from a client that claims to know these packs. */
async function recordJoin(packs) {
  const client = connect('Watcher')
  const write = client.write.bind(client)
  client.write = (name, fields) => write(name, name === 'select_known_packs' ? { packs } : fields)
  const seen = []
  client.on('packet', (fields, { name, state }) => seen.push({ name, state, fields }))
  await once(client, 'update_health')
  client.end()
  return seen
}

const named = (name, from = packets) => from.filter((packet) => packet.name === name).map(({ fields }) => fields)
const entriesOf = (registry) => named('registry_data').find(({ id }) => id === `minecraft:${registry}`).entries
const tagsOf = (registry) => named('tags')[0].tags.find(({ tagType }) => tagType === `minecraft:${registry}`).tags
const tagged = (registry, tag) => tagsOf(registry).find(({ tagName }) => tagName === `minecraft:${tag}`).entries

before(async () => {
  world = await startPracticeWorld({ seed: 1 })
  packets = await recordJoin([])
})
after(() => world.stop())

test('login and configuration come in the order that vanilla uses', () => {
  const order = (state) => [...new Set(packets.filter((packet) => packet.state === state).map(({ name }) => name))]
  assert.deepEqual(order('login'), ['compress', 'success'])
  assert.deepEqual(order('configuration'), [
    'custom_payload',
    'feature_flags',
    'select_known_packs',
    'registry_data',
    'tags',
    'finish_configuration',
  ])
  assert.deepEqual(named('select_known_packs')[0].packs, [CORE_PACK])
  const milestones = ['login', 'position', 'game_state_change', 'update_view_position', 'map_chunk']
  assert.deepEqual(
    order('play').filter((name) => milestones.includes(name)),
    milestones,
  )
  assert.equal(order('play')[0], 'login')
  assert.equal(named('game_state_change')[0].reason, 'level_chunks_load_start')
})

test('every synced registry is sent, with the fields that its entries need', () => {
  assert.deepEqual(
    named('registry_data')
      .map(({ id }) => id)
      .sort(),
    Object.keys(REQUIRED_FIELDS).map((id) => `minecraft:${id}`),
  )
  for (const [registry, fields] of Object.entries(REQUIRED_FIELDS)) {
    const entries = entriesOf(registry)
    assert.ok(entries.length > 0 && new Set(entries.map(({ key }) => key)).size === entries.length)
    for (const { key, value } of entries)
      for (const field of fields) assert.ok(field in value.value, `${key} lacks ${field}`)
  }
  const overworld = entriesOf('dimension_type')[named('login')[0].worldState.dimension]
  assert.deepEqual([overworld.key, nbt.simplify(overworld.value).min_y], ['minecraft:overworld', -64])
})

test('biomes and trim materials have the ids and shapes of 1.21.4', () => {
  const biomes = entriesOf('worldgen/biome')
  assert.deepEqual(
    biomes.map(({ key }) => key),
    data.biomesArray.map(({ name }) => `minecraft:${name}`),
  )
  const tracks = biomes.map(({ value }) => nbt.simplify(value).effects.music).filter(Boolean)
  assert.ok(tracks.length > 0 && tracks.every((list) => list[0].weight === 1 && list[0].data.sound))
  const materials = entriesOf('trim_material')
  assert.ok(materials.some(({ key }) => key === 'minecraft:resin'))
  assert.doesNotMatch(JSON.stringify(materials), /item_model_index|override_armor_materials/)
})

test('a client with the core pack gets the same names and no data', async () => {
  const brief = named('registry_data', await recordJoin([CORE_PACK]))
  assert.deepEqual(
    brief,
    named('registry_data').map(({ id, entries }) => ({
      id,
      entries: entries.map(({ key }) => ({ key, value: undefined })),
    })),
  )
})

test('every tag that a registry refers to is sent, and tags hold the ids of 1.21.4', () => {
  const sent = new Set(named('tags')[0].tags.flatMap(({ tags }) => tags.map(({ tagName }) => tagName)))
  const referred = [...JSON.stringify(named('registry_data')).matchAll(/"#(minecraft:[\w/]+)"/g)].map(
    (match) => match[1],
  )
  assert.ok(referred.length > 30)
  assert.deepEqual(
    referred.filter((tag) => !sent.has(tag)),
    [],
  )

  const logs = tagged('block', 'logs').map((id) => data.blocks[id].name)
  assert.ok(logs.includes('pale_oak_log') && logs.every((name) => /_(log|wood|stem|hyphae)$/.test(name)))
  assert.ok(tagged('item', 'pickaxes').every((id) => data.items[id].name.endsWith('_pickaxe')))
  assert.ok(tagged('entity_type', 'arrows').every((id) => data.entities[id].name.endsWith('arrow')))
  assert.ok(tagged('worldgen/biome', 'is_taiga').every((id) => data.biomes[id].name.endsWith('taiga')))
  assert.deepEqual(
    tagged('damage_type', 'is_drowning').map((id) => entriesOf('damage_type')[id].key),
    ['minecraft:drown'],
  )
})

test("a chunk's light arrays match its masks", () => {
  for (const { skyLight, skyLightMask, emptySkyLightMask } of named('map_chunk')) {
    const [lit, dark] = [skyLightMask, emptySkyLightMask].map(([mask]) => mask.valueOf())
    assert.equal(lit & dark, 0n)
    assert.equal(lit.toString(2).replaceAll('0', '').length, skyLight.length)
    assert.ok(skyLight.every((section) => section.length === 2048) && skyLight.at(-1).every((byte) => byte === 255))
  }
})

test('a status ping names the version, and another version is told which to use', async () => {
  const { version, players } = await protocol.ping({ host: world.host, port: world.port, version: '1.21.4' })
  assert.deepEqual(version, { name: '1.21.4', protocol: 769 })
  assert.ok(players.max >= 100)
  const older = connect('Older', '1.21.1').on('error', () => {})
  const [{ reason }] = await new Promise((resolve) => older.once('disconnect', (...args) => resolve(args)))
  assert.deepEqual(JSON.parse(reason), { translate: 'multiplayer.disconnect.incompatible', with: ['1.21.4'] })
})

test('a malformed packet costs only its own connection', async () => {
  const client = connect('Clumsy')
  await once(client, 'update_health')
  client.write('position', { x: Number.NaN, y: 0, z: 0, flags: {} })
  const [{ reason }] = await once(client, 'kick_disconnect')
  assert.equal(nbt.simplify(reason).translate, 'multiplayer.disconnect.invalid_player_movement')
  await until(async () => (await world.rcon('list')).startsWith('There are 0 '))
})

test('the console refuses a wrong password', async () => {
  await assert.rejects(connectRcon(world.host, world.rconPort, 'wrong'), /refused the password/)
})
