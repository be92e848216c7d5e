const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone } = require('./stage')

describe('building sites', { concurrency: true }, () => {
  const stage = new Stage()

  /** For a hut of 5 by 5. Its corner is given from the plot's middle. */
  async function find(plot, bot, more = {}) {
    const hut = { size: { x: 5, y: 4, z: 5 }, doorways: [{ x: 2, z: 0, outward: -1 }] }
    const search = { near: plot.at(0, 0, 0), ...hut, taken: [], bots: [bot], ...more }
    const { corner, reason } = assertDone(await stage.bridge.ask(bot, 'findSite', search))
    const middle = plot.at(0, 0, 0)
    return corner ? ['x', 'y', 'z'].map((axis) => corner[axis] - middle[axis]) : reason
  }

  /** The free blocks between that hut and a box of [x, z] corners. */
  const gap = ([x, , z], [west, north], [east, south]) =>
    Math.max(west - x - 5, x - east - 1, north - z - 5, z - south - 1)

  it('takes the ground before the speaker, unless something is there', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Finder')
    assert.deepEqual(await find(plot, bot), [-2, 0, 2])
    const taken = [{ low: plot.at(-2, 0, 2), high: plot.at(2, 3, 6) }]
    assert.ok(gap(await find(plot, bot, { taken }), [-2, 2], [2, 6]) >= 2)
    for (const [y, block, least] of [
      [0, 'torch', 2],
      [0, 'oak_sign', 2],
      [-1, 'dirt_path', 2],
      [-1, 'water', 0],
      [-1, 'air', 0],
    ]) {
      await plot.set([0, y, 4], block)
      const corner = await find(plot, bot)
      assert.ok(corner[1] === -1 || gap(corner, [0, 4], [0, 4]) >= least, `${block}: ${corner}`)
      await plot.set([0, y, 4], y < 0 ? 'grass_block' : 'air')
    }
    await plot.bot('Bystander', [0, 0, 4])
    await eventually(async () => gap(await find(plot, bot), [0, 4], [0, 4]) >= 1)
  })

  it('leaves a pen alone, as a site and as a source of dirt', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Shepherd', [0, 0, 0], { diamond_shovel: 1 })
    await plot.fill([-8, 0, 1], [8, 0, 14], 'oak_fence')
    await plot.fill([-7, 0, 2], [7, 0, 13], 'air')
    await plot.set([0, 0, 1], 'oak_fence_gate')
    assert.ok(gap(await find(plot, bot), [-8, 1], [8, 14]) >= 2)

    await plot.move(bot, [0, 0, 5])
    const site = { low: plot.at(0, 0, -1), high: plot.at(0, 3, -1), tops: [[plot.at(0, 3, 0).y]] }
    const { holes } = assertDone(await stage.bridge.act(bot, 'lay', { cells: [], site, scaffolding: 2 }))
    assert.ok(holes.length > 0 && holes.every(({ z }) => z < plot.at(0, 0, -1).z), JSON.stringify(holes))
  })

  it('says why there is no site', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Islander')
    await plot.fill([-40, -1, -40], [40, -1, 40], 'water')
    assert.match(await find(plot, bot), /no free, level and dry ground of 5 by 5 .* is under water/)
  })

  it('digs out neither a block that has changed nor a container that holds something', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Wrecker', [-2, 0, 1], { diamond_axe: 1 })
    await plot.set([0, 0, 0], 'barrel{Items:[{Slot:0b,id:"minecraft:diamond",count:3}]}')
    await plot.set([0, 0, 1], 'barrel')
    await plot.set([0, 0, 2], 'oak_planks')
    const cells = ['barrel', 'barrel', 'dirt'].map((found, z) => ({ position: plot.at(0, 0, z), block: 'air', found }))
    const site = { low: plot.at(0, 0, 0), high: plot.at(0, 0, 2), tops: [[-64], [-64], [-64]] }

    assert.deepEqual(assertDone(await stage.bridge.act(bot, 'lay', { cells, site })).full, [plot.at(0, 0, 0)])
    for (const [z, block] of ['barrel', 'air', 'oak_planks'].entries()) assert.ok(await plot.has([0, 0, z], block))
    assert.equal(await stage.count(bot, 'diamond'), 0)
  })
})
