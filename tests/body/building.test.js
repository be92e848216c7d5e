const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Stage, assertDone } = require('./stage')

const SIDES = ['down', 'north', 'south', 'west', 'east']

describe('laying blocks', { concurrency: true }, () => {
  const stage = new Stage()

  /** A box with a flat top, whose lowest corner is the plot's middle. */
  const siteOf = (plot, [x, y, z]) => ({
    low: plot.at(0, 0, 0),
    high: plot.at(x, y, z),
    tops: Array(z + 1).fill(Array(x + 1).fill(plot.at(0, y, 0).y)),
  })
  const bricks = (plot, ...cell) => ({ position: plot.at(...cell), block: 'bricks', item: 'bricks', against: SIDES })

  it('leaves a gap for a player who would be walled in', async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Mason', [-2, 0, 1], { bricks: 1 })
    await plot.fill([0, 0, 0], [2, 1, 2], 'bricks')
    await plot.fill([1, 0, 1], [1, 1, 1], 'air')
    await plot.set([0, 1, 1], 'air')
    await plot.bot('Lodger', [1, 0, 1])
    await stage.caughtUp('Mason')
    const args = { cells: [bricks(plot, 0, 1, 1)], site: siteOf(plot, [2, 1, 2]), level: plot.at(0, 1, 0).y }

    assert.match((await stage.bridge.act('Mason', 'lay', args)).text, /walled in/)
    assert.ok(await plot.has([0, 1, 1], 'air'))
    await plot.move('Lodger', [6, 0, 1])
    await stage.caughtUp('Mason')
    assert.equal(assertDone(await stage.bridge.act('Mason', 'lay', args)).left, 0)
    assert.ok(await plot.has([0, 1, 1], 'bricks'))
  })

  it('finds turf for each of three bots that start on one spot', async (test) => {
    const plot = stage.plot(test)
    const bots = ['Digger1', 'Digger2', 'Digger3']
    for (const bot of bots) await plot.bot(bot, [-2, 0, 0], { diamond_shovel: 1 })
    const args = { cells: [], site: siteOf(plot, [2, 4, 2]), scaffolding: 4 }

    for (const result of await Promise.all(bots.map((bot) => stage.bridge.act(bot, 'lay', args)))) assertDone(result)
    for (const bot of bots) assert.ok((await stage.count(bot, 'dirt')) >= 2, bot)
  })

  it('comes down from a roof to the ground, and not onto the tree beside it', async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Thatcher', [-2, 0, 0], { dirt: 6, diamond_shovel: 1 })
    await plot.fill([0, 0, 0], [2, 4, 2], 'bricks')
    await plot.tree(5, 1)
    await plot.move('Thatcher', [2, 5, 1])

    assertDone(await stage.bridge.act('Thatcher', 'lay', { cells: [], site: siteOf(plot, [2, 4, 2]), leaves: true }))
    assert.equal((await stage.position('Thatcher')).y, plot.at(0, 0, 0).y)
  })

  it('gets out of a pit beside the site', async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Miner', [-4, 0, 0], { bricks: 1, dirt: 5, diamond_shovel: 1 })
    await plot.fill([-3, -3, 0], [-3, -1, 0], 'air')
    await plot.move('Miner', [-3, -3, 0])
    const args = { cells: [bricks(plot, 4, 0, 0)], site: siteOf(plot, [4, 0, 0]), level: plot.at(0, 0, 0).y }

    assert.equal(assertDone(await stage.bridge.act('Miner', 'lay', args)).left, 0)
    assert.ok(await plot.has([4, 0, 0], 'bricks'))
  })

  it("leaves an upper room through a stairwell that another's scaffold plugs", async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Tiler', [-2, 0, 0], { dirt: 2, diamond_shovel: 1 })
    await plot.fill([0, 2, 0], [2, 5, 2], 'bricks hollow')
    await plot.set([1, 2, 1], 'dirt')
    await plot.move('Tiler', [1, 3, 1])

    assertDone(await stage.bridge.act('Tiler', 'lay', { cells: [], site: siteOf(plot, [2, 5, 2]), leaves: true }))
    assert.equal((await stage.position('Tiler')).y, plot.at(0, 0, 0).y)
  })

  it('comes down from a stone tower without digging it when the work is called off', async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Roofer', [-2, 0, 0], { dirt: 3, diamond_pickaxe: 1, diamond_shovel: 1 })
    await plot.fill([0, 0, 0], [1, 5, 1], 'stone')
    await plot.move('Roofer', [0, 6, 0])
    assertDone(await stage.bridge.act('Roofer', 'lay', { cells: [], site: siteOf(plot, [1, 5, 1]) }))

    assertDone(await stage.bridge.act('Roofer', 'go', { position: plot.at(8, 0, 0), within: 1.5 }))
    assert.equal(await stage.count('Roofer', 'cobblestone'), 0)
    assert.match(await stage.world.rcon('data get entity Roofer Health'), /20/)
  })
})
