const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

describe('go', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  async function assertArrives(bot, position, within = 1.5) {
    assertDone(await bridge.act(bot, 'go', { position, within }))
    assert.ok(distance(await stage.position(bot), position) <= within)
  }

  it('finds no path out of bedrock, and walks once freed, also after an idle cancel', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Boxed', [5, 0, 0])
    await plot.fill([-1, -1, -1], [1, 2, 1], 'bedrock')
    await plot.fill([0, 0, 0], [0, 1, 0], 'air')
    await plot.move(bot, [0, 0, 0])
    const trip = bridge.act(bot, 'go', { position: plot.at(10, 0, 0), within: 1 })
    const { position } = assertFailed(await trip, 'no_path')
    assert.ok(distance(position, await stage.position(bot)) < 0.1)

    await plot.fill([1, 0, 0], [1, 1, 0], 'air')
    bridge.send({ op: 'cancel', bot, id: trip.id })
    await assertArrives(bot, plot.at(10, 0, 0))
    assert.equal(bridge.framesOf(bot, 'result').filter(({ id }) => id === trip.id).length, 1)
  })

  it('finds another way when a wall rises in mid-walk', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Blocked')
    const trip = assertArrives(bot, plot.at(24, 0, 0))
    await eventually(() => bridge.senses[bot].position.x > plot.at(2, 0, 0).x)
    await plot.fill([18, -3, -4], [18, 3, 4], 'bedrock')
    await trip
  })

  it('leaves a pond by the shore that is not farmland', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Wader', [-4, 0, 0])
    await plot.fill([-1, -2, -1], [1, -1, 1], 'water')
    await plot.fill([2, -1, -2], [2, -1, 2], 'farmland[moisture=7]')
    await plot.move(bot, [1, -1, 0])
    await assertArrives(bot, plot.at(5, 0, 0))
    for (let z = -2; z <= 2; z++) assert.ok(await plot.has([2, -1, z], 'farmland'))
  })

  it('does not break out through planks', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest', [6, 0, 0], { iron_axe: 1 })
    await plot.fill([-2, -1, -2], [2, 3, 2], 'oak_planks')
    await plot.fill([-1, 0, -1], [1, 2, 1], 'air')
    await plot.move(bot, [0, 0, 0])
    assertFailed(await bridge.act(bot, 'go', { position: plot.at(6, 0, 0), within: 1 }), 'no_path')
    assert.ok(await plot.has([2, 0, 0], 'oak_planks'))
  })

  it('builds its way out of a pit with dirt, never with cobblestone', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Climber', [5, 0, 0], { cobblestone: 8, dirt: 8 })
    await plot.fill([-1, 0, -1], [1, 3, 1], 'bedrock')
    await plot.fill([0, 0, 0], [0, 3, 0], 'air')
    await plot.move(bot, [0, 0, 0])
    await assertArrives(bot, plot.at(1.5, 4, 0.5), 0.5)
    assert.equal(await stage.count(bot, 'cobblestone'), 8)
    assert.equal(await stage.count(bot, 'dirt'), 5)
  })

  it('digs down to a place deep in solid rock', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Delver', [20, 0, 0], { diamond_pickaxe: 1 })
    await plot.fill([-12, 0, -12], [12, 17, 12], 'netherrack')
    await plot.move(bot, [0, 18, 0])
    await assertArrives(bot, plot.at(3, 2, 0))
  })

  it('swims out of a deep pond', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Swimmer', [9, 0, 0])
    await plot.fill([-3, -3, -3], [3, -1, 3], 'water')
    await plot.move(bot, [0, -3, 0])
    await assertArrives(bot, plot.at(-8, 0, 2))
  })

  for (const [name, lowestRung, goal] of [
    ['Wallward', 0, [2, 7, 0]],
    ['Sideways', 1, [0, 4, 2]],
  ]) {
    it(`climbs a ladder from rung ${lowestRung} to a floor at height ${goal[1]}, and comes down unhurt`, async (test) => {
      const plot = stage.plot(test)
      const bot = await plot.bot(name, [-4, 0, 0])
      await plot.fill([1, 0, -1], [3, 6, 0], 'bedrock')
      await plot.fill([-1, 3, 1], [0, 3, 3], 'bedrock')
      await plot.fill([0, lowestRung, 0], [0, 6, 0], 'ladder[facing=west]')
      await assertArrives(bot, plot.at(goal[0] + 0.5, goal[1], goal[2] + 0.5), 0.6)
      await assertArrives(bot, plot.at(-4, 0, 0))
      assert.equal(bridge.senses[bot].health, 20)
    })
  }

  it('falls when the ground goes from under it at rest, and is knocked back by a blow', async (test) => {
    const plot = stage.plot(test)
    const [bot, bully] = await Promise.all([plot.bot('Sleeper'), plot.bot('Bully', [-2, 0, 0])])
    await plot.fill([-3, -1, -3], [6, -1, 3], 'air')
    await eventually(async () => (await stage.position(bot)).y === plot.at(0, -1, 0).y)
    await stage.caughtUp(bully)
    await stage.world.rcon(`damage ${bot} 1 minecraft:player_attack by ${bully}`)
    await eventually(async () => (await stage.position(bot)).x > plot.at(1, 0, 0).x)
  })

  it('reaches a player who is walking away, and names one who is not there', async (test) => {
    const plot = stage.plot(test)
    const [chaser, runner] = await Promise.all([plot.bot('Chaser'), plot.bot('Runner', [8, 0, 0])])
    const run = assertArrives(runner, plot.at(14, 0, 12))
    assertDone(await bridge.act(chaser, 'go', { player: runner, within: 2 }))
    await run
    assertDone(await bridge.act(chaser, 'go', { player: runner, within: 2 }))
    assert.ok(distance(await stage.position(chaser), await stage.position(runner)) < 2.5)
    assertFailed(await bridge.act(chaser, 'go', { player: 'Nobody', within: 2 }), 'not_seen')
  })

  it('stops for a cancel, a newer act, its deadline and a kick', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Halted')
    const far = { position: plot.at(0, 0, 70), within: 1 }
    const cancelled = bridge.act(bot, 'go', far)
    await eventually(() => bridge.senses[bot].position.z > plot.at(0, 0, 3).z)
    bridge.send({ op: 'cancel', bot, id: cancelled.id })
    const { status, data } = await cancelled
    assert.equal(status, 'interrupted')
    for (let round = 0; round < 10; round++) {
      const { batches } = bridge
      await eventually(() => bridge.batches > batches)
    }
    assert.ok(distance(await stage.position(bot), data.position) < 1)

    const displaced = bridge.act(bot, 'go', far)
    assert.equal((await bridge.act(bot, 'go', far, 300)).status, 'timed_out')
    assert.equal((await displaced).status, 'interrupted')

    const kicked = bridge.act(bot, 'go', far)
    await stage.world.rcon(`kick ${bot}`)
    assertFailed(await kicked, 'disconnected')
  })
})
