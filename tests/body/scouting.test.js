const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

const IRON = { blocks: ['iron_ore'], item: 'raw_iron' }
const LOGIN = { materials: { iron_ore: 'mineable/pickaxe' } }

describe('surveying, exploring and prospecting, with anti-xray on', { concurrency: true }, () => {
  const stage = new Stage({ antiXray: true })
  const { bridge } = stage
  const observe = async (bot, ...blocks) => assertDone(await bridge.ask(bot, 'observe', { blocks, radius: 48 }))

  it('reports ripe crops, stations, herds, dangers, wear and players', async (test) => {
    const plot = stage.plot(test)
    const areas = [{ kind: 'keep_out', low: plot.at(-9, 0, -9), high: plot.at(-9, 0, -9) }]
    const [bot, other] = await Promise.all([
      plot.bot('Lookout', [0, 0, 0], { 'stone_pickaxe[damage=31]': 1 }, { policy: { areas } }),
      plot.bot('Bystander', [2, 0, 0]),
    ])
    await plot.fill([4, -1, 0], [7, -1, 0], 'farmland[moisture=7]')
    await plot.fill([4, 0, 0], [6, 0, 0], 'wheat[age=7]')
    await plot.set([7, 0, 0], 'wheat[age=0]')
    await plot.set([0, 0, 4], 'chest[facing=north,type=left]')
    await plot.set([1, 0, 4], 'chest[facing=north,type=right]')
    await plot.set([-9, 0, -9], 'chest')
    await plot.set([0, 70, 0], 'smoker')
    await plot.set([9, -1, 9], 'lava')
    const { x, y, z } = plot.at(-5, 0, 5)
    for (const age of [0, 0, -9000]) await stage.world.rcon(`summon cow ${x} ${y} ${z} {Age:${age},NoAI:1b}`)
    await eventually(async () => (await bridge.ask(bot, 'entities', { radius: 20 })).data.entities.length === 4)

    const seen = await observe(bot, 'wheat')
    assert.deepEqual(
      seen.deposits.map(({ block, count }) => [block, count]),
      [['wheat', 3]],
    )
    assert.deepEqual(seen.chests, [{ position: plot.at(0, 0, 4), other_half: plot.at(1, 0, 4) }])
    assert.deepEqual(seen.furnaces, [{ block: 'smoker', position: plot.at(0, 70, 0) }])
    assert.deepEqual(seen.herds, [{ animal: 'cow', count: 2, position: { x, y, z } }])
    assert.deepEqual(seen.dangers, [{ what: 'lava', position: plot.at(9, -1, 9) }])
    assert.deepEqual([seen.wear, Object.keys(seen.players)], [{ stone_pickaxe: 31 }, [other]])
    assert.equal(seen.has_rock, false)
    const charted = seen.regions.filter(({ blocks }) => blocks.includes('farmland'))
    assert.ok(charted.some(({ position }) => Math.abs(position.x - plot.at(5, 0, 0).x) <= 16))
    assert.ok(charted.length < seen.regions.length && charted.every(({ biome }) => biome === 'plains'))
    assert.match(seen.world, /\/overworld$/)
  })

  it('tunnels to iron that the server hides, and says when its pickaxe is gone', async (test) => {
    const plot = stage.plot(test)
    await plot.bot('Mason', [0, 0, 9])
    await plot.fill([-3, 0, -3], [14, 11, 3], 'stone')
    await plot.fill([8, 2, 2], [9, 2, 2], 'iron_ore')
    // Blocks that change are sent as they are, so the ore is hidden only from a bot that comes later.
    const bot = await plot.bot('Tunneller', [0, 12, 0], { diamond_pickaxe: 1 }, LOGIN)
    assert.deepEqual((await observe(bot, 'iron_ore')).deposits, [])
    assertDone(await bridge.act(bot, 'collect', { ...IRON, prospects: true, count: 2, near: plot.at(1, 2, 0) }))
    assert.equal(await stage.count(bot, 'raw_iron'), 2)

    await stage.world.rcon(`clear ${bot} diamond_pickaxe`)
    await stage.world.rcon(`give ${bot} stone_pickaxe[damage=130]`)
    assertFailed(
      await bridge.act(bot, 'collect', { ...IRON, prospects: true, count: 1, near: plot.at(0, 5, 2) }),
      'needs_tool',
    )
  })

  it('stops believing in buried ore once some has turned to stone', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Doubter', [0, 0, 0], { stone_pickaxe: 1 })
    await plot.fill([2, -2, 0], [4, -2, 0], 'coal_ore')
    await plot.set([20, -2, 0], 'coal_ore')
    await plot.set([0, 0, 20], 'coal_ore')
    assert.equal((await observe(bot, 'coal_ore')).deposits.length, 3)
    await plot.fill([2, -2, 0], [4, -2, 0], 'stone')
    const { deposits } = await observe(bot, 'coal_ore')
    assert.deepEqual(
      deposits.map(({ position }) => position),
      [plot.at(0, 0, 20)],
    )
  })

  it('explores until a tree comes into sight, and looks into a furnace and a chest', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Rover')
    await plot.tree(0, 58)
    await plot.set([2, 0, 20], 'furnace{Items:[{Slot:1b,id:"coal",count:3}]}')
    await plot.set([4, 0, 20], 'chest{Items:[{Slot:0b,id:"egg",count:2}]}')
    assert.deepEqual((await observe(bot, 'oak_log')).deposits, [])
    const trip = { toward: plot.at(0, 0, 100), blocks: ['oak_log'], animals: [] }
    assert.ok(assertDone(await bridge.act(bot, 'explore', trip)).position.z < plot.at(0, 0, 50).z)
    assert.equal((await observe(bot, 'oak_log')).deposits.length, 1)
    // The hive has not heard of it, if its last survey was made where the bot set out.
    const unheard = { ...trip, surveyed: plot.at(0, 0, 0) }
    assert.equal(assertDone(await bridge.act(bot, 'explore', unheard)).found, true)

    const inspect = (...cell) => bridge.act(bot, 'inspect', { at: plot.at(...cell) })
    assert.deepEqual(assertDone(await inspect(2, 0, 20)), { contents: {}, fuel: { coal: 3 }, holds_others: true })
    assert.deepEqual(assertDone(await inspect(4, 0, 20)), { contents: { egg: 2 } })
    assertFailed(await inspect(6, 0, 20), 'gone')
  })

  it('leaves a chest alone that is buried deeper than it is worth', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Miser')
    await plot.fill([3, 0, -8], [19, 8, 8], 'stone')
    await plot.set([11, 1, 0], 'air')
    await plot.set([11, 0, 0], 'chest')
    const looked = await bridge.act(bot, 'inspect', { at: plot.at(11, 0, 0), worth_seconds: 22 })
    assert.match(looked.text, /too hard to get at/)
    const { x, y, z } = plot.at(3, 1, 0)
    assert.equal(await stage.world.rcon(`execute if block ${x} ${y} ${z} stone`), 'Test passed')
  })

  it('explores above ground, though a tunnel leads straight to its lookout', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Mole')
    await plot.fill([-4, 0, 3], [4, 2, 30], 'stone')
    await plot.fill([0, 0, 3], [0, 1, 30], 'air')
    const trip = { toward: plot.at(0, 0, 24), blocks: ['cherry_log'], animals: [] }
    const { position } = assertDone(await bridge.act(bot, 'explore', trip))
    const middle = plot.at(0, 0, 24)
    assert.ok(position.z > middle.z - 7 && (Math.abs(position.x - middle.x) > 4 || position.y > middle.y + 2))
  })
})
