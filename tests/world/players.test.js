const assert = require('node:assert/strict')
const { test } = require('node:test')
const { join, kickKey, received, settled, until, useFlatWorld } = require('./clients')

const scene = useFlatWorld()

function heard(bot) {
  const lines = []
  bot.on('messagestr', (line) => lines.push(line))
  return lines
}

test('players see each other arrive, hold things, walk, teleport and leave', async () => {
  const al = await scene.join('Al')
  const bo = await scene.join('Bo', 2, 0)
  const isSeenTruly = () => al.players.Bo?.entity?.position.distanceTo(bo.entity.position) < 0.01
  await until(isSeenTruly)
  assert.deepEqual(Object.keys(bo.players).sort(), ['Al', 'Bo'])
  assert.equal(al.players.Bo.entity.type, 'player')

  await scene.give(bo, 'stick')
  await until(() => al.players.Bo.entity.heldItem?.name === 'stick')
  bo.setControlState('forward', true)
  await until(() => bo.entity.position.z > scene.block(0, 0, 2).z)
  bo.setControlState('forward', false)
  await until(isSeenTruly)
  await scene.move(bo, 30, 30)
  await until(isSeenTruly)
  await scene.move(bo, 0, 600)
  await until(() => !al.players.Bo.entity)
  await scene.move(bo, 1, 1)
  await until(isSeenTruly)
  bo.quit()
  await until(() => !al.players.Bo)
})

test('a second login kicks the first, and keeps the offline UUID and the inventory', async () => {
  const first = await scene.join('Notch')
  assert.equal(first.player.uuid, 'b50ad385-829d-3141-a216-7e7d7539ba7f')
  assert.equal(first.game.gameMode, 'survival')
  await scene.give(first, 'bread 3')
  const second = await join(scene.world, 'Notch')
  assert.equal(await kickKey(first), 'multiplayer.disconnect.duplicate_login')
  await until(() => second.inventory.items()[0]?.count === 3)
  assert.match(await scene.rcon('list'), /^There are 1 of a max of \d+ players online: Notch$/)
})

test('a player who leaps far in one packet is sent back', async () => {
  const al = await scene.join('Al')
  const before = await scene.rcon('data get entity Al Pos')
  const teleports = received(al, 'position').length
  al._client.write('position', { ...al.entity.position.offset(50, 0, 0), flags: { onGround: true } })
  await until(() => received(al, 'position').length > teleports)
  assert.equal(await scene.rcon('data get entity Al Pos'), before)
})

test("chat carries its sender's UUID, and a whisper reaches only its target", async () => {
  const [al, bo, cy] = [await scene.join('Al'), await scene.join('Bo'), await scene.join('Cy')]
  const [alHeard, boHeard, cyHeard] = [al, bo, cy].map(heard)
  for (const line of ['/tell Bo one', '/msg Bo two', '/w Bo three', '<Cy> hi 🐝']) al.chat(line)
  await until(() => [alHeard, boHeard, cyHeard].every((lines) => lines.includes('<Al> <Cy> hi 🐝')))
  assert.equal(received(cy, 'player_chat').at(-1).senderUuid, al.player.uuid)
  assert.deepEqual(
    boHeard.filter((line) => line.includes('whispers')),
    ['one', 'two', 'three'].map((word) => `Al whispers to you: ${word}`),
  )
  assert.ok(alHeard.includes('You whisper to Bo: one'))
  assert.ok(!cyHeard.some((line) => line.includes('whisper')))
  assert.equal(await scene.rcon('say hello'), '')
  await until(() => cyHeard.includes('[Rcon] hello'))
})

test('nine lines at once are allowed, a flood is kicked, and an operator may flood', async () => {
  const [al, bo] = [await scene.join('Al'), await scene.join('Bo')]
  for (let line = 0; line < 9; line++) al.chat('hi')
  await settled(al)
  for (let line = 0; line < 30; line++) al.chat('/list')
  assert.equal(await kickKey(al), 'disconnect.spam')
  await scene.rcon('op Bo')
  for (let line = 0; line < 30; line++) bo.chat('hi')
  await settled(bo)
  assert.deepEqual(received(bo, 'kick_disconnect'), [])
})

test('illegal characters and overlong lines are kicked', async () => {
  for (const text of ['§cred', 'a\tb', 'a\x7f']) {
    const al = await scene.join('Al')
    al.chat(text)
    assert.equal(await kickKey(al), 'multiplayer.disconnect.illegal_characters')
  }
  const al = await scene.join('Al')
  al._client.chat('x'.repeat(256))
  await until(() => received(al, 'player_chat').length === 1)
  al._client.chat('x'.repeat(257))
  assert.equal(await kickKey(al), 'disconnect.genericReason')
})

test("a player's commands obey their op status", async () => {
  const al = await scene.join('Al')
  const lines = heard(al)
  al.chat('/give Al diamond')
  await until(() => lines.some((line) => line.startsWith('Unknown or incomplete command')))
  assert.equal(await scene.count(al, 'diamond'), 0)
  assert.equal(await scene.rcon('op Al'), 'Made Al a server operator')
  assert.equal(await scene.rcon('op Al'), 'Nothing changed. The player already is an operator')
  al.chat('/give @s diamond 2')
  await until(() => lines.includes('Gave 2 [Diamond] to Al'))
  assert.equal(await scene.rcon('deop Al'), 'Made Al no longer a server operator')
  al.chat('/clear')
  await settled(al)
  assert.equal(await scene.count(al, 'diamond'), 2)
})
