const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

const AS_MODE = { permit: { sources: [], targets: [] } }

describe('looking after itself', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const attempt = (bot, skill, args) => bridge.act(bot, skill, { ...AS_MODE, ...args })
  const act = async (bot, skill, args) => assertDone(await attempt(bot, skill, args))

  /** Fills the air in a box, and says how much there was. */
  async function hollows(plot, from, to) {
    const corners = [plot.at(...from), plot.at(...to)].flatMap(Object.values).join(' ')
    return Number(/\d+/.exec(await stage.world.rcon(`fill ${corners} glass replace air`))?.[0] ?? 0)
  }

  /** @returns the cell of its feet, once the server shows it shut in on all sides, three under the land */
  async function digIn(plot, bot, land = 0) {
    await act(bot, 'shelter', { seconds: 0 })
    const [feet, middle] = [await stage.position(bot), plot.at(0, 0, 0)]
    const [x, y, z] = ['x', 'y', 'z'].map((axis) => Math.floor(feet[axis]) - middle[axis])
    assert.ok(y <= land - 3)
    const walls = [-1, 1].flatMap((side) =>
      [0, 1].flatMap((up) => [
        [x + side, y + up, z],
        [x, y + up, z + side],
      ]),
    )
    for (const cell of [[x, y + 2, z], ...walls]) assert.equal(await plot.has(cell, 'air'), false, String(cell))
    return [x, y, z]
  }

  it('digs in with empty hands, and fills the hole before it follows an order', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Mole')
    await digIn(plot, bot)
    await eventually(() => bridge.senses[bot].sheltered)
    assertDone(await bridge.act(bot, 'go', { position: plot.at(4, 0, 0) }))
    assert.equal(await hollows(plot, [-3, -3, -3], [3, -1, 3]), 0)
    assert.equal(bridge.senses[bot].sheltered, false)
  })

  it('knows its shelter again after a login, and spends none of the dirt that it brought', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Dormouse', [0, 0, 0], { dirt: 5 })
    await digIn(plot, bot)
    await bridge.leave(bot)
    assert.equal((await bridge.join(bot, stage.world)).kind, 'spawned')
    await eventually(() => bridge.senses[bot].sheltered)
    await act(bot, 'leaveShelter')
    assert.equal(await hollows(plot, [-3, -3, -3], [3, -1, 3]), 0)
    assert.equal(await stage.count(bot, 'dirt'), 5)
  })

  it('makes a lid of sandstone where there is only sand', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Fennec')
    await plot.move(bot, [12, 0, 0])
    await plot.fill([-8, 0, -8], [8, 4, 8], 'sand')
    await plot.move(bot, [0, 5, 0])
    const [x, y, z] = await digIn(plot, bot, 5)
    assert.ok(await plot.has([x, y + 2, z], 'sandstone'))
    await act(bot, 'leaveShelter')
    for (const up of [0, 1, 2]) assert.ok(await plot.has([x, y + up, z], 'sand'))
    assert.equal(await hollows(plot, [-8, 0, -8], [8, 3, 8]), 0)
  })

  it('keeps off the lawn of a house, and stays in one that it is in', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest')
    await plot.fill([2, -1, -2], [6, 3, 2], 'oak_planks hollow')
    const [x, , z] = await digIn(plot, bot)
    assert.ok(Math.hypot(Math.max(2 - x, x - 6, 0), Math.max(Math.abs(z) - 2, 0)) > 10)
    await plot.move(bot, [4, 0, 0])
    await act(bot, 'shelter', { seconds: 0 })
    assert.ok(distance(await stage.position(bot), plot.at(4.5, 0, 0.5)) < 0.5)
  })

  it('does not go down into a cave for its earth', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Caver', [8, 0, 8])
    await plot.fill([-7, 8, -7], [7, 9, 7], 'stone')
    for (const [x, top] of [4, 2, 0].entries()) await plot.fill([x, 0, 0], [x, top, 0], 'stone')
    await plot.move(bot, [0, 5, 0])
    const [x, , z] = await digIn(plot, bot)
    assert.ok(Math.max(Math.abs(x), Math.abs(z)) > 7)
  })

  it('says why a bot that may not dig has no shelter', async (test) => {
    const bot = await stage.plot(test).bot('Gentle', [0, 0, 0], {}, { policy: { movement: { dig: false } } })
    assertFailed(await attempt(bot, 'shelter', { seconds: 0 }), 'not_allowed')
  })

  it('cuts a wild tree, and not the one in a garden', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Woodsman')
    await plot.set([8, 0, 0], 'oak_fence')
    await plot.tree(3, 0)
    assertFailed(await attempt(bot, 'cutWood', { radius: 48 }), 'none_nearby')
    await plot.tree(-8, 0, 'birch')
    assert.deepEqual((await act(bot, 'cutWood', { radius: 48 })).gained, { birch_log: 1 })
  })

  it('leaves a pair of each herd, and counts no named animal as one of it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Hunter', [0, 0, 0], { diamond_sword: 1 })
    for (const [number, tags] of ['CustomName:\'"Bess"\',', '', '', ''].entries()) {
      const { x, y, z } = plot.at(3, 0, 4 * number - 8)
      assert.match(await stage.world.rcon(`summon cow ${x} ${y} ${z} {${tags}NoAI:1b}`), /Summoned/)
    }
    await stage.caughtUp(bot)
    await act(bot, 'huntSpare', { radius: 48 })
    assert.ok((await stage.count(bot, 'beef')) > 0)
    assertFailed(await attempt(bot, 'huntSpare', { radius: 48 }), 'none_nearby')
  })
})

describe("a night at a vanilla server's spawn", () => {
  const stage = new Stage({ spawnProtection: 16 })

  it('is spent outside the land that the server protects', async (test) => {
    const plot = stage.plot(test)
    await stage.world.rcon('op Owner')
    const bot = await plot.bot('Newcomer', [-plot.at(0, 0, 0).x, 0, 0])
    assertDone(await stage.bridge.act(bot, 'shelter', { ...AS_MODE, seconds: 0 }))
    const { x, y, z } = await stage.position(bot)
    assert.ok(Math.max(Math.abs(x), Math.abs(z)) > 16 && y === plot.at(0, -3, 0).y)
  })
})
