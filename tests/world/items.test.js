const assert = require('node:assert/strict')
const { test } = require('node:test')
const { droppedItems, received, settled, until, useFlatWorld } = require('./clients')

const scene = useFlatWorld()

/** A number from the one dropped item's data. */
async function itemData(path) {
  const reply = await scene.rcon(`data get entity @e[type=item,limit=1] ${path}`)
  return Number.parseFloat(reply.split(': ').at(-1))
}

async function tossHeld(bot) {
  await bot.tossStack(bot.heldItem)
  await settled(bot)
}

test('a tossed stack is seen for what it is, and taken whole', async () => {
  const [al, bo] = [await scene.join('Al'), await scene.join('Bo', 0, 3)]
  await scene.give(al, 'bread 5')
  await tossHeld(al)
  const { name, count } = (await until(() => droppedItems(bo)[0])).getDroppedItem()
  assert.deepEqual([count, name], [5, 'bread'])
  await until(async () => (await scene.count(bo, 'bread')) === 5)
  const pickup = await until(() => received(al, 'collect')[0])
  assert.deepEqual([pickup.collectorEntityId, pickup.pickupItemCount], [bo.entity.id, 5])
})

test('a wall stops an item, which then falls with its floor', async () => {
  const al = await scene.join('Al')
  await scene.rcon(`fill ${scene.at(-1, 0, 3)} ${scene.at(1, 3, 3)} stone`)
  await scene.give(al, 'stick')
  await tossHeld(al)
  await until(async () => (await itemData('Pos[1]')) === -60)
  assert.ok((await itemData('Pos[2]')) < scene.block(0, 0, 3).z)
  await scene.rcon(`fill ${scene.at(-1, -1, 2)} ${scene.at(1, -1, 2)} air`)
  await until(() => Math.abs(droppedItems(al)[0]?.position.y + 61) < 0.001)
})

test('only what fits is taken, and no pickup is announced', async () => {
  const [al, bo] = [await scene.join('Al'), await scene.join('Bo', 0, 3)]
  await scene.give(bo, `dirt ${35 * 64}`, 'bread 62')
  await scene.give(al, 'bread 5')
  await tossHeld(al)
  await until(async () => (await scene.count(bo, 'bread')) === 64)
  await until(() => droppedItems(al)[0]?.getDroppedItem().count === 3)
  assert.deepEqual(received(al, 'collect'), [])
})

test('items that lie together merge', async () => {
  const al = await scene.join('Al')
  for (const x of [4, 6]) await scene.rcon(`setblock ${scene.at(x, 0, 0)} dirt`)
  await scene.rcon(`fill ${scene.at(4, 0, 0)} ${scene.at(6, 0, 0)} air destroy`)
  await until(async () => (await scene.rcon(`tp @e[type=item] ${scene.at(5, 0, 0)}`)).startsWith('Teleported Dirt'))
  await until(() => droppedItems(al).length === 1 && droppedItems(al)[0].getDroppedItem().count === 2)
})

test('joining first is no advantage when two players reach for the same items', async () => {
  const players = [await scene.join('Al'), await scene.join('Bo')]
  const names = Object.keys(players[0].registry.blocksByName).filter((name) => /_(wool|concrete)$/.test(name))
  for (const name of names) {
    await scene.rcon(`setblock ${scene.at(0, 3, 0)} ${name}`)
    await scene.rcon(`setblock ${scene.at(0, 3, 0)} air destroy`)
  }
  await until(async () => (await scene.rcon(`tp @e[type=item] ${scene.at(0, 0, 0)}`)) === 'No entity was found')
  const [first, second] = [await scene.count(players[0], '*'), await scene.count(players[1], '*')]
  assert.equal(first + second, 32)
  assert.ok(first > 0 && second > 0)
})
