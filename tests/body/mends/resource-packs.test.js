const assert = require('node:assert/strict')
const { once } = require('node:events')
const { after, before, test } = require('node:test')
const mineflayer = require('mineflayer')
const { startPracticeWorld } = require('../../world/harness')
const { Bridge, VERSION, eventually } = require('../bridge')
const { ChatServer } = require('../chat-server')

const URL = 'https://packs.invalid/pack.zip'
const [LOADED, ACCEPTED] = [0, 3]
const bridge = new Bridge()
let world

before(async () => {
  world = await startPracticeWorld({ flat: true, resourcePack: URL })
})
after(() => world.stop())

test('stock mineflayer answers a pack in configuration with an id of zeroes', async (t) => {
  const bot = mineflayer.createBot({ host: world.host, port: world.port, username: 'Stock', version: VERSION })
  t.after(() => bot.end())
  const written = t.mock.method(bot._client, 'write')
  await once(bot, 'resourcePack')
  const [name, params] = written.mock.calls.at(-1).arguments
  const bytes = bot._client.serializer.createPacketBuffer({ name, params })
  assert.deepEqual([name, bytes.subarray(1, 17)], ['resource_pack_receive', Buffer.alloc(16)])
})

test('stock mineflayer does not answer a pack during play, and the body does, under any id', async (t) => {
  const server = await ChatServer.start(t, VERSION)
  await Promise.all([server.joinStock('Stock'), server.joinBody(bridge, 'Mended')])
  const uuid = '01234567-89ab-cdef-0123-456789abcdef'
  const answers = []
  for (const [name, client] of server.players) {
    client.on('resource_pack_receive', (answer) => answers.push([name, answer.uuid, answer.result]))
    client.write('add_resource_pack', { uuid, url: URL, hash: '', forced: true })
  }
  await server.caughtUp('Stock', 'Mended')
  assert.deepEqual(answers, [
    ['Mended', uuid, ACCEPTED],
    ['Mended', uuid, LOADED],
  ])
})

test('the body gets into a world that requires a pack, and answers the next one', async () => {
  assert.equal((await bridge.join('Guest', world)).kind, 'spawned')
  await world.rcon('resourcepack Guest https://packs.invalid/other.zip')
  await eventually(async () => (await world.rcon('resourcepack Guest')) === 'Guest: successfully_loaded')
  bridge.leave('Guest')
})
