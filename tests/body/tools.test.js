const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

const STONE = { blocks: ['stone'], item: 'cobblestone', count: 3 }
const SILKEN = 'diamond_pickaxe[enchantments={silk_touch:1}]'
const FINISH = 2

describe('enchanted tools, and digging that gains nothing', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const run = (command) => stage.world.rcon(command)

  it('breaks a lawn at one blow with Efficiency', async (test) => {
    const plot = stage.plot(test)
    let finishes = 0
    const count = (name, { status }) => void (name === 'block_dig' && status === FINISH && finishes++)
    const items = { 'diamond_shovel[enchantments={efficiency:5}]': 1 }
    const bot = await plot.bot('Mower', [0, 0, 0], items, await startRelay(test, stage.world, count))
    assertDone(await bridge.act(bot, 'dig', { position: plot.at(1, -1, 0) }))
    assert.equal(assertDone(await bridge.act(bot, 'collect', { blocks: ['grass_block'], count: 10 })).broken, 10)
    assert.deepEqual([await stage.count(bot, 'dirt'), finishes], [11, 0])
  })

  it('counts a block as its own that a server breaks sooner than the bot expects', async (test) => {
    const plot = stage.plot(test)
    const hidesEffects = (name, _fields, bytes) => (name === 'entity_effect' ? [] : [bytes])
    const bot = await plot.bot('Boosted', [0, 0, 0], {}, await startRelay(test, stage.world, () => false, hidesEffects))
    await run(`effect give ${bot} haste 99 200`)
    await plot.set([1, 0, 0], 'clay')
    assertDone(await bridge.act(bot, 'dig', { position: plot.at(1, 0, 0) }))
    assert.equal(await stage.count(bot, 'clay_ball'), 4)
  })

  it('waits out Mining Fatigue', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Weary', [0, 0, 0], { stone_pickaxe: 1 })
    await run(`effect give ${bot} mining_fatigue 99 1`)
    await plot.set([1, 0, 0], 'stone')
    assertDone(await bridge.act(bot, 'collect', { ...STONE, count: 1 }))
    assert.equal(await stage.count(bot, 'cobblestone'), 1)
  })

  it('takes Silk Touch or the plain one of two pickaxes, by the drop that is wanted', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Chooser', [0, 0, 0], { [SILKEN]: 1 })
    await plot.fill([1, 0, -1], [2, 1, 1], 'stone')
    const result = await bridge.act(bot, 'collect', STONE)
    assert.equal(assertFailed(result, 'needs_tool').broken, 0)
    assert.match(result.text, /Silk Touch/)
    await run(`item replace entity ${bot} inventory.5 with diamond_pickaxe`)
    assertDone(await bridge.act(bot, 'collect', STONE))
    assertDone(await bridge.act(bot, 'collect', { ...STONE, item: 'stone', count: 2 }))
    assert.deepEqual([await stage.count(bot, 'cobblestone'), await stage.count(bot, 'stone')], [3, 2])
  })

  it('breaks nothing in creative or adventure, and gathers once it is in survival', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Visitor', [0, 0, 0], { iron_pickaxe: 1 })
    await plot.fill([1, 0, -1], [1, 0, 1], 'stone')
    for (const mode of ['creative', 'adventure']) {
      await run(`gamemode ${mode} ${bot}`)
      for (const job of [STONE, { blocks: ['stone'], count: 1 }]) {
        const result = await bridge.act(bot, 'collect', job)
        assert.equal(assertFailed(result, 'game_mode').broken, 0)
        assert.match(result.text, /\/gamemode survival Visitor/)
      }
    }
    await run(`gamemode survival ${bot}`)
    assertDone(await bridge.act(bot, 'collect', STONE))
  })
})

describe('a world without drops', () => {
  const stage = new Stage()

  it('ends gathering after three blocks, and never calls it done', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Cheated', [0, 0, 0], { iron_pickaxe: 1 })
    await stage.world.rcon('gamerule doTileDrops false')
    await plot.fill([1, 0, -1], [3, 1, 1], 'stone')
    for (const [job, broken] of [
      [{ ...STONE, count: 9 }, 3],
      [{ blocks: ['stone'], count: 1 }, 1],
    ]) {
      const result = await stage.bridge.act(bot, 'collect', job)
      assert.equal(assertFailed(result, 'no_drops').broken, broken)
      assert.match(result.text, /doTileDrops/)
    }
  })
})
