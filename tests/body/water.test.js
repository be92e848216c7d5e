const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

describe('in and under water', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  async function assertUnhurt(bot) {
    assert.match(await stage.world.rcon(`data get entity ${bot} Health`), /: 20(\.0)?f/)
  }

  it('leaves a cell by a flooded passage', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Caver', [-5, 0, 0])
    await plot.fill([-2, -3, -1], [6, 2, 1], 'bedrock')
    await plot.fill([-1, 0, 0], [0, 1, 0], 'air')
    await plot.fill([5, 0, 0], [6, 2, 0], 'air')
    await plot.fill([0, -3, 0], [5, -2, 0], 'water')
    for (const x of [0, 5]) await plot.set([x, -1, 0], 'water')
    await plot.move(bot, [-1, 0, 0])
    const position = plot.at(8.5, 0, 0.5)
    assertDone(await bridge.act(bot, 'go', { position, within: 0.5 }))
    assert.ok(distance(await stage.position(bot), position) <= 0.5)
    await assertUnhurt(bot)
  })

  for (const [skill, job] of Object.entries({ surface: {}, moveAway: { distance: 4 } })) {
    it(`gets out of a flooded shaft whose walls hold back a lake, by ${skill}`, async (test) => {
      const plot = stage.plot(test)
      const bot = await plot.bot(`${skill}_diver`, [-7, 0, 0], { iron_shovel: 1 })
      await plot.fill([-4, 0, -4], [4, 4, 4], 'bedrock')
      await plot.fill([-3, 0, -3], [3, 4, 3], 'water')
      await plot.fill([-1, 0, -1], [1, 4, 1], 'dirt')
      await plot.fill([0, 0, 0], [0, 4, 0], 'air')
      await plot.fill([0, 0, 0], [0, 1, 0], 'water')
      await plot.move(bot, [0, 0, 0])
      assertDone(await bridge.act(bot, skill, job))
      assert.ok((await stage.position(bot)).y >= plot.at(0, 3, 0).y)
      await assertUnhurt(bot)
    })
  }

  it('breaks out from under ice with its bare hands', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Skater', [-7, 0, 0])
    await plot.fill([-3, -3, -3], [3, -2, 3], 'water')
    await plot.fill([-3, -1, -3], [3, -1, 3], 'ice')
    await plot.move(bot, [0, -3, 0])
    assertDone(await bridge.act(bot, 'breathe', {}))
    assert.ok((await stage.position(bot)).y > plot.at(0, -1.7, 0).y)
    await assertUnhurt(bot)
  })

  it('takes clay from the bed of a pond', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Potter', [0, 0, 0], { iron_shovel: 1 })
    await plot.fill([2, -2, -2], [6, -1, 2], 'water')
    await plot.fill([4, -3, 0], [4, -3, 1], 'clay')
    assertDone(await bridge.act(bot, 'collect', { blocks: ['clay'], item: 'clay_ball', count: 8 }))
    assert.equal(await stage.count(bot, 'clay_ball'), 8)
    await assertUnhurt(bot)
  })

  it('breaks a fall with its bucket, and takes the water back', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Jumper', [3, 0, 0], { water_bucket: 1 })
    await plot.fill([0, 0, 0], [0, 11, 0], 'bedrock')
    await plot.move(bot, [0, 12, 0])
    assertDone(await bridge.act(bot, 'go', { position: plot.at(3.5, 0, 0.5), within: 1 }))
    assert.equal(await stage.count(bot, 'water_bucket'), 1)
    await assertUnhurt(bot)
  })

  it('rows over a wide lake without getting out, and takes its boat back', async (test) => {
    const plot = stage.plot(test)
    const sent = []
    const relay = await startRelay(test, stage.world, (kind) => void sent.push(kind))
    const bot = await plot.bot('Rower', [0, 0, 0], { oak_boat: 1 }, relay)
    await plot.fill([1, -2, -30], [66, -1, 30], 'water')
    const position = plot.at(68.5, 0, 4.5)
    assertDone(await bridge.act(bot, 'go', { position, within: 1 }))
    assert.equal(sent.filter((kind) => kind === 'use_item').length, 1)
    assert.ok(sent.includes('vehicle_move') && distance(await stage.position(bot), position) <= 1)
    assert.equal(await stage.count(bot, 'oak_boat'), 1)
  })

  it('says what keeps it from a block that is there', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Asker', [0, 0, 0], { diamond_pickaxe: 1 })
    await plot.set([3, -2, 0], 'lava')
    await plot.set([3, -1, 0], 'obsidian')
    const result = await bridge.act(bot, 'collect', { blocks: ['obsidian'], count: 1 })
    assertFailed(result, 'none_nearby')
    assert.match(result.text, /the obsidian at .* lies on lava/)
  })
})
