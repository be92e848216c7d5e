// The skills that only the hive's steps use.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

const SMELTING = { fuels: { coal: 1600, stick: 100 }, smelts_into: { beef: 'cooked_beef', raw_iron: 'iron_ingot' } }
const cellsOf = (xs, zs) => xs.flatMap((x) => zs.map((z) => [x, 0, z]))

describe('the skills of steps', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const words = ({ x, y, z }) => `${x} ${y} ${z}`
  const summon = (plot, kind, cell, nbt = '') =>
    stage.world.rcon(`summon ${kind} ${words(plot.at(...cell))} ${nbt}`.trim())
  const stock = (place, slot, stack) =>
    stage.world.rcon(`item replace block ${words(place)} container.${slot} with ${stack}`)

  async function assertAll(plot, cells, block) {
    for (const cell of cells) assert.ok(await plot.has(cell, block), `${cell} is no ${block}`)
  }

  it('harvests ripe plants only, and replants each even when called off', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Reaper')
    await plot.fill([3, -1, 0], [5, -1, 2], 'farmland[moisture=7]')
    await plot.fill([3, 0, 0], [5, 0, 1], 'wheat[age=7]')
    await plot.fill([3, 0, 2], [5, 0, 2], 'wheat[age=0]')
    const job = { blocks: ['wheat'], item: 'wheat', near: plot.at(3, 0, 0) }
    const first = bridge.act(bot, 'harvest', { ...job, count: 6 })
    await eventually(async () => !(await plot.has([3, 0, 0], 'wheat[age=7]')))
    bridge.send({ op: 'cancel', bot, id: first.id })
    assert.equal((await first).status, 'interrupted')
    await assertAll(plot, cellsOf([3, 4, 5], [0, 1, 2]), 'wheat')

    assertFailed(await bridge.act(bot, 'harvest', { ...job, count: 9 }), 'gone')
    assert.ok([5, 6].includes(await stage.count(bot, 'wheat')))
    await assertAll(plot, cellsOf([3, 4, 5], [0, 1, 2]), 'wheat')
  })

  it("counts carrots after replanting, and fills the gaps among a player's carrots, but sows nothing else of theirs", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Gardener')
    await plot.fill([3, -1, 0], [5, -1, 2], 'farmland[moisture=7]')
    await plot.set([6, -1, 1], 'water')
    await plot.fill([3, 0, 0], [5, 0, 1], 'carrots[age=7]')
    const near = plot.at(4, 0, 1)
    assertDone(await bridge.act(bot, 'harvest', { blocks: ['carrots'], item: 'carrot', count: 5, near }))
    const carrots = await stage.count(bot, 'carrot')
    assert.ok(carrots >= 5)
    assert.equal(assertDone(await bridge.act(bot, 'sow', { seed: 'carrot', count: 4, near })).sown, 3)
    await assertAll(plot, cellsOf([3, 4, 5], [0, 1, 2]), 'carrots')
    await plot.fill([3, -1, 3], [5, -1, 4], 'farmland[moisture=7]')
    await plot.set([4, 0, 4], 'potatoes')
    await stage.world.rcon(`give ${bot} wooden_hoe`)
    assertFailed(await bridge.act(bot, 'sow', { seed: 'carrot', count: 2, near }), 'no_room')
  })

  it('collects pumpkins, sugar cane by the water and mushrooms', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Forager')
    await plot.fill([2, 0, 0], [4, 0, 2], 'pumpkin')
    await plot.fill([-4, -1, 0], [-2, -1, 2], 'mycelium')
    await plot.fill([-4, 0, 0], [-2, 0, 2], 'red_mushroom')
    await plot.set([0, -1, -4], 'water')
    for (const cell of [...cellsOf([-1, 1], [-4]), ...cellsOf([0], [-3, -5])]) await plot.set(cell, 'sugar_cane')
    for (const [item, count] of Object.entries({ pumpkin: 2, red_mushroom: 4, sugar_cane: 4 })) {
      assertDone(await bridge.act(bot, 'collect', { blocks: [item], item, count }))
      assert.equal(await stage.count(bot, item), count)
    }
  })

  it('hunts a herd that is out of view, and spares the young and the named', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Hunter', [0, 0, 0], { stone_sword: 1 })
    await summon(plot, 'chicken', [2, 0, 0], '{Age:-24000}')
    await summon(plot, 'chicken', [0, 0, 2], `{CustomName:'"Henrietta"'}`)
    for (const z of [0, 3]) await summon(plot, 'chicken', [56, 0, z])
    const result = await bridge.act(bot, 'hunt', {
      animal: 'chicken',
      item: 'chicken',
      count: 3,
      near: plot.at(56, 0, 0),
    })
    assert.equal(assertFailed(result, 'gone').gained.chicken, 2)
    assert.equal(await stage.count(bot, 'chicken'), 2)
  })

  it('milks, fills bowls and shears the sheep of the right colour', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Herder', [0, 0, 0], { bucket: 2, bowl: 1, shears: 1 })
    await summon(plot, 'cow', [5, 0, 0])
    await summon(plot, 'mooshroom', [0, 0, 5])
    await summon(plot, 'sheep', [1, 0, 1])
    await summon(plot, 'sheep', [-5, 0, 0], '{Color:14,NoAI:1b}')
    for (const [animal, tool, item, count] of [
      ['cow', 'bucket', 'milk_bucket', 2],
      ['mooshroom', 'bowl', 'mushroom_stew', 1],
      ['sheep', 'shears', 'red_wool', 1],
    ]) {
      assertDone(await bridge.act(bot, 'tend', { animal, tool, item, count, near: plot.at(0, 0, 0) }))
      assert.ok((await stage.count(bot, item)) >= count)
    }
    const again = { animal: 'sheep', tool: 'shears', item: 'red_wool', count: 1, near: plot.at(0, 0, 0) }
    assertFailed(await bridge.act(bot, 'tend', again), 'gone')
  })

  it('loads a smoker that is offered, leaves the fuel that it found, and unloads it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Cook', [0, 0, 0], { beef: 3, raw_iron: 1, stick: 4 }, SMELTING)
    await plot.set([4, 0, 0], 'smoker')
    const furnace = plot.at(4, 0, 0)
    const permit = { sources: [furnace] }
    const batch = { furnace, permit, item: 'beef', result: 'cooked_beef', count: 1, fuel: {} }
    const fetch = { furnace, item: 'cooked_beef', count: 1 }
    assertFailed(await bridge.act(bot, 'load', { ...batch, furnace: plot.at(5, 0, 0) }), 'gone')
    await stock(furnace, 1, 'coal 5')
    assertFailed(await bridge.act(bot, 'load', { ...batch, permit: {} }), 'in_use')
    assertFailed(await bridge.act(bot, 'load', { ...batch, item: 'raw_iron' }), 'not_made')
    const loaded = assertDone(await bridge.act(bot, 'load', { ...batch, fuel: { stick: 2 } }))
    assert.deepEqual([loaded.contents, loaded.used], [{ beef: 1 }, { coal: 1 }])
    assertFailed(await bridge.act(bot, 'load', batch), 'in_use')
    assertFailed(await bridge.act(bot, 'unload', { ...fetch, item: 'iron_ingot' }), 'in_use')
    assert.deepEqual(assertDone(await bridge.act(bot, 'unload', fetch)), {
      taken: { cooked_beef: 1 },
      contents: {},
      fuel: { coal: 4 },
      holds_others: true,
    })
    assertFailed(await bridge.act(bot, 'unload', fetch), 'gone')
    assert.deepEqual(bridge.senses[bot].inventory, { beef: 2, cooked_beef: 1, raw_iron: 1, stick: 4 })
  })

  it('stores and takes several kinds at a chest, and tells what it holds', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Keeper', [0, 0, 0], { bread: 70, stick: 3 })
    await plot.set([6, 0, 0], 'chest')
    const chest = plot.at(6, 0, 0)
    const items = { bread: 66, stick: 2 }
    assert.deepEqual(assertDone(await bridge.act(bot, 'store', { chest, items })), {
      chest,
      stored: items,
      contents: items,
    })
    const short = assertFailed(await bridge.act(bot, 'take', { chest, items: { stick: 3, bread: 6 } }), 'missing_items')
    assert.deepEqual([short.taken, short.contents], [{ stick: 2, bread: 6 }, { bread: 60 }])
    assert.equal(await stage.count(bot, 'bread'), 10)
  })

  it('digs down with the cheap pickaxe, and climbs back on the spoil rather than on what the goal needs', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Miner', [9, 0, 9], { stone_pickaxe: 1, iron_pickaxe: 1, cobblestone: 20 })
    await plot.fill([-4, -1, -4], [4, 7, 4], 'stone')
    await plot.set([0, -1, 0], 'clay')
    await plot.move(bot, [0, 8, 0])
    const needed = ['cobblestone']
    assertDone(await bridge.act(bot, 'collect', { blocks: ['clay'], item: 'clay_ball', count: 1, needed }))
    assertDone(await bridge.act(bot, 'go', { position: plot.at(2.5, 8, 0.5), needed }))
    assert.ok((await stage.count(bot, 'cobblestone')) >= 20)
    assert.ok((await bridge.ask(bot, 'nearby', { radius: 16 })).data.blocks.cobblestone >= 4)
    const { wear } = (await stage.caughtUp(bot)).data
    assert.deepEqual(Object.keys(wear), ['stone_pickaxe'])
  })

  it('hands items from one shaft to another, where junk makes way for them', async (test) => {
    const plot = stage.plot(test)
    const [giver, catcher] = await Promise.all([
      plot.bot('Sapper', [9, 0, 9], { stone_pickaxe: 1, raw_iron: 3 }),
      plot.bot('Laden', [9, 0, -9], { stone_pickaxe: 1, gravel: 35 * 64 }),
    ])
    await plot.fill([-6, -1, -6], [6, 8, 6], 'stone')
    await plot.fill([0, 0, 0], [0, 8, 0], 'air')
    await plot.fill([4, 1, 0], [4, 8, 0], 'air')
    await Promise.all([plot.move(giver, [4, 1, 0]), plot.move(catcher, [0, 0, 0])])
    const terms = { items: { raw_iron: 3 }, needed: ['raw_iron'] }
    const catching = bridge.act(catcher, 'receive', { player: giver, ...terms })
    assertDone(await bridge.act(giver, 'give', { player: catcher, ...terms }))
    assertDone(await catching)
    assert.equal(await stage.count(catcher, 'raw_iron'), 3)
  })

  it('places stations and throws junk away in a tunnel, which stays open', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Moler', [0, 0, 9], { furnace: 4, stone_pickaxe: 1, gravel: 70 })
    await plot.fill([-5, -1, -4], [5, 7, 4], 'stone')
    await plot.fill([-3, 0, 0], [3, 1, 0], 'air')
    await plot.move(bot, [0, 0, 0])
    for (let count = 0; count < 4; count++) {
      const { position } = assertDone(await bridge.act(bot, 'place', { item: 'furnace' }))
      assert.ok(await stage.isBlock(position, 'furnace'))
    }
    await assertAll(plot, cellsOf([-3, -2, -1, 0, 1, 2, 3], [0]), 'air')
    assert.deepEqual(assertDone(await bridge.act(bot, 'jettison', { items: { gravel: 66 } })).discarded, { gravel: 66 })
    assert.equal(await stage.count(bot, 'gravel'), 4)
  })
})
