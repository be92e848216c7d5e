const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

const STONE = { blocks: ['stone'], item: 'cobblestone' }
const LOGS = { blocks: ['oak_log'], item: 'oak_log' }

describe('collect, dig and observe', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  it('ends a step of the hive whose pickaxe breaks on the way, and digs no rock by hand', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Geologist', [0, 0, 0], { 'stone_pickaxe[damage=130]': 1 })
    await plot.fill([2, 0, -7], [16, 8, 7], 'stone')
    await plot.fill([2, -3, -7], [16, -1, 7], 'stone')
    await plot.set([9, 1, 0], 'clay')
    const job = { blocks: ['clay'], item: 'clay_ball', count: 1, permit: {} }
    assertFailed(await bridge.act(bot, 'collect', job), 'needs_tool')
  })

  it('names the tool for 64 stone, and says when there is none of a block', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Barehand')
    await plot.fill([2, 0, 0], [5, 3, 3], 'stone')
    const result = await bridge.act(bot, 'collect', { ...STONE, count: 64 })
    assert.equal(assertFailed(result, 'needs_tool').broken, 0)
    assert.match(result.text, /wooden_pickaxe/)
    assertFailed(await bridge.act(bot, 'collect', { ...LOGS, count: 1 }), 'none_nearby')
  })

  it('digs down to buried stone and gets out with all of it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Miner', [9, 0, 0], { wooden_pickaxe: 1 })
    await plot.fill([-6, -3, -6], [6, -1, 6], 'stone')
    await plot.fill([-6, 0, -6], [6, 2, 6], 'dirt')
    await plot.move(bot, [0, 3, 0])
    assert.equal(assertDone(await bridge.act(bot, 'collect', { ...STONE, count: 5 })).gained.cobblestone, 5)
    assertDone(await bridge.act(bot, 'go', { position: plot.at(4.5, 3, 4.5), within: 0.5 }))
    assert.equal(await stage.count(bot, 'cobblestone'), 5)
  })

  it('picks the quickest tool by the corrected materials', async (test) => {
    const plot = stage.plot(test)
    const login = { materials: { iron_ore: 'mineable/pickaxe' } }
    const bot = await plot.bot('Prospector', [0, 0, 0], { stone_pickaxe: 1, diamond_pickaxe: 1 }, login)
    await plot.set([3, 0, 0], 'iron_ore')
    assertDone(await bridge.act(bot, 'collect', { blocks: ['iron_ore'], item: 'raw_iron', count: 1 }))
    assert.equal(await stage.count(bot, 'raw_iron'), 1)
    assert.match(await stage.world.rcon(`data get entity ${bot} SelectedItem`), /diamond_pickaxe/)
  })

  it('shares two trees between two bots and spares the cabin wall', async (test) => {
    const plot = stage.plot(test)
    const bots = await Promise.all([plot.bot('Feller1'), plot.bot('Feller2')])
    await plot.fill([-2, 0, 0], [-2, 1, 2], 'oak_log')
    await plot.fill([-2, 2, 0], [-2, 2, 2], 'oak_planks')
    await plot.tree(5, 0)
    await plot.tree(5, 7)
    const results = await Promise.all(bots.map((bot) => bridge.act(bot, 'collect', { ...LOGS, count: 4 })))
    for (const result of results) assertDone(result)
    for (const bot of bots) assert.equal(await stage.count(bot, 'oak_log'), 4)
    assert.ok(await plot.has([-2, 0, 0], 'oak_log'))
  })

  it('counts broken blocks when no item is named, starting where it is told', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Counter')
    await plot.set([2, 0, 0], 'clay')
    await plot.fill([-9, 0, 0], [-9, 0, 2], 'clay')
    const args = { blocks: ['clay'], count: 2, near: plot.at(-9, 0, 0) }
    assert.deepEqual(assertDone(await bridge.act(bot, 'collect', args)), { broken: 2, gained: { clay_ball: 8 } })
    assert.equal(await stage.count(bot, 'clay_ball'), 8)
    assert.ok(await plot.has([2, 0, 0], 'clay'))
  })

  it('skips a block sealed in bedrock for one that it can reach', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Skipper')
    await plot.fill([2, -1, -1], [4, 1, 1], 'bedrock')
    await plot.set([3, 0, 0], 'clay')
    await plot.set([-12, 0, 0], 'clay')
    assertDone(await bridge.act(bot, 'collect', { blocks: ['clay'], count: 1 }))
    assert.equal(await stage.count(bot, 'clay_ball'), 4)
  })

  it('gives up a drop that falls behind bedrock, and takes the next order', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Thwarted', [5, 0, 0])
    // The table hangs in a well that is too deep to reach into and has a floor that burns.
    await plot.fill([-1, -3, -1], [1, 2, 1], 'bedrock')
    await plot.fill([0, -3, 0], [0, 1, 0], 'air')
    await plot.set([0, 1, 0], 'crafting_table')
    await plot.fill([1, 0, 0], [1, 1, 0], 'air')
    await plot.set([0, -3, 0], 'magma_block')
    const result = await bridge.act(bot, 'dig', { position: plot.at(0, 1, 0) })
    // Once in a while a drop bounces out of the opening; either way the result must tell the truth.
    if (await stage.count(bot, 'crafting_table')) assertDone(result)
    else assertFailed(result, 'not_received')
    assertDone(await bridge.act(bot, 'go', { position: plot.at(6, 0, 0), within: 1 }))
  })

  it('does not count a dig that the server ignored', async (test) => {
    const plot = stage.plot(test)
    const relay = await startRelay(test, stage.world, (name) => name === 'block_dig')
    const bot = await plot.bot('Ignored', [0, 0, 0], {}, relay)
    await plot.set([1, 0, 0], 'clay')
    assert.equal(assertFailed(await bridge.act(bot, 'collect', { blocks: ['clay'], count: 1 }), 'refused').broken, 0)
    assert.ok(await plot.has([1, 0, 0], 'clay'))
  })

  it('reports what it had when cancelled, and when the inventory is full', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Loaded', [0, 0, 0], { iron_pickaxe: 1 })
    await plot.fill([1, 0, -4], [4, 1, 4], 'stone')
    const job = bridge.act(bot, 'collect', { ...STONE, count: 64 })
    await eventually(() => bridge.senses[bot].inventory.cobblestone >= 2)
    bridge.send({ op: 'cancel', bot, id: job.id })
    const { status, data } = await job
    assert.equal(status, 'interrupted')
    assert.ok(data.gained.cobblestone >= 2 && data.gained.cobblestone <= (await stage.count(bot, 'cobblestone')))

    await stage.world.rcon(`give ${bot} stick ${34 * 64}`)
    assertFailed(await bridge.act(bot, 'collect', { ...LOGS, count: 1 }), 'inventory_full')
  })

  it('observes trees, buried veins and tables, but not walls or what lies under water', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Watcher', [0, 0, 0], { bread: 3 })
    await plot.tree(6, 0)
    await plot.fill([-4, 0, 0], [-4, 2, 0], 'oak_log')
    await plot.fill([0, -3, 5], [1, -3, 5], 'iron_ore')
    await plot.set([0, -2, -6], 'coal_ore')
    await plot.set([0, -1, -6], 'water')
    await plot.set([2, 0, 2], 'crafting_table')
    const blocks = ['oak_log', 'iron_ore', 'coal_ore', 'dirt']
    const { deposits, tables, inventory } = assertDone(await bridge.ask(bot, 'observe', { blocks, radius: 48 }))
    assert.deepEqual(
      deposits.filter(({ block }) => block !== 'dirt'),
      [
        { block: 'oak_log', count: 5, position: plot.at(6, 0, 0), cover: 0, corner: plot.at(6, 0, 0), roots: 0 },
        { block: 'iron_ore', count: 2, position: plot.at(0, -3, 5), cover: 2, corner: plot.at(0, -3, 5), roots: 0 },
      ],
    )
    const patches = deposits.filter(({ block }) => block === 'dirt')
    assert.ok(patches.length >= 3 && patches.length <= 12 && patches.every(({ count }) => count <= 256))
    assert.deepEqual([tables, inventory], [[plot.at(2, 0, 2)], { bread: 3 }])

    await plot.fill([0, 0, -9], [0, 5, -9], 'stone')
    await plot.move(bot, [0, 6, -9])
    const fromAbove = assertDone(await bridge.ask(bot, 'observe', { blocks: ['oak_log'], radius: 48 }))
    assert.deepEqual(fromAbove.deposits[0].position, plot.at(6, 0, 0))

    await plot.move(bot, [0, 0, 0])
    await plot.bot('Watched', [3, 0, 0])
    const around = () => bridge.ask(bot, 'entities', { radius: 4 })
    await eventually(async () => (await around()).data.entities.length > 0)
    const { data } = await around()
    const watched = { name: 'Watched', player: true, distance: 3, position: plot.at(3.5, 0, 0.5), profession: null }
    assert.deepEqual(data.entities, [{ ...watched, id: data.entities[0].id }])
    assert.equal((await bridge.ask(bot, 'nearby', { radius: 4 })).data.blocks.crafting_table, 1)
  })
})
