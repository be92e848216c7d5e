const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { click, droppedItems, received, settled, until, useFlatWorld } = require('./clients')

const scene = useFlatWorld()
const [PICK_UP, SHIFT, SWAP, CLONE, THROW, DRAG, GATHER] = [0, 1, 2, 3, 4, 5, 6]
const [LEFT, RIGHT, OUTSIDE] = [0, 1, -999]

/** What the server says the open window holds. */
async function contents(bot) {
  click(bot, -1)
  await settled(bot)
  const { items, carriedItem } = received(bot, 'window_items').at(-1)
  return Object.fromEntries(
    [...items.entries(), ['cursor', carriedItem]]
      .filter(([, item]) => item.itemCount > 0)
      .map(([slot, item]) => [slot, `${item.itemCount} ${bot.registry.items[item.itemId].name}`]),
  )
}

async function openTable(bot) {
  const opened = once(bot, 'windowOpen')
  await bot.activateBlock(await scene.put(bot, [2, 0, 0], 'crafting_table'))
  await opened
}

/** Puts one item from a slot into each of the cells. */
function layOut(bot, source, cells) {
  click(bot, source)
  for (const cell of cells) click(bot, cell, RIGHT)
  click(bot, source)
}

test("mineflayer's own crafting gets from logs to a pickaxe", async () => {
  const al = await scene.join('Al')
  const id = (name) => al.registry.itemsByName[name].id
  const craft = (name, times, table) => al.craft(al.recipesFor(id(name), null, 1, table)[0], times, table)
  await scene.give(al, 'oak_log 2')
  await craft('oak_planks', 2)
  await craft('stick', 1)
  await craft('wooden_pickaxe', 1, await scene.put(al, [2, 0, 0], 'crafting_table'))
  await al.equip(id('wooden_pickaxe'), 'hand')
  await settled(al)
  assert.match(await scene.rcon('data get entity Al SelectedItem.id'), /"minecraft:wooden_pickaxe"$/)
  assert.deepEqual([await scene.count(al, 'oak_planks'), await scene.count(al, 'stick')], [3, 2])
})

test('every click mode moves what it does in vanilla', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'dirt 21', 'iron_helmet')
  click(al, 36, RIGHT)
  assert.deepEqual(await contents(al), { 36: '10 dirt', 37: '1 iron_helmet', cursor: '11 dirt' })
  for (const [slot, stage] of [
    [OUTSIDE, 0],
    [9, 1],
    [10, 1],
    [11, 1],
    [OUTSIDE, 2],
  ])
    click(al, slot, stage, DRAG)
  click(al, 6)
  click(al, 37, LEFT, SHIFT)
  assert.deepEqual(await contents(al), {
    5: '1 iron_helmet',
    9: '3 dirt',
    10: '3 dirt',
    11: '3 dirt',
    36: '10 dirt',
    cursor: '2 dirt',
  })
  click(al, 20, LEFT, GATHER)
  click(al, OUTSIDE, RIGHT, PICK_UP)
  click(al, 20)
  click(al, 20, 0, THROW)
  click(al, 20, 2, CLONE)
  click(al, 20, 3, SWAP)
  click(al, 5, 40, SWAP)
  assert.deepEqual(await contents(al), { 39: '19 dirt', 45: '1 iron_helmet' })
  await until(() => droppedItems(al).length > 0)
})

test('a rightly predicted click gets no answer, a wrong one a correction, a stale one everything', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'dirt 5')
  al.received.length = 0
  await al.moveSlotItem(36, 9)
  await settled(al)
  assert.deepEqual([received(al, 'set_slot'), received(al, 'window_items')], [[], []])

  click(al, -1)
  await settled(al)
  const [{ stateId, items }] = received(al, 'window_items')
  const changedSlots = [{ location: 10, item: items[9] }]
  al._client.write('window_click', {
    windowId: 0,
    stateId,
    slot: 10,
    mouseButton: 0,
    mode: 0,
    changedSlots,
    cursorItem: { itemCount: 0 },
  })
  await settled(al)
  assert.deepEqual(
    received(al, 'set_slot').map((fields) => [fields.stateId, fields.slot, fields.item.itemCount]),
    [[stateId + 1, 10, 0]],
  )
  assert.equal(received(al, 'window_items').length, 1)
})

test('shift-clicking the result crafts all that the grid covers, and an empty grid gives nothing', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'birch_log 20')
  click(al, 0)
  assert.deepEqual(await contents(al), { 36: '20 birch_log' })
  click(al, 36)
  click(al, 4)
  assert.deepEqual(await contents(al), { 0: '4 birch_planks', 4: '20 birch_log' })
  click(al, 0, LEFT, SHIFT)
  assert.deepEqual(await contents(al), { 43: '16 birch_planks', 44: '64 birch_planks' })
})

test('a table takes a mirrored shape of mixed woods', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'birch_planks 2', 'jungle_planks', 'stick 2')
  await openTable(al)
  layOut(al, 37, [2, 3])
  layOut(al, 38, [6])
  layOut(al, 39, [5, 8])
  click(al, 0)
  assert.deepEqual(await contents(al), { cursor: '1 wooden_axe' })
})

test('remainders stay in the grid, and closing returns grid and cursor', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'milk_bucket 3', 'sugar 2', 'egg', 'wheat 4')
  await openTable(al)
  for (const cell of [1, 2, 3]) layOut(al, 36 + cell, [cell])
  layOut(al, 40, [4, 6])
  layOut(al, 41, [5])
  layOut(al, 42, [7, 8, 9])
  click(al, 0)
  assert.deepEqual(await contents(al), { 1: '1 bucket', 2: '1 bucket', 3: '1 bucket', 42: '1 wheat', cursor: '1 cake' })
  al.closeWindow(al.currentWindow)
  await settled(al)
  assert.deepEqual(
    al.inventory
      .items()
      .map(({ count, name }) => `${count} ${name}`)
      .sort(),
    ['1 cake', '1 wheat', '3 bucket'],
  )
  assert.equal(await scene.count(al, 'bucket'), 3)
})

test('a table must be in reach and still stand', async () => {
  const al = await scene.join('Al')
  await scene.give(al, 'oak_planks 4')
  await al.activateBlock(await scene.put(al, [7, 0, 0], 'crafting_table'))
  await settled(al)
  assert.equal(al.currentWindow, null)

  for (const loseTable of [() => scene.rcon(`setblock ${scene.at(2, 0, 0)} air`), () => scene.move(al, -8, 0)]) {
    await openTable(al)
    const windowId = al.currentWindow.id
    layOut(al, 37, [1, 2, 4, 5])
    assert.equal((await contents(al))[0], '1 crafting_table')
    await loseTable()
    await until(() => al.currentWindow === null)
    click(al, 0, LEFT, SHIFT, windowId)
    assert.deepEqual(await contents(al), { 36: '4 oak_planks' })
  }
})

test('only a creative player can conjure items', async () => {
  const al = await scene.join('Al')
  const item = {
    itemCount: 5,
    itemId: al.registry.itemsByName.diamond.id,
    addedComponentCount: 0,
    removedComponentCount: 0,
    components: [],
    removeComponents: [],
  }
  al._client.write('set_creative_slot', { slot: 36, item })
  assert.deepEqual(await contents(al), {})
  await scene.rcon('gamemode creative Al')
  al._client.write('set_creative_slot', { slot: 36, item })
  assert.deepEqual(await contents(al), { 36: '5 diamond' })
})
