const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

describe('traps, climbs and lids, as the server sees them', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  async function assertArrives(bot, position) {
    assertDone(await bridge.act(bot, 'go', { position, within: 0.5 }))
    assert.ok(distance(await stage.position(bot), position) <= 0.5)
  }

  it('gets out of cobwebs, and its head out of dirt', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Fly')
    await stage.world.rcon(`effect give ${bot} resistance 600 4`)
    await plot.fill([-1, 0, -1], [1, 1, 1], 'cobweb')
    await eventually(() => bridge.senses[bot].hazard === 'cobweb')
    assertDone(await bridge.act(bot, 'escape', {}))
    assert.ok(distance(await stage.position(bot), plot.at(0.5, 0, 0.5)) > 1.75)
    await plot.fill([-5, 0, -5], [5, 2, 5], 'dirt')
    await eventually(() => bridge.senses[bot].hazard === 'buried')
    assertDone(await bridge.act(bot, 'escape', {}))
    const { x, y, z } = await stage.position(bot)
    assert.ok(await stage.isBlock({ x: Math.floor(x), y: Math.floor(y + 1.62), z: Math.floor(z) }, 'air'))
  })

  for (const [name, block] of [
    ['Tarzan', 'twisting_vines_plant'],
    ['Roofer', 'scaffolding[distance=0]'],
    ['Cellarer', 'ladder[facing=west]'],
  ]) {
    it(`goes up and down by ${block}`, async (test) => {
      const plot = stage.plot(test)
      const bot = await plot.bot(name)
      await plot.fill([3, 0, 0], [3, 5, 0], 'bedrock')
      await plot.fill([2, 0, 0], [2, 5, 0], block)
      const hatch = 'oak_trapdoor[facing=west,half=top,open=false]'
      if (name === 'Cellarer') await plot.set([2, 5, 0], hatch)
      for (const place of [plot.at(3.5, 6, 0.5), plot.at(0.5, 0, 0.5)]) {
        await assertArrives(bot, place)
        assert.ok(await plot.has([2, 5, 0], name === 'Cellarer' ? hatch : block))
      }
      assert.deepEqual([bridge.senses[bot].health, await stage.count(bot, 'dirt')], [20, 0])
    })
  }

  it('fells all of a spruce two wide and ten high, with no dirt in hand', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Logger', [0, 0, 0], { netherite_axe: 1 })
    await plot.fill([2, 8, -1], [5, 10, 2], 'spruce_leaves')
    await plot.fill([3, 0, 0], [4, 9, 1], 'spruce_log')
    assertDone(await bridge.act(bot, 'collect', { blocks: ['spruce_log'], item: 'spruce_log', count: 40 }))
    assert.equal(await stage.count(bot, 'spruce_log'), 40)
  })

  it('passes over a chest with stone on its lid, and names the stone if there is no other', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Porter', [0, 0, 0], { stick: 2 })
    await plot.set([2, 0, 0], 'chest')
    await plot.set([2, 1, 0], 'stone')
    const result = await bridge.act(bot, 'store', { items: { stick: 2 } })
    assertFailed(result, 'refused')
    assert.match(result.text, /the stone at .* is on its lid/)
    await plot.set([-6, 0, 0], 'chest')
    assert.deepEqual(assertDone(await bridge.act(bot, 'store', { items: { stick: 2 } })).chest, plot.at(-6, 0, 0))
    assert.equal(await stage.count(bot, 'stick'), 0)
  })
})
