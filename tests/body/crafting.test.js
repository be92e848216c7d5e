const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

const row = (name) => [name, name, name]
const HANDLE = [null, 'stick', null]
const PICKAXE = { item: 'stone_pickaxe', grid: [row('cobblestone'), HANDLE, HANDLE] }
const TORCHES = { item: 'torch', grid: [['coal'], ['stick']], runs: 1, count: 4 }

describe('craft, place and equip', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  it('crafts many runs in the inventory, and a table from mixed planks', async (test) => {
    const bot = await stage.plot(test).bot('Sawyer', [0, 0, 0], { birch_log: 100, jungle_planks: 2 })
    const planks = { item: 'birch_planks', grid: [['birch_log']], runs: 83, count: 332 }
    assert.deepEqual(assertDone(await bridge.act(bot, 'craft', planks)), { gained: 332 })
    const grid = [
      ['birch_planks', 'birch_planks'],
      ['jungle_planks', 'jungle_planks'],
    ]
    assertDone(await bridge.act(bot, 'craft', { item: 'crafting_table', grid, runs: 1, count: 1 }))
    const expected = { birch_log: 17, birch_planks: 330, crafting_table: 1 }
    assert.deepEqual(bridge.senses[bot].inventory, expected)
    for (const [item, count] of Object.entries(expected)) assert.equal(await stage.count(bot, item), count)
  })

  it('needs a table, places one, crafts tools at it and takes it back', async (test) => {
    const bot = await stage.plot(test).bot('Smith', [0, 0, 0], { cobblestone: 10, stick: 6, crafting_table: 1 })
    const job = { ...PICKAXE, runs: 3, count: 3 }
    assertFailed(await bridge.act(bot, 'craft', job), 'needs_table')
    const { position } = assertDone(await bridge.act(bot, 'place', { item: 'crafting_table' }))
    assert.ok(await stage.isBlock(position, 'crafting_table'))
    assertDone(await bridge.act(bot, 'craft', { ...job, table: position }))
    assert.equal(await stage.count(bot, 'stone_pickaxe'), 3)
    assert.match((await bridge.act(bot, 'craft', job)).text, /8 cobblestone, 6 stick/)
    assert.deepEqual(assertDone(await bridge.act(bot, 'dig', { position })), { gained: { crafting_table: 1 } })
    assert.equal(await stage.count(bot, 'crafting_table'), 1)
  })

  it('walks to the nearest table and keeps the buckets from two cakes', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Baker', [0, 0, 0], { milk_bucket: 6, sugar: 4, egg: 2, wheat: 6 })
    await plot.set([12, 0, 5], 'crafting_table')
    const grid = [row('milk_bucket'), ['sugar', 'egg', 'sugar'], row('wheat')]
    assertDone(await bridge.act(bot, 'craft', { item: 'cake', grid, runs: 2, count: 2 }))
    assert.deepEqual([await stage.count(bot, 'cake'), await stage.count(bot, 'bucket')], [2, 6])
  })

  it('gets its ingredients back from a grid that makes nothing, or when cancelled', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Botcher', [0, 0, 0], { coal: 1, stick: 1, cobblestone: 640 })
    assertFailed(await bridge.act(bot, 'craft', { ...TORCHES, grid: [['stick'], ['coal']] }), 'not_made')
    assert.deepEqual([await stage.count(bot, 'coal'), await stage.count(bot, 'stick')], [1, 1])

    await plot.set([1, 0, 0], 'crafting_table')
    const ring = [row('cobblestone'), ['cobblestone', null, 'cobblestone'], row('cobblestone')]
    const { data } = await bridge.act(bot, 'craft', { item: 'furnace', grid: ring, runs: 47, count: 47 }, 350)
    assert.equal(await stage.count(bot, 'furnace'), data.gained)
    assert.equal(await stage.count(bot, 'cobblestone'), 640 - 8 * data.gained)
    assertDone(await bridge.act(bot, 'craft', TORCHES))
  })

  for (const [name, ignores] of [
    ['Unheard', (packet) => packet === 'window_click'],
    ['Unserved', (packet, { slot }) => packet === 'window_click' && slot === 0],
  ]) {
    it(`fails with nothing gained when the server ignores clicks (${name})`, async (test) => {
      let deaf = false
      const relay = await startRelay(test, stage.world, (...packet) => deaf && ignores(...packet))
      const bot = await stage.plot(test).bot(name, [0, 0, 0], { coal: 1, stick: 1 }, relay)
      deaf = true
      assert.equal(assertFailed(await bridge.act(bot, 'craft', TORCHES), 'not_made').gained, 0)
      assert.deepEqual([await stage.count(bot, 'torch'), await stage.count(bot, 'coal')], [0, 1])
    })
  }

  it('leaves a pit to place a table where others can use it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Pitman', [4, 0, 0], { crafting_table: 1, dirt: 3 })
    await plot.fill([0, -3, 0], [0, -1, 0], 'air')
    await plot.move(bot, [0, -3, 0])
    const { position } = assertDone(await bridge.act(bot, 'place', { item: 'crafting_table' }))
    assert.ok(position.y >= plot.at(0, -1, 0).y)
    assert.ok(await stage.isBlock(position, 'crafting_table'))
  })

  it('digs a niche for the table when it is shut in', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Hermit', [6, 0, 0], { crafting_table: 1 })
    await plot.fill([-2, -1, -2], [2, 2, 2], 'bedrock')
    await plot.fill([0, 0, 0], [0, 1, 0], 'air')
    await plot.set([1, 0, 0], 'dirt')
    await plot.move(bot, [0, 0, 0])
    assertDone(await bridge.act(bot, 'place', { item: 'crafting_table' }))
    assert.ok(await plot.has([1, 0, 0], 'crafting_table'))
  })

  it('places at a given position, also the one it stands in, and never claims an ignored one', async (test) => {
    let deaf = false
    const plot = stage.plot(test)
    const relay = await startRelay(test, stage.world, (packet) => deaf && packet === 'block_place')
    const bot = await plot.bot('Mason', [0, 0, 0], { bricks: 3 }, relay)
    const placeAt = (...cell) => bridge.act(bot, 'place', { item: 'bricks', position: plot.at(...cell) })
    assertDone(await placeAt(0, 0, 0))
    assertDone(await placeAt(9, 0, 0))
    assert.ok((await plot.has([0, 0, 0], 'bricks')) && (await plot.has([9, 0, 0], 'bricks')))
    assertFailed(await placeAt(9, 0, 0), 'no_room')
    deaf = true
    assertFailed(await placeAt(9, 0, 1), 'refused')
  })

  it('wears armour, takes a shield in the off-hand and holds a tool from storage', async (test) => {
    const items = { stick: 9 * 64, iron_helmet: 1, golden_helmet: 1, shield: 1, iron_axe: 1 }
    const bot = await stage.plot(test).bot('Knight', [0, 0, 0], items)
    for (const item of ['golden_helmet', 'iron_helmet', 'shield', 'iron_axe']) {
      assertDone(await bridge.act(bot, 'equip', { item }))
    }
    const inventory = await stage.world.rcon(`data get entity ${bot} Inventory`)
    assert.match(inventory, /Slot: 103b[^}]*iron_helmet/)
    assert.match(inventory, /Slot: -106b[^}]*shield/)
    assert.match(await stage.world.rcon(`data get entity ${bot} SelectedItem`), /iron_axe/)
    assert.deepEqual([bridge.senses[bot].held, bridge.senses[bot].inventory], ['iron_axe', items])
    assertFailed(await bridge.act(bot, 'equip', { item: 'bow' }), 'missing_items')
  })
})
