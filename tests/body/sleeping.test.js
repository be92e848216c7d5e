const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone } = require('./stage')

describe('sleep with 150 ms of lag', () => {
  const stage = new Stage({ lag: 150 })
  const { bridge } = stage

  it('goes back to the bed that it has only just left', async (test) => {
    for (const command of ['gamerule doMobSpawning false', 'time set 14000']) await stage.world.rcon(command)
    // Sleepers are still woken, but the night stays.
    await stage.world.rcon('gamerule doDaylightCycle false')
    const plot = stage.plot(test)
    const bot = await plot.bot('Restless')
    await plot.set([2, 0, 0], 'red_bed[facing=east,part=foot]')
    await plot.set([3, 0, 0], 'red_bed[facing=east,part=head]')
    bridge.act(bot, 'sleep', {})
    await eventually(() => plot.has([3, 0, 0], 'red_bed[occupied=true]'))
    // Once the bot sees this block, it has also heard that the bed is taken.
    await plot.set([0, 0, 5], 'stone')
    await eventually(async () => (await bridge.ask(bot, 'nearby', { radius: 8 })).data.blocks.stone)
    assertDone(await bridge.act(bot, 'sleep', {}))
  })
})
