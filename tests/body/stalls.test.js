// The hands on a server that lags, stalls, or answers clicks in its own way.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

const STALL_MS = 6000
const [START, FINISH] = [0, 2]
const CLAY = { blocks: ['clay'], count: 2 }
const PLANKS = { item: 'oak_planks', grid: [['oak_log']], runs: 70, count: 280 }

describe('hands with 150 ms of lag', { concurrency: 5 }, () => {
  const stage = new Stage({ lag: 150 })
  const { bridge } = stage

  /** A bot whose connection stalls once at each of the `moments`, in turn. They are asked about packets of both ways. */
  async function stalling(test, name, items, moments) {
    let isArmed = false
    function watch(...packet) {
      if (!isArmed || !moments[0]?.(...packet)) return
      moments.shift()
      relay.stall(STALL_MS)
    }
    const relay = await startRelay(
      test,
      stage.world,
      watch,
      (packet, fields, bytes) => watch(packet, fields) ?? [bytes],
    )
    const plot = stage.plot(test)
    const bot = await plot.bot(name, [0, 0, 0], items, relay)
    async function act(skill, args) {
      isArmed = true
      const data = assertDone(await bridge.act(bot, skill, args))
      assert.equal(moments.length, 0)
      return data
    }
    return { plot, bot, act }
  }

  const sent = (name, status) => (packet, fields) => packet === name && fields.status === status

  it('says so when an answer never comes, and works again afterwards', async (test) => {
    let losses = 0
    const relay = await startRelay(test, stage.world, (packet) => packet === 'client_command' && losses-- > 0)
    const bot = await stage.plot(test).bot('Snubbed', [0, 0, 0], { oak_log: 70 }, relay)
    await stage.caughtUp(bot)
    losses = 1
    assertFailed(await bridge.act(bot, 'craft', PLANKS), 'no_answer')
    assertDone(await bridge.act(bot, 'craft', PLANKS))
    assert.equal(await stage.count(bot, 'oak_planks'), 280)
  })

  it('clicks again on a chest that stayed shut because of a teleport', async (test) => {
    const plot = stage.plot(test)
    let clicks = 0
    function teleports(packet) {
      if (packet !== 'block_place' || ++clicks > 1) return false
      stage.world.rcon(`tp Shoved ${Object.values(plot.at(0, 0, 0)).join(' ')}`)
      return true
    }
    const bot = await plot.bot('Shoved', [0, 0, 0], {}, await startRelay(test, stage.world, teleports))
    await plot.set([1, 0, 0], 'chest')
    assertDone(await bridge.act(bot, 'viewChest', {}))
    assert.equal(clicks, 2)
  })

  it('digs on after a stall has delivered start and finish together', async (test) => {
    const { plot, bot, act } = await stalling(test, 'Patient', {}, [sent('block_dig', START)])
    await plot.fill([1, 0, 0], [1, 1, 0], 'clay')
    assert.equal((await act('collect', CLAY)).broken, 2)
    assert.equal(await stage.count(bot, 'clay_ball'), 8)
  })

  it('knows that it broke gravel, though the hole was filled during a stall', async (test) => {
    let hasFinished = false
    const atTheHole = (packet, { status }) => {
      hasFinished ||= packet === 'block_dig' && status === FINISH
      return hasFinished && packet === 'block_change'
    }
    const { plot, act } = await stalling(test, 'Sifter', { iron_shovel: 1 }, [atTheHole])
    await plot.fill([1, 0, 0], [1, 1, 0], 'gravel')
    await act('dig', { position: plot.at(1, 0, 0) })
    assert.ok(await plot.has([1, 1, 0], 'air'))
  })

  it('opens a chest and fills it through stalls', async (test) => {
    const moments = [sent('block_place'), (packet, { slot }) => packet === 'window_click' && slot >= 0]
    const { plot, bot, act } = await stalling(test, 'Keeper', { bread: 9 }, moments)
    await plot.set([2, 0, 0], 'chest')
    await act('store', { items: { bread: 4 } })
    assert.equal(await stage.count(bot, 'bread'), 5)
  })

  it('places one block through a stall', async (test) => {
    const { plot, bot, act } = await stalling(test, 'Setter', { bricks: 3 }, [sent('block_place')])
    await act('place', { item: 'bricks', position: plot.at(2, 0, 0) })
    assert.deepEqual([await plot.has([2, 0, 0], 'bricks'), await stage.count(bot, 'bricks')], [true, 2])
  })

  it('opens a door through a stall, and shuts it again', async (test) => {
    const { plot, act } = await stalling(test, 'Caller', {}, [sent('block_place')])
    await plot.fill([2, -1, -1], [5, 3, 1], 'bedrock')
    await plot.fill([2, 0, 0], [4, 1, 0], 'air')
    await plot.set([2, 0, 0], 'oak_door[facing=east,half=lower]')
    await plot.set([2, 1, 0], 'oak_door[facing=east,half=upper]')
    await act('go', { position: plot.at(4.5, 0, 0.5), within: 0.4 })
    assert.ok(await plot.has([2, 0, 0], 'oak_door[open=false]'))
  })

  it('closes a chest that opens only after the job has timed out', async (test) => {
    const plot = stage.plot(test)
    const relay = await startRelay(
      test,
      stage.world,
      (packet) => void (packet === 'block_place' && relay.stall(STALL_MS)),
    )
    const bot = await plot.bot('Hasty', [0, 0, 0], { oak_log: 70 }, relay)
    await plot.set([1, 0, 0], 'chest')
    assert.equal((await bridge.act(bot, 'viewChest', {}, 3000)).status, 'timed_out')
    assertDone(await bridge.act(bot, 'craft', PLANKS))
    assert.equal(await stage.count(bot, 'oak_planks'), 280)
  })

  /** Crafts and digs behind a relay. `changes` gives its answer to the server's packets once the bot is in. */
  async function worksBehind(test, name, ignores, changes) {
    let isIn = false
    const relay = await startRelay(
      test,
      stage.world,
      ignores,
      (...packet) => (isIn && changes(...packet)) || [packet[2]],
    )
    const plot = stage.plot(test)
    const bot = await plot.bot(name, [0, 0, 0], { oak_log: 70 }, relay)
    await plot.fill([1, 0, 0], [1, 1, 0], 'clay')
    isIn = true
    return { bot, craft: () => bridge.act(bot, 'craft', PLANKS), collect: () => bridge.act(bot, 'collect', CLAY) }
  }

  it('is not misled by windows that were not asked for, and never ends a drag', async (test) => {
    const modes = new Set()
    const note = (packet, { mode }) => void (packet === 'window_click' && modes.add(mode))
    let last
    // The surplus window comes late, so that it arrives while the next clicks are under way.
    const doubles = (packet, _fields, bytes) => {
      if (packet !== 'window_items') return undefined
      const both = last ? [last, bytes] : [bytes]
      last = bytes
      return both
    }
    const { bot, craft } = await worksBehind(test, 'Echoed', note, doubles)
    assertDone(await craft())
    assert.equal(await stage.count(bot, 'oak_planks'), 280)
    assert.deepEqual([...modes].sort(), [0, 1, 4])
  })

  for (const [name, lacks] of [
    ['NoWindows', ['window_items']],
    ['NoStatistics', ['statistics', 'acknowledge_player_digging']],
    ['NoAnswers', ['window_items', 'statistics', 'acknowledge_player_digging']],
  ]) {
    it(`digs on a server that sends no ${lacks.join(', ')}`, async (test) => {
      const ignores = (packet) => packet === 'client_command' && lacks.includes('statistics')
      const { bot, collect } = await worksBehind(test, name, ignores, (packet) => lacks.includes(packet) && [])
      assert.deepEqual(assertDone(await collect()).gained, { clay_ball: 8 })
      assert.equal(await stage.count(bot, 'clay_ball'), 8)
    })
  }
})

describe('hands on a server that hangs', () => {
  const stage = new Stage({ spawnProtection: 170 })
  const { bridge } = stage

  it('takes protected land for refused, and a hang in mid-dig not', async (test) => {
    const plot = stage.plot(test)
    let hangs = 0
    const hang = (packet, { status }) => {
      if (packet === 'block_dig' && status === START && hangs-- > 0) stage.world.rcon('stall 4')
    }
    const bot = await plot.bot('Guest', [0, 0, 0], {}, await startRelay(test, stage.world, hang))
    await plot.fill([1, 0, 0], [1, 1, 0], 'oak_planks')
    hangs = 1
    assertDone(await bridge.act(bot, 'dig', { position: plot.at(1, 1, 0) }))
    await plot.set([1, 0, 0], 'clay')
    await stage.world.rcon('op Owner')
    assertFailed(await bridge.act(bot, 'collect', CLAY), 'refused')
    assert.ok(await plot.has([1, 0, 0], 'clay'))
  })
})
