// Hand-overs and clicks during which the server hangs or the connection ends.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { SILENCE_MS } = require('../../services/bot-runtime/minehive_runtime/body/hands/server-answers')
const { eventually } = require('./bridge')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

const LONG_STALL_MS = SILENCE_MS + 1500
const DIAMONDS = { diamond: 10 }

describe('items on their way', { concurrency: 8 }, () => {
  const stage = new Stage()
  const { bridge } = stage

  /** A bot with twice the diamonds, whose connection stalls at the first packet of either way that is the `moment`. */
  async function stalling(test, name, moment, ms) {
    let isArmed = false
    function watch(...packet) {
      if (!isArmed || !moment(...packet)) return
      isArmed = false
      relay.stall(ms)
    }
    const relay = await startRelay(
      test,
      stage.world,
      watch,
      (packet, fields, bytes) => watch(packet, fields) ?? [bytes],
    )
    const plot = stage.plot(test)
    const bot = await plot.bot(name, [0, 0, 0], { diamond: 20 }, relay)
    async function act(skill, args) {
      isArmed = true
      const data = assertDone(await bridge.act(bot, skill, args))
      assert.ok(!isArmed)
      return data
    }
    return { plot, bot, act }
  }

  const isClick = (packet, { slot } = {}) => packet === 'window_click' && slot >= 0
  const isPickup = (packet) => packet === 'collect'
  const stalls = [
    ['Early', 'a short stall before the toss', isClick, 5000],
    ['Frozen', 'a long stall before the toss', isClick, LONG_STALL_MS],
    ['Late', 'a long stall after the toss', isPickup, LONG_STALL_MS],
  ]
  for (const [name, when, moment, ms] of stalls) {
    it(`hands them over once through ${when}`, async (test) => {
      const { plot, bot, act } = await stalling(test, name, moment, ms)
      const player = await plot.bot(`${name}Pal`, [3, 0, 0])
      assert.deepEqual(await act('give', { player, items: DIAMONDS }), { tossed: DIAMONDS, received: DIAMONDS })
      assert.deepEqual([await stage.count(bot, 'diamond'), await stage.count(player, 'diamond')], [10, 10])
    })
  }

  it('counts what a click has stored during a long stall', async (test) => {
    const { plot, bot, act } = await stalling(test, 'Clerk', isClick, LONG_STALL_MS)
    await plot.set([2, 0, 0], 'chest')
    const chest = plot.at(2, 0, 0)
    const data = await act('store', { chest, items: DIAMONDS })
    assert.deepEqual([data, await stage.count(bot, 'diamond')], [{ chest, stored: DIAMONDS, contents: DIAMONDS }, 10])
  })

  it('calls them unknown when it is kicked in mid-toss', async (test) => {
    const plot = stage.plot(test)
    const bots = [plot.bot('Kicked', [0, 0, 0], DIAMONDS), plot.bot('Laden', [3, 0, 0], { stick: 36 * 64 })]
    const [giver, player] = await Promise.all(bots)
    const giving = bridge.act(giver, 'give', { player, items: DIAMONDS })
    await eventually(() => !bridge.senses[giver].inventory.diamond)
    await stage.world.rcon(`kick ${giver}`)
    const data = assertFailed(await giving, 'disconnected')
    assert.deepEqual([data.received, data.unknown], [{}, DIAMONDS])
  })

  it('takes back at a recount what a player has left lying', async (test) => {
    const plot = stage.plot(test)
    const bots = [plot.bot('Teller', [0, 0, 0], DIAMONDS), plot.bot('Crammed', [3, 0, 0], { stick: 36 * 64 })]
    const [giver, player] = await Promise.all(bots)
    const given = assertFailed(await bridge.act(giver, 'give', { player, items: DIAMONDS }), 'not_received')
    assert.deepEqual(given.unknown, DIAMONDS)
    const seen = assertDone(await bridge.act(giver, 'recount', { expected: DIAMONDS, player }))
    assert.deepEqual([seen, await stage.count(giver, 'diamond')], [{ held: DIAMONDS, lying: {}, received: {} }, 10])
  })
})
