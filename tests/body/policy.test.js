const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { startRelay } = require('./relay')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('policy, refusals and resuming', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  /** Runs a skill as the arbiter does, with one interruption as soon as `when` holds. */
  async function interrupted(bot, skill, args, when) {
    const first = bridge.act(bot, skill, args)
    await eventually(when)
    bridge.send({ op: 'cancel', bot, id: first.id })
    const { status, data } = await first
    assert.equal(status, 'interrupted')
    return assertDone(await bridge.act(bot, skill, { ...args, ...data.rest }))
  }

  async function walk(plot, bot, goal) {
    assertDone(await bridge.act(bot, 'go', { position: plot.at(...goal), within: 1 }))
  }

  it('walks around avoided blocks, dear water and keep-out areas, and drops as far as allowed', async (test) => {
    const plot = stage.plot(test)
    // The server hears of every step. The senses are told less often, and can skip a block.
    const steps = []
    const relay = await startRelay(test, stage.world, (name, packet) => {
      if (name.startsWith('position')) steps.push(packet)
    })
    const bot = await plot.bot('Careful', [0, 0, 0], {}, relay)
    const strip = plot.at(5, 0, 0)
    async function crosses(goal) {
      steps.length = 0
      await walk(plot, bot, goal)
      const passing = steps.filter(({ x }) => Math.floor(x) === strip.x)
      assert.ok(passing.length > 0)
      return passing.some(({ z }) => Math.abs(Math.floor(z) - strip.z) <= 3)
    }
    const obey = (movement, areas = []) => bridge.send({ op: 'policy', bot, policy: { movement, areas } })
    await plot.fill([5, -1, -3], [5, -1, 3], 'gravel')
    assert.ok(await crosses([10, 0, 0]))
    obey({ avoid: ['gravel'] })
    assert.ok(!(await crosses([0, 0, 0])))
    obey({}, [{ kind: 'keep_out', low: plot.at(5, -4, -3), high: plot.at(5, 9, 3) }])
    assert.ok(!(await crosses([10, 0, 0])))
    await plot.fill([5, -1, -3], [5, -1, 3], 'water')
    obey({ liquid_cost: 100 })
    assert.ok(!(await crosses([0, 0, 0])))

    await plot.fill([0, 0, 9], [0, 4, 9], 'bedrock')
    await plot.move(bot, [0, 5, 9])
    assertFailed(await bridge.act(bot, 'go', { position: plot.at(0, 0, 0) }), 'no_path')
    obey({ max_drop: 5 })
    assertDone(await bridge.act(bot, 'go', { position: plot.at(0, 0, 0) }))
  })

  it('sprints only if it may', async (test) => {
    const plot = stage.plot(test)
    let sprints = 0
    const relay = await startRelay(test, stage.world, (name, packet) => {
      if (name === 'entity_action' && [3, 'start_sprinting'].includes(packet.actionId)) sprints++
    })
    const bot = await plot.bot('Stroller', [0, 0, 0], {}, { ...relay, policy: { movement: { sprint: false } } })
    await walk(plot, bot, [8, 0, 0])
    assert.equal(sprints, 0)
    bridge.send({ op: 'policy', bot, policy: {} })
    await walk(plot, bot, [0, 0, 0])
    assert.ok(sprints > 0)
  })

  it('observes no deposit that it may not take', async (test) => {
    const plot = stage.plot(test)
    const areas = [{ kind: 'keep_out', low: plot.at(6, 0, 0), high: plot.at(9, 0, 0) }]
    const policy = { movement: { dig: false, never_break: ['sand'] }, areas }
    const bot = await plot.bot('Surveyor', [0, 0, 0], {}, { policy })
    await plot.fill([4, 0, 0], [9, 0, 0], 'clay')
    await plot.set([0, 0, 4], 'sand')
    await plot.set([0, -3, 6], 'iron_ore')
    await plot.fill([-9, 0, 0], [-6, 2, 0], 'oak_log')
    await plot.fill([-9, 3, 0], [-6, 3, 0], 'oak_leaves')
    const blocks = ['clay', 'sand', 'iron_ore', 'oak_log']
    const { deposits } = assertDone(await bridge.ask(bot, 'observe', { blocks, radius: 32 }))
    const position = plot.at(4, 0, 0)
    assert.deepEqual(deposits, [{ block: 'clay', count: 2, position, cover: 0, corner: position, roots: 0 }])
  })

  it('does not try again where the server refused a dig or a chest', async (test) => {
    const plot = stage.plot(test)
    let tries = 0
    const relay = await startRelay(test, stage.world, (name) => ['block_dig', 'block_place'].includes(name) && ++tries)
    const bot = await plot.bot('Barred', [0, 0, 0], {}, relay)
    await plot.fill([1, 0, 0], [2, 0, 1], 'clay')
    await plot.set([-1, 0, 0], 'chest')
    const tryBoth = async () => {
      assertFailed(await bridge.act(bot, 'collect', { blocks: ['clay'], count: 4 }), 'refused')
      assertFailed(await bridge.act(bot, 'viewChest', {}), 'refused')
      return tries
    }
    assert.equal(await tryBoth(), await tryBoth())
  })

  it('goes on with collecting, crafting, discarding and digging down, doing nothing twice', async (test) => {
    const plot = stage.plot(test)
    // A way dug through the clay would leave more of it lying about, to be picked up at any time.
    const policy = { movement: { dig: false } }
    const bot = await plot.bot('Resumer', [0, 0, 0], { iron_shovel: 1, oak_log: 200 }, { policy })
    const carried = (item) => bridge.senses[bot].inventory[item] ?? 0
    await plot.fill([1, 0, -1], [2, 1, 1], 'clay')
    await interrupted(bot, 'collect', { blocks: ['clay'], count: 6 }, async () => !(await plot.has([1, 0, 0], 'clay')))
    assert.equal(await stage.count(bot, 'clay_ball'), 24)
    const cells = [1, 2].flatMap((x) => [0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])))
    assert.equal((await Promise.all(cells.map((cell) => plot.has(cell, 'clay')))).filter(Boolean).length, 6)

    const planks = { item: 'oak_planks', grid: [['oak_log']], runs: 140, count: 560 }
    const crafting = bridge.act(bot, 'craft', planks)
    // Crafting takes a few round trips, so the cancel may come before, within or after it.
    await eventually(() => carried('oak_log') < 200)
    bridge.send({ op: 'cancel', bot, id: crafting.id })
    const { status, data } = await crafting
    if (status !== 'done') assertDone(await bridge.act(bot, 'craft', { ...planks, ...data.rest }))
    assert.equal(await stage.count(bot, 'oak_planks'), 560)

    await interrupted(bot, 'discard', { item: 'clay_ball', count: 10 }, () => carried('clay_ball') < 24)
    assert.equal(await stage.count(bot, 'clay_ball'), 14)

    bridge.send({ op: 'policy', bot, policy: {} })
    await plot.fill([-9, 0, -1], [-7, 3, 1], 'dirt')
    await plot.move(bot, [-8, 4, 0])
    await interrupted(bot, 'digDown', { distance: 4 }, () => bridge.senses[bot].position.y < plot.at(0, 3.5, 0).y)
    assert.equal((await stage.position(bot)).y, plot.at(0, 0, 0).y)
  })

  it('does not mistake like items on its way for those that it discarded', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Tidier', [0, 0, 0], { clay_ball: 24 })
    const discarding = bridge.act(bot, 'discard', { item: 'clay_ball', count: 10 })
    await eventually(() => bridge.senses[bot].inventory.clay_ball < 24)
    const { x, y, z } = plot.at(0.5, 0, 0.5)
    await stage.world.rcon(`summon item ${x} ${y} ${z} {Item:{id:"minecraft:clay_ball",count:4}}`)
    assert.deepEqual(assertDone(await discarding).discarded, { clay_ball: 10 })
    await eventually(async () => (await stage.count(bot, 'clay_ball')) === 18)
  })

  it('goes on with smelting and with a hand-over that is in the air', async (test) => {
    const plot = stage.plot(test)
    const [bot, friend] = await Promise.all([
      plot.bot('Smelter', [0, 0, 0], { beef: 5, coal: 2, bread: 9 }),
      plot.bot('Friend', [3, 0, 0]),
    ])
    await plot.set([-1, 0, 0], 'furnace')
    const batch = { item: 'beef', result: 'cooked_beef', count: 1, fuels: [['coal', 1600]] }
    await interrupted(bot, 'smelt', batch, () => plot.has([-1, 0, 0], 'furnace[lit=true]'))
    assert.deepEqual([await stage.count(bot, 'cooked_beef'), await stage.count(bot, 'beef')], [1, 4])

    const gift = { player: friend, items: { bread: 4 } }
    const { received } = await interrupted(bot, 'give', gift, () => bridge.senses[bot].inventory.bread === 5)
    assert.deepEqual(
      [received, await stage.count(friend, 'bread'), await stage.count(bot, 'bread')],
      [{ bread: 4 }, 4, 5],
    )
  })
})
