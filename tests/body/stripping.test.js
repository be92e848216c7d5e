const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

const job = (log, count) => ({ log, item: `stripped_${log}`, count })

describe('stripping', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage

  /** Removes the blocks of that name from the plot, and says how many there were. */
  async function sweep(plot, block) {
    const corners = [plot.at(-8, 0, -8), plot.at(8, 2, 8)].flatMap(Object.values).join(' ')
    return Number(/\d+/.exec(await stage.world.rcon(`fill ${corners} air replace ${block}`))?.[0] ?? 0)
  }

  it('strips stems and bamboo with a shield in the off hand', async (test) => {
    const bot = await stage
      .plot(test)
      .bot('Guard', [0, 0, 0], { warped_stem: 2, bamboo_block: 1, iron_axe: 1, shield: 1 })
    assertDone(await bridge.act(bot, 'equip', { item: 'shield' }))
    for (const log of ['warped_stem', 'bamboo_block']) {
      assertDone(await bridge.act(bot, 'strip', job(log, 1)))
      assert.equal(await stage.count(bot, `stripped_${log}`), 1)
    }
    assert.equal(await stage.count(bot, 'warped_stem'), 1)
  })

  it('touches no log that stands, and puts none down without an axe', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest', [0, 0, 0], { oak_log: 1 })
    await plot.fill([1, 0, -1], [1, 1, 1], 'oak_log')
    assertFailed(await bridge.act(bot, 'strip', job('oak_log', 2)), 'needs_tool')
    await stage.world.rcon(`give ${bot} stone_axe`)
    await stage.caughtUp(bot)
    const { gained } = assertFailed(await bridge.act(bot, 'strip', job('oak_log', 2)), 'missing_items')
    assert.deepEqual(gained, { stripped_oak_log: 1 })
    assert.deepEqual([await sweep(plot, 'oak_log'), await sweep(plot, 'stripped_oak_log')], [6, 0])
  })

  it('takes up the log that it had put down before an interruption', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Resumer', [0, 0, 0], { birch_log: 2, wooden_axe: 1 })
    const first = bridge.act(bot, 'strip', job('birch_log', 2))
    await eventually(async () => (await stage.count(bot, 'birch_log')) < 2)
    bridge.send({ op: 'cancel', bot, id: first.id })
    const { rest } = (await first).data
    await plot.move(bot, [6, 0, 6])
    assertDone(await bridge.act(bot, 'strip', { ...job('birch_log', 2), ...rest }))
    assert.equal(await stage.count(bot, 'stripped_birch_log'), 2)
    assert.equal((await sweep(plot, 'birch_log')) + (await sweep(plot, 'stripped_birch_log')), 0)
  })
})
