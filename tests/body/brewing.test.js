const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone } = require('./stage')

describe('brewing', () => {
  const stage = new Stage()
  const { bridge } = stage

  it('takes its bottles along when it is called away, and goes on with them', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Brewer', [0, 0, 0], { nether_wart: 1, blaze_powder: 1 })
    const bench = plot.at(2, 0, 0)
    const stand = (path) => stage.world.rcon(`data get block ${Object.values(bench).join(' ')} ${path}`)
    await plot.set([2, 0, 0], 'brewing_stand')
    await stage.world.rcon(`give ${bot} potion[potion_contents=water] 2`)
    await stage.caughtUp(bot)
    const potions = { item: 'awkward_potion', base: 'potion', stages: ['awkward_potion'] }
    const job = { ...potions, count: 2, ingredients: ['nether_wart'], fuel: 1, bench }
    const first = bridge.act(bot, 'brew', job)
    await eventually(async () => /[1-9]\d*s$/.test(await stand('BrewTime')))
    bridge.send({ op: 'cancel', bot, id: first.id })
    const { rest } = (await first).data
    assert.match(await stand('Items'), /\[\]$/)
    assert.deepEqual([await stage.count(bot, 'potion'), await stage.count(bot, 'nether_wart')], [2, 1])
    const { gained } = assertDone(await bridge.act(bot, 'brew', { ...job, ...rest }))
    assert.deepEqual(gained, { awkward_potion: 2 })
  })
})
