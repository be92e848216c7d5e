const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { acknowledged, droppedItems, received, settled, until, useFlatWorld } = require('./clients')

const scene = useFlatWorld()
const [START, FINISH] = [0, 2]
const UP = new Vec3(0, 1, 0)

const digPacket = (bot, status, location) => acknowledged(bot, 'block_dig', { status, location, face: 1 })

const placePacket = (bot, location) =>
  acknowledged(bot, 'block_place', { location, hand: 0, direction: 1, cursorX: 0.5, cursorY: 1, cursorZ: 0.5 })

async function dig(bot, name) {
  await bot.dig(await scene.put(bot, [3, 0, 0], name), true)
  await until(() => scene.isBlock(scene.at(3, 0, 0), 'air'))
}

test('stone dug with a pickaxe drops cobblestone and wears the tool, until it breaks', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'golden_pickaxe[damage=30]')
  await dig(al, 'stone')
  assert.equal((await until(() => droppedItems(al)[0])).getDroppedItem().name, 'cobblestone')
  await until(() => al.heldItem.durabilityUsed === 31)
  await dig(al, 'stone')
  assert.equal(await scene.count(al, 'golden_pickaxe'), 0)
  await until(() => al.heldItem === null)
})

test('a block dug without its tool drops nothing', async () => {
  const al = await scene.join('Al')
  await dig(al, 'snow_block')
  assert.equal(await scene.rcon('kill @e[type=item]'), 'No entity was found')
})

test('a dig that is declared finished too early ends only when its time is up', async () => {
  const al = await scene.join('Al')
  const obsidian = await scene.put(al, [2, 0, 0], 'obsidian')
  await digPacket(al, START, obsidian.position)
  await digPacket(al, FINISH, obsidian.position)
  assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'obsidian'))

  const bo = await scene.join('Bo')
  const dirt = await scene.put(bo, [0, 0, 2], 'dirt')
  await digPacket(bo, START, dirt.position)
  await digPacket(bo, FINISH, dirt.position)
  await until(() => scene.isBlock(scene.at(0, 0, 2), 'air'))
  assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'obsidian'))
})

test('a dig in adventure mode is answered with the true block, and one out of reach is only acknowledged', async () => {
  const al = await scene.join('Al')
  for (const [x, gameMode, answers] of [
    [7, 'survival', 0],
    [2, 'adventure', 1],
  ]) {
    await scene.rcon(`gamemode ${gameMode} Al`)
    const slime = await scene.put(al, [x, 0, 0], 'slime_block')
    al.received.length = 0
    await digPacket(al, START, slime.position)
    assert.ok(await scene.isBlock(scene.at(x, 0, 0), 'slime_block'))
    assert.deepEqual(
      received(al, 'block_change').map(({ type }) => type),
      Array(answers).fill(slime.stateId),
    )
  }
})

test('a placed block is used up, turned as clicked and seen by others', async () => {
  const [al, bo] = [await scene.join('Al'), await scene.join('Bo', -3, 0)]
  await scene.give(al, 'oak_log 2')
  await al.placeBlock(al.blockAt(scene.block(2, -1, 0)), UP)
  await al.placeBlock(al.blockAt(scene.block(2, 0, 0)), new Vec3(0, 0, 1))
  assert.ok(await scene.isBlock(scene.at(2, 0, 0), 'oak_log[axis=y]'))
  assert.ok(await scene.isBlock(scene.at(2, 0, 1), 'oak_log[axis=z]'))
  assert.equal(await scene.count(al, 'oak_log'), 0)
  await until(() => bo.blockAt(scene.block(2, 0, 1)).name === 'oak_log')
})

test('nothing is placed inside a player or out of reach', async () => {
  const al = await scene.join('Al')
  await scene.join('Bo', 2, 0)
  await scene.give(al, 'stone')
  for (const x of [0, 2, 7]) {
    al.received.length = 0
    await placePacket(al, scene.block(x, -1, 0))
    assert.ok(await scene.isBlock(scene.at(x, 0, 0), 'air'))
    assert.equal(received(al, 'block_change').at(-1)?.type, x === 7 ? undefined : 0)
  }
  assert.equal(await scene.count(al, 'stone'), 1)
})

test('a block replaces grass, and a torch falls with its support', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'dirt', 'torch')
  await scene.put(al, [3, 0, 0], 'short_grass')
  await placePacket(al, scene.block(3, -1, 0))
  al.setQuickBarSlot(1)
  await placePacket(al, scene.block(3, 0, 0))
  assert.ok(await scene.isBlock(scene.at(3, 1, 0), 'torch'))
  await scene.put(al, [3, 0, 0], 'air')
  await settled(al)
  assert.equal((await until(() => droppedItems(al)[0])).getDroppedItem().name, 'torch')
})
