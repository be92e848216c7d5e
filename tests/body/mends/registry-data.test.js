const assert = require('node:assert/strict')
const { test } = require('node:test')
const loadRegistry = require('prismarine-registry')
const { fillRegistryData } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/registry-data')
const { ChatServer } = require('../chat-server')

const namesOnly = (registries) =>
  Object.values(registries).map(({ id, entries }) => ({
    id,
    entries: [...entries.map(({ key }) => ({ key })), { key: 'example:unheard_of' }],
  }))

test('stock prismarine-registry throws at an entry without data', () => {
  const bare = { id: 'minecraft:dimension_type', entries: [{ key: 'minecraft:overworld' }] }
  assert.throws(() => loadRegistry('1.21.4').loadDimensionCodec(bare), TypeError)
})

for (const version of ['1.20.6', '1.21.4', '26.1']) {
  test(`mended, a bot on ${version} knows the heights, biomes and kinds of chat from their names`, async (t) => {
    const server = await ChatServer.start(t, version, namesOnly)
    const { game, registry } = await server.joinStock('Bot', { mends: [fillRegistryData] })
    assert.deepEqual([game.minY, game.height], [-64, 384])
    assert.deepEqual(registry.dimensionsByName.the_nether, { name: 'the_nether', minY: 0, height: 256 })
    assert.equal(registry.dimensionsByName['example:unheard_of'].height, 384)
    assert.equal(registry.biomesArray.find(({ name }) => name === 'desert').temperature, 2)
    assert.ok(registry.chatFormattingByName['minecraft:msg_command_incoming'])
  })
}
