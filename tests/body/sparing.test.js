// What bots leave standing, as the server shows it.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { cellsOf } = require('./made-up-land')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('around what is built', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  /** A hut from 2, -2 to 6, 2, with a chest and, in its far wall, a door. */
  async function hut(plot, material, door = 'oak_door') {
    await plot.fill([2, 0, -2], [6, 2, 2], material)
    await plot.fill([3, 0, -1], [5, 1, 1], 'air')
    await plot.set([3, 0, -1], 'chest')
    await plot.set([6, 0, 0], `${door}[half=lower,facing=west]`)
    await plot.set([6, 1, 0], `${door}[half=upper,facing=west]`)
    const blocks = [...cellsOf([2, 0, -2], [6, 2, 2])].filter(([x, y, z]) => y === 2 || x === 2 || Math.abs(z) === 2)
    return async function assertStands() {
      for (const block of blocks) assert.ok(await plot.has(block, material), `${block}`)
      for (const cell of cellsOf([3, 0, 0], [5, 1, 1])) assert.ok(await plot.has(cell, 'air'), `${cell}`)
    }
  }

  it('neither quarries nor reports a stone hut, goes in by its door, and takes stone from elsewhere', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Caller', [0, 0, 0], { diamond_pickaxe: 1, crafting_table: 1, torch: 1 })
    const assertStands = await hut(plot, 'stone')
    const stone = { blocks: ['stone'], item: 'cobblestone', count: 1 }
    const refusal = await bridge.act(bot, 'collect', stone)
    assertFailed(refusal, 'not_allowed')
    assert.match(refusal.text, /is part of a building, with the (chest|oak_door) at/)
    assert.deepEqual(assertDone(await bridge.ask(bot, 'observe', { blocks: ['stone'], radius: 32 })).deposits, [])

    assertDone(await bridge.act(bot, 'go', { position: plot.at(4.5, 0, 0.5), within: 0.5 }))
    assertFailed(await bridge.act(bot, 'digDown', { distance: 1 }), 'not_allowed')
    assertFailed(await bridge.act(bot, 'torch', {}), 'not_allowed')
    const { position } = assertDone(await bridge.act(bot, 'place', { item: 'crafting_table' }))
    assert.ok(position.x > plot.at(7, 0, 0).x || Math.abs(position.z - plot.at(0, 0, 0).z) > 3)
    await plot.set([12, 0, 0], 'stone')
    assertDone(await bridge.act(bot, 'collect', stone))
    await assertStands()
  })

  it('says so when it is shut in a hut of dirt', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Lodger', [4, 0, 0], { iron_shovel: 1, dirt: 8 })
    const assertStands = await hut(plot, 'dirt', 'iron_door')
    const result = await bridge.act(bot, 'go', { position: plot.at(-5, 0, 0) })
    assertFailed(result, 'no_path')
    assert.match(result.text, /no way out without breaking a building/)
    await assertStands()
  })

  for (const fitting of ['torch', 'crafting_table']) {
    it(`mines in and leaves a sealed chamber that has somebody's ${fitting} in it`, async (test) => {
      const plot = stage.plot(test)
      const bot = await plot.bot(`By_${fitting.slice(0, 5)}`, [0, 0, 0], { diamond_pickaxe: 1 })
      await plot.fill([3, 0, -6], [15, 6, 6], 'stone')
      await plot.fill([7, 0, -2], [11, 2, 2], 'air')
      await plot.set([11, 0, 2], fitting)
      await plot.set([6, 1, 0], 'coal_ore')
      await plot.move(bot, [9, 0, 0])
      assertDone(await bridge.act(bot, 'collect', { blocks: ['coal_ore'], item: 'coal', count: 1 }))
      assertDone(await bridge.act(bot, 'go', { position: plot.at(0, 0, 0), within: 1 }))
      assert.ok(await plot.has([11, 0, 2], fitting))
    })
  }

  it('does not pile up blocks to get into a roofless hut', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Climber', [0, 0, 0], { dirt: 16, iron_pickaxe: 1 })
    await plot.fill([2, 0, -2], [6, 1, 2], 'sandstone')
    await plot.fill([3, 0, -1], [5, 1, 1], 'air')
    await plot.set([5, 0, 1], 'chest')
    const result = await bridge.act(bot, 'go', { position: plot.at(4.5, 0, 0.5), within: 0.5 })
    assertFailed(result, 'no_path')
    assert.match(result.text, /no way in without breaking a building/)
    assert.equal(await stage.count(bot, 'dirt'), 16)
  })

  it('plants again the crops that it is told to collect', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Reaper')
    await plot.fill([2, -1, 0], [3, -1, 0], 'farmland[moisture=7]')
    await plot.fill([2, 0, 0], [3, 0, 0], 'carrots[age=7]')
    assert.equal(assertDone(await bridge.act(bot, 'collect', { blocks: ['carrots'], count: 2 })).broken, 2)
    for (const x of [2, 3]) assert.ok(await plot.has([x, 0, 0], 'carrots'))
  })
})
