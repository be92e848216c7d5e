const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { startRelay } = require('./relay')
const { Stage, assertDone, distance } = require('./stage')

describe('under the checks of a real server', { concurrency: true }, () => {
  const stage = new Stage()
  const { bridge } = stage

  async function assertArrives(bot, position) {
    assertDone(await bridge.act(bot, 'go', { position, within: 0.5 }))
    assert.ok(distance(await stage.position(bot), position) <= 0.5)
  }

  it('weaves through a bamboo grove', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Panda')
    await plot.fill([2, -1, -6], [12, -1, 6], 'dirt')
    for (let x = 2; x <= 12; x += 2) {
      for (let z = -6 + (x % 4) / 2; z <= 6; z += 2) await plot.fill([x, 0, z], [x, 2, z], 'bamboo')
    }
    await assertArrives(bot, plot.at(14.5, 0, 3.5))
  })

  it('leaps gaps of one and two blocks, and is not set back', async (test) => {
    const plot = stage.plot(test)
    const sent = []
    const relay = await startRelay(test, stage.world, (kind) => void sent.push(kind))
    const bot = await plot.bot('Leaper', [0, 0, 0], {}, relay)
    for (const x of [0, 2, 5]) await plot.fill([x, 0, 3], [x, 5, 3], 'bedrock')
    await plot.move(bot, [0, 6, 3])
    const before = sent.length
    await assertArrives(bot, plot.at(5.5, 6, 3.5))
    assert.ok(sent.slice(0, before).includes('teleport_confirm') && !sent.slice(before).includes('teleport_confirm'))
  })

  for (const [name, effect, longest] of [
    ['Swift', 'speed 1000 1', [0.33, 0.5]],
    ['Slow', 'slowness 1000 3', [0.05, 0.15]],
  ]) {
    it(`walks at the pace of ${effect}, and stops where it should`, async (test) => {
      const plot = stage.plot(test)
      const steps = []
      const relay = await startRelay(test, stage.world, (kind, packet) => {
        if (kind.startsWith('position')) steps.push(packet)
        return false
      })
      const bot = await plot.bot(name, [0, 0, 0], {}, relay)
      await stage.world.rcon(`effect give ${bot} ${effect}`)
      const age = async () => Number(/\d+/.exec(await stage.world.rcon('time query gametime')))
      const given = await age()
      await eventually(async () => (await age()) > given)
      await stage.caughtUp(bot)
      steps.length = 0
      for (const [x, z] of [
        [6, 0],
        [7, 1],
        [7, 2],
        [5, 3],
      ])
        await assertArrives(bot, plot.at(x + 0.5, 0, z + 0.5))
      const stride = Math.max(...steps.slice(1).map((step, i) => distance(step, steps[i])))
      assert.ok(stride > longest[0] && stride < longest[1], `${stride}`)
    })
  }

  it('reaches its goal though the server hangs in mid-walk', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Patient')
    const trip = assertArrives(bot, plot.at(30.5, 0, 0.5))
    await eventually(() => bridge.senses[bot].position.x > plot.at(2, 0, 0).x)
    await stage.world.rcon('stall 3')
    await trip
  })
})
