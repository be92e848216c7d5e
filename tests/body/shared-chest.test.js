const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Stage, assertDone } = require('./stage')

describe('one chest for several bots', () => {
  const stage = new Stage()

  it('gets all that they put in at the same moment', async (test) => {
    const plot = stage.plot(test)
    await plot.set([0, 0, 0], 'chest')
    const loads = [
      ['Ann', [2, 0, 0], { stone_pickaxe: 3 }],
      ['Ben', [-2, 0, 0], { stone_pickaxe: 3 }],
      ['Cyd', [0, 0, 2], { iron_axe: 2, coal: 5 }],
    ]
    const chest = plot.at(0, 0, 0)
    const bots = await Promise.all(loads.map(([name, cell, items]) => plot.bot(name, cell, { ...items, coal: 40 })))
    const stores = bots.map((bot, index) => stage.bridge.act(bot, 'store', { chest, items: loads[index][2] }))
    for (const [index, outcome] of (await Promise.all(stores)).entries()) {
      assert.deepEqual(assertDone(outcome).stored, loads[index][2])
    }
    const stacks = await stage.world.rcon(`data get block ${Object.values(chest).join(' ')} Items`)
    const stacksOf = (item) => stacks.split(`"minecraft:${item}"`).length - 1
    assert.deepEqual(['stone_pickaxe', 'iron_axe', 'coal'].map(stacksOf), [6, 2, 1])
    assert.equal(await stage.count('Cyd', 'coal'), 35)
  })
})
