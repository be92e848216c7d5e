const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertFailed } = require('./stage')

describe('fishing', () => {
  const stage = new Stage()
  const { bridge } = stage

  it('casts into a pond from its bank, and lands what bites', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Angler')
    await plot.fill([4, -1, -1], [6, -1, 1], 'water')
    const job = { item: 'cod', count: 64, near: plot.at(4, -1, 0) }
    assertFailed(await bridge.act(bot, 'fish', job), 'needs_tool')
    await stage.world.rcon(`give ${bot} fishing_rod`)
    await stage.caughtUp(bot)
    bridge.act(bot, 'fish', job)
    // What bites is a matter of chance, so any catch will do.
    const held = async () => Number(/\d+/.exec(await stage.world.rcon(`clear ${bot} * 0`))[0])
    await eventually(() => Object.keys(bridge.senses[bot].inventory).length > 1)
    assert.ok((await held()) > 1)
    assert.ok(await stage.count(bot, 'fishing_rod'))
  })
})
