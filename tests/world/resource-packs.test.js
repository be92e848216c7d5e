const assert = require('node:assert/strict')
const { once } = require('node:events')
const { after, before, test } = require('node:test')
const { createClient } = require('minecraft-protocol')
const nbt = require('prismarine-nbt')
const { until } = require('./clients')
const { launchWorld, startPracticeWorld } = require('./harness')

const URL = 'https://packs.invalid/pack.zip'
const [LOADED, DECLINED, FAILED, ACCEPTED, DOWNLOADED] = [0, 1, 2, 3, 4]
const OTHER_ID = '0'.repeat(32)
let world

before(async () => {
  world = await startPracticeWorld({ flat: true, resourcePack: URL })
})
after(() => world.stop())

async function offered(t, username) {
  const client = createClient({ host: world.host, port: world.port, username, version: '1.21.4' })
  t.after(() => client.end())
  const [pack] = await once(client, 'add_resource_pack')
  return { client, pack, answer: (result, uuid = pack.uuid) => client.write('resource_pack_receive', { uuid, result }) }
}

test('the login waits for a last word under the right id, and declining gets a kick', async (t) => {
  const { client, pack, answer } = await offered(t, 'Al')
  assert.deepEqual([client.state, pack.url, pack.forced], ['configuration', URL, true])
  const finished = t.mock.fn()
  client.on('finish_configuration', finished)
  answer(LOADED, OTHER_ID)
  answer(ACCEPTED)
  answer(DOWNLOADED)
  answer(DECLINED)
  const [{ reason }] = await once(client, 'disconnect')
  assert.equal(nbt.simplify(reason).translate, 'multiplayer.requiredTexturePrompt.disconnect')
  assert.equal(finished.mock.callCount(), 0)
})

test('the console sends a pack during play, and tells what became of it', async (t) => {
  const { client, answer } = await offered(t, 'Bo')
  answer(LOADED)
  await once(client, 'update_health')
  assert.equal(await world.rcon('resourcepack Bo'), 'Bo: none sent')
  const pushed = once(client, 'add_resource_pack')
  assert.equal(await world.rcon(`resourcepack Bo ${URL}?2`), 'Sent a resource pack to Bo')
  const [{ uuid }] = await pushed
  assert.equal(await world.rcon('resourcepack Bo'), 'Bo: no answer')
  answer(LOADED)
  answer(FAILED, uuid)
  await until(async () => (await world.rcon('resourcepack Bo')) === 'Bo: failed_download')
})

test('what is not an address is refused', async () => {
  await assert.rejects(launchWorld(['--resource-pack', 'pack.zip']).ready, /give an address that starts with http/)
})
