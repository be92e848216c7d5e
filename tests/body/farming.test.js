const assert = require('node:assert/strict')
const { before, describe, it } = require('node:test')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('farming', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  before(() => stage.world.rcon('gamerule randomTickSpeed 0'))

  const words = (point) => Object.values(point).join(' ')
  const summon = (plot, type, cell, data = '') =>
    stage.world.rcon(`summon ${type} ${words(plot.at(...cell))} ${data}`.trim())
  const survey = async (bot, ...blocks) => (await bridge.ask(bot, 'observe', { blocks, radius: 32 })).data.deposits
  const entities = ({ x, y, z }, type, within) =>
    stage.world.rcon(`execute if entity @e[type=${type},x=${x},y=${y},z=${z},distance=..${within}]`)
  /** Turns those blocks of the plot into others, and says how many there were. */
  async function swap(plot, block, by, reach = 30) {
    const corners = [plot.at(-reach, -1, -reach), plot.at(reach, 2, reach)].map(words).join(' ')
    return Number(/\d+/.exec(await stage.world.rcon(`fill ${corners} ${by} replace ${block}`))?.[0] ?? 0)
  }

  it('sows rows by water and away from a house, waits for them, and sows again', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Sower', [6, 0, 0], { wheat_seeds: 3, wooden_hoe: 1 })
    await plot.fill([-2, -1, 8], [22, -1, 8], 'water')
    await plot.fill([-2, 0, -2], [2, 2, 2], 'oak_planks hollow')
    await plot.set([0, 1, 0], 'chest')
    const [bank] = await survey(bot, 'watered ground for wheat')
    const job = { seed: 'wheat_seeds', count: 3, near: bank.position, water: 'near' }
    assertDone(await bridge.act(bot, 'sow', job))
    assert.equal(await swap(plot, 'farmland', 'stone', 11), 0)
    const [field] = await survey(bot, 'growing wheat')
    assert.ok(field.count === 3 && field.ripens_in === 1434, JSON.stringify(field))
    const reaping = bridge.act(bot, 'reap', { item: 'wheat', count: 3, block: 'wheat', field: field.position })
    assert.equal(await swap(plot, 'wheat', 'wheat[age=7]'), 3)
    assertDone(await reaping)
    assert.equal(await stage.count(bot, 'wheat'), 3)
    assert.ok((await survey(bot, 'growing wheat'))[0].count >= 3)
    assert.ok((await swap(plot, 'farmland', 'stone')) >= 15)
  })

  it('pours one block of water for a dry field, and ripens carrots with bone meal', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Digger', [0, 0, 0], { carrot: 1, stone_hoe: 1, water_bucket: 1, bone_meal: 32 })
    const [{ position: near, count }] = await survey(bot, 'ground for carrots')
    assert.equal(count, 36)
    assertDone(await bridge.act(bot, 'sow', { seed: 'carrot', count: 1, near, water: 'poured' }))
    assertDone(
      await bridge.act(bot, 'reap', { item: 'carrot', count: 5, block: 'carrots', field: near, bone_meal: 15 }),
    )
    assert.ok((await stage.count(bot, 'carrot')) >= 5)
    assert.deepEqual([await swap(plot, 'carrots', 'air'), await swap(plot, 'water', 'stone')], [1, 1])
  })

  it('plants cane and a tree, and never takes its own roots', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Planter', [0, 0, 0], { sugar_cane: 2, birch_sapling: 1, bone_meal: 64, iron_axe: 1 })
    await plot.fill([3, -1, 0], [3, -1, 1], 'water')
    const [{ position: shore }] = await survey(bot, 'ground for sugar_cane')
    const { position } = assertDone(await bridge.act(bot, 'sow', { seed: 'sugar_cane', count: 2, near: shore }))
    assertFailed(await bridge.act(bot, 'collect', { blocks: ['sugar_cane'], count: 1 }), 'not_allowed')
    await stage.world.rcon(`setblock ${words({ ...position, y: position.y + 1 })} sugar_cane`)
    assertDone(await bridge.act(bot, 'reap', { item: 'sugar_cane', count: 1, block: 'sugar_cane', field: shore }))
    assert.equal(await swap(plot, 'sugar_cane', 'air'), 2)
    const field = plot.at(-4, 0, 0)
    assertDone(await bridge.act(bot, 'sow', { seed: 'birch_sapling', count: 1, near: field }))
    assertDone(await bridge.act(bot, 'reap', { item: 'birch_log', count: 2, block: 'birch_log', field, bone_meal: 6 }))
    assert.ok((await stage.count(bot, 'birch_log')) >= 2)
  })

  it("cuts a player's row of cane and the cactus in their yard above the root", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest')
    await plot.fill([4, -1, -1], [4, -1, 1], 'water')
    await plot.fill([3, 0, -1], [3, 1, 1], 'sugar_cane')
    await plot.set([-3, -1, 0], 'sand')
    await plot.set([-3, 0, 0], 'cactus')
    await plot.set([-6, 0, 0], 'chest')
    assertFailed(await bridge.act(bot, 'collect', { blocks: ['cactus'], count: 1 }), 'not_allowed')
    assertFailed(await bridge.act(bot, 'collect', { blocks: ['sugar_cane'], count: 4 }), 'not_allowed')
    assert.equal(await swap(plot, 'sugar_cane', 'air'), 3)
  })

  it('picks berries and cocoa and cuts bamboo so that all grow again', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Picker', [0, 0, 0], { iron_axe: 1 })
    const scene = [
      [[3, 0, 0], 'sweet_berry_bush[age=3]'],
      [[0, 3, 4], 'stone'],
      [[0, 2, 4], 'cave_vines[berries=true]'],
      [[-4, 1, 0], 'jungle_log'],
      [[-4, 1, 1], 'cocoa[age=2,facing=north]'],
    ]
    for (const [cell, block] of scene) await plot.set(cell, block)
    await plot.fill([0, 0, -5], [0, 7, -5], 'bamboo')
    const jobs = { sweet_berry_bush: 'sweet_berries', cave_vines: 'glow_berries', cocoa: 'cocoa_beans' }
    for (const { block, position: near } of await survey(bot, ...Object.keys(jobs))) {
      assertDone(await bridge.act(bot, 'harvest', { blocks: [block], item: jobs[block], count: 1, near }))
    }
    assertDone(await bridge.act(bot, 'collect', { blocks: ['bamboo'], item: 'bamboo', count: 5 }))
    for (const item of Object.values(jobs)) assert.ok(await stage.count(bot, item), item)
    for (const block of ['sweet_berry_bush[age=1]', 'cave_vines[berries=false]', 'cocoa[age=0]', 'bamboo'])
      assert.equal(await swap(plot, block, 'air'), 1, block)
  })

  it("takes a wild hen's egg, and leaves the one in a pen", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Hennery')
    await plot.fill([3, 0, -3], [9, 0, 3], 'oak_fence')
    await plot.fill([4, 0, -2], [8, 0, 2], 'air')
    await summon(plot, 'chicken', [6, 0, 0], '{EggLayTime:1}')
    await summon(plot, 'chicken', [-9, 0, 0], '{EggLayTime:60}')
    await stage.caughtUp(bot)
    assertDone(await bridge.act(bot, 'gatherEggs', { item: 'egg', count: 1, near: plot.at(-9, 0, 0) }))
    assert.equal(await stage.count(bot, 'egg'), 1)
    assert.match(await entities(plot.at(6, 0, 0), 'item', 4), /count: 1/)
  })

  it('leads two cows into a pen of its own, where only a standing goal may take them', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Penner', [0, 0, 0], { wheat: 2, oak_fence: 23, oak_fence_gate: 1 })
    await summon(plot, 'cow', [-7, 0, 8])
    await summon(plot, 'cow', [6, 0, 8])
    await stage.caughtUp(bot)
    const herd = { animal: 'cow', near: plot.at(0, 0, 0) }
    const job = { ...herd, food: 'wheat', fence: 'oak_fence', gate: 'oak_fence_gate' }
    const { position } = assertDone(await bridge.act(bot, 'pen', job))
    assert.match(await entities({ ...position, x: position.x + 0.5, z: position.z + 0.5 }, 'cow', 3.8), /count: 2/)
    const { herds } = (await bridge.ask(bot, 'observe', { blocks: [], radius: 8 })).data
    assert.ok(
      herds.some(({ count, is_kept }) => count === 2 && is_kept),
      JSON.stringify(herds),
    )
    assertFailed(await bridge.act(bot, 'hunt', { ...herd, item: 'beef', count: 1 }), 'gone')
    assert.equal(assertDone(await bridge.act(bot, 'breed', { ...herd, food: 'wheat', pairs: 1 })).born, 1)
  })

  it("lures a wild cow to its mate and breeds them, and leaves a player's alone", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Herder', [0, 0, 0], { wheat: 4 })
    await summon(plot, 'cow', [-3, 0, 0])
    await summon(plot, 'cow', [11, 0, 0])
    await summon(plot, 'cow', [0, 0, 2], '{CustomName:\'"Bess"\',NoAI:1b}')
    await stage.caughtUp(bot)
    const job = { animal: 'cow', food: 'wheat', pairs: 2, near: plot.at(0, 0, 0) }
    assert.equal(assertDone(await bridge.act(bot, 'breed', job)).born, 1)
    assert.equal(await stage.count(bot, 'wheat'), 2)
    assert.match(await entities(plot.at(0, 0, 0), 'cow', 40), /count: 4/)
  })
})
