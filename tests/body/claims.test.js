const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Bridge, eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('claims', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const LOGS = { blocks: ['oak_log'], item: 'oak_log', count: 1 }
  let board = []

  /** Plays the broker: shows a claim until the function that it returns is called. */
  function show(holder, target, more = {}) {
    const claim = { holder, target, guest: false, ms: 600_000, ...more }
    const send = (claims) => {
      board = claims
      bridge.send({ op: 'claims', claims, peers: [] })
    }
    send([...board, claim])
    return () => send(board.filter((other) => other !== claim))
  }

  const log = (low) => ({ kind: 'block', name: 'oak_log', low, dimension: 'overworld' })
  const claimsOf = (bot) => bridge.framesOf(bot, 'claim').map(({ target }) => target)

  it('gives way to one who was first, takes another block, and releases it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Second')
    await plot.set([9, 0, 0], 'oak_log')
    await plot.set([-14, 0, 0], 'oak_log')
    const collecting = bridge.act(bot, 'collect', LOGS)
    await eventually(() => claimsOf(bot).length > 0)
    show('First', log(plot.at(9, 0, 0)))
    assertDone(await collecting)
    assert.deepEqual(claimsOf(bot), [log(plot.at(9, 0, 0)), log(plot.at(-14, 0, 0)), null])
    assert.ok(await plot.has([9, 0, 0], 'oak_log'))
  })

  it('waits for the last block, and says whose it is if it stays claimed', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Patient')
    await plot.set([3, 0, 0], 'oak_log')
    const release = show('Slow', log(plot.at(3, 0, 0)))
    const result = await bridge.act(bot, 'collect', LOGS)
    assertFailed(result, 'claimed')
    assert.match(result.text, /Slow has claimed the oak_log/)
    const collecting = bridge.act(bot, 'collect', LOGS)
    await stage.caughtUp(bot)
    release()
    assertDone(await collecting)
  })

  it('is held up by a guest only for a while', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Courteous')
    for (const x of [3, -9]) await plot.set([x, 0, 0], 'oak_log')
    show('Guest', log(plot.at(3, 0, 0)), { guest: true })
    assertDone(await bridge.act(bot, 'collect', LOGS))
    assert.ok(await plot.has([3, 0, 0], 'oak_log'))
    assertDone(await bridge.act(bot, 'collect', LOGS))
    assert.equal(await stage.count(bot, 'oak_log'), 2)
  })

  it("neither digs nor places in another's site, but does in its own", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Neighbour', [0, 0, 0], { cobblestone: 1 })
    const site = { kind: 'site', name: 'site', low: plot.at(2, -1, -1), high: plot.at(4, 3, 1) }
    const release = show('Mason', site)
    const placing = { item: 'cobblestone', position: plot.at(4, 0, 1) }
    assertFailed(await bridge.act(bot, 'place', placing), 'not_allowed')
    assertFailed(await bridge.act(bot, 'dig', { position: plot.at(2, -1, -1) }), 'not_allowed')
    assertDone(await bridge.act(bot, 'dig', { position: plot.at(1, -1, 2) }))
    release()
    show('neighbour', site)
    assertDone(await bridge.act(bot, 'place', placing))
  })

  it('has two hunters take two animals', async (test) => {
    const plot = stage.plot(test)
    const bots = [await plot.bot('Hunter', [0, 0, 0], { iron_sword: 1 })]
    bots.push(await plot.bot('Huntress', [0, 0, 2], { iron_sword: 1 }))
    for (const x of [5, -12])
      await stage.world.rcon(`summon pig ${Object.values(plot.at(x, 0, 1)).join(' ')} {NoAI:1b}`)
    const pigsSeenBy = async (bot) =>
      (await bridge.ask(bot, 'entities', { radius: 20 })).data.entities.filter(({ name }) => name === 'pig').length
    for (const bot of bots) await eventually(async () => (await pigsSeenBy(bot)) === 2)
    for (const result of await Promise.all(bots.map((bot) => bridge.act(bot, 'attack', { type: 'pig' })))) {
      assertDone(result)
    }
    assert.equal(new Set(bots.map((bot) => claimsOf(bot)[0].entity)).size, 2)
  })

  it('passes over a claimed furnace, and does not empty one', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Cook', [0, 0, 0], { raw_iron: 1, coal: 1 })
    await plot.set([2, 0, 0], 'furnace')
    show('Smith', { kind: 'furnace', name: 'furnace', low: plot.at(2, 0, 0) })
    const batch = { item: 'raw_iron', result: 'iron_ingot', count: 1, fuels: [['coal', 1600]] }
    assertFailed(await bridge.act(bot, 'smelt', batch), 'needs_furnace')
    assertFailed(await bridge.act(bot, 'clearFurnace', {}), 'claimed')
    await plot.set([-6, 0, 0], 'furnace')
    assert.deepEqual(assertDone(await bridge.act(bot, 'smelt', batch)).furnace, plot.at(-6, 0, 0))
  })

  it('claims nothing when switched off', async (test) => {
    const other = new Bridge()
    other.send({ op: 'claims_off' })
    assert.equal((await other.join('Anarchist', stage.world)).kind, 'spawned')
    test.after(() => other.leave('Anarchist'))
    assertDone(await other.act('Anarchist', 'collect', { blocks: ['grass_block'], item: 'dirt', count: 1 }))
    assert.deepEqual(other.framesOf('Anarchist', 'claim'), [])
  })
})
