const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const {
  againstFarEnd,
  againstWayBack,
} = require('../../services/bot-runtime/minehive_runtime/body/world/portals/far-end')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

const BELOW = 'execute in the_nether run'
const KIT = { obsidian: 10, cobblestone: 4, flint_and_steel: 1 }
const words = ({ x, y, z }) => `${x} ${y} ${z}`
const area = (kind, dimension, [x, z], radius = 4) => ({
  kind,
  dimension,
  low: { x: x - radius, y: -64, z: z - radius },
  high: { x: x + radius, y: 100, z: z + radius },
})

describe('where a portal leads', () => {
  const home = { x: 800, y: 64, z: 0 }

  it('is barred if the server could make one in a protected area, and free if one is known to stand there', () => {
    const areas = [area('protected', 'the_nether', [120, 0])]
    assert.match(againstFarEnd(areas, home, 'the_nether', []), /could make a portal in the protected area/)
    assert.equal(againstFarEnd(areas, home, 'the_nether', [{ x: 116, y: 70, z: 0 }]), null)
    for (const other of [area('protected', 'the_nether', [124, 0]), area('protected', 'overworld', [100, 0])])
      assert.equal(againstFarEnd([other], home, 'the_nether', []), null)
    assert.match(againstFarEnd([area('protected', null, [100, 0])], home, 'the_nether', []), /--dimension/)
  })

  it('is barred if it leads into a keep-out area, or could make one outside the work areas', () => {
    const end = { x: 100, y: 70, z: 0 }
    assert.match(againstFarEnd([area('keep_out', null, [100, 0])], home, 'the_nether', [end]), /leads into/)
    const atHome = area('work', 'overworld', [800, 0], 50)
    assert.match(againstFarEnd([atHome], home, 'the_nether', []), /outside the work areas/)
    assert.equal(againstFarEnd([atHome, area('work', 'the_nether', [100, 0], 50)], home, 'the_nether', []), null)
  })

  it('is barred if the way back could miss it and end in a protected area', () => {
    const judge = (x, ...ends) => againstWayBack([area('protected', 'overworld', [x, 0])], home, ends)
    assert.deepEqual([judge(810), judge(900), judge(965)], [null, null, null])
    assert.match(judge(940), /on the way back/)
    assert.equal(judge(940, { x: 110, y: 70, z: 0 }), null)
    assert.match(judge(940, { x: 116, y: 70, z: 0 }), /on the way back/)
  })
})

describe('portals, and what lies beyond', { concurrency: 6 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const dimensionOf = async (bot) =>
    /minecraft:(\w+)/.exec(await stage.world.rcon(`data get entity ${bot} Dimension`))[1]

  /** Three rows of plots apart, so that their portals share no far end. */
  const ownPlot = (test) => Array.from({ length: 18 }, () => stage.plot(test))[0]

  async function standingPortal(plot) {
    await plot.fill([3, -1, 4], [6, 3, 4], 'obsidian')
    await plot.fill([4, 0, 4], [5, 2, 4], 'air')
    await plot.set([4, 0, 4], 'fire')
  }

  it('builds one outside a protected area, goes through, and lights the far end again to come back', async (test) => {
    const plot = ownPlot(test)
    const { x, z } = plot.at(0, 0, 0)
    const areas = [area('protected', 'overworld', [x, z], 3)]
    const bot = await plot.bot('Mason', [0, 0, 0], KIT, { policy: { areas } })
    const { portal } = assertDone(await bridge.act(bot, 'buildPortal'))
    assert.ok(await stage.isBlock(portal, 'nether_portal'))
    const inside = `fill ${words(plot.at(-3, 0, -3))} ${words(plot.at(3, 5, 3))} air`
    assert.match(await stage.world.rcon(inside), /No blocks/)

    const far = assertDone(await bridge.act(bot, 'cross', { to: 'the_nether' })).portal
    assert.equal(await dimensionOf(bot), 'the_nether')
    await eventually(() => bridge.senses[bot].way_home)
    assert.equal(bridge.senses[bot].hazard, null)
    const beside = await stage.position(bot)
    await stage.world.rcon(
      `${BELOW} setblock ${Math.floor(beside.x)} ${Math.floor(beside.y) + 3} ${Math.floor(beside.z)} red_bed`,
    )
    assertFailed(await bridge.act(bot, 'sleep'), 'not_allowed')
    assertFailed(await bridge.act(bot, 'use', { block: 'red_bed' }), 'not_allowed')

    await stage.world.rcon(`${BELOW} setblock ${words(far)} air`)
    await stage.caughtUp(bot)
    assertDone(await bridge.act(bot, 'cross', { to: 'overworld', portal: far }))
    assert.equal(await dimensionOf(bot), 'overworld')
    assert.ok(distance(await stage.position(bot), portal) < 6)
    await eventually(() => bridge.senses[bot].way_home === null)
  })

  it('neither enters nor builds one whose far end could be made in a protected area', async (test) => {
    const plot = ownPlot(test)
    const { x, z } = plot.at(0, 0, 0)
    const areas = [area('protected', 'the_nether', [x / 8, z / 8], 30)]
    const bot = await plot.bot('Lawful', [0, 0, 0], KIT, { policy: { areas } })
    assertFailed(await bridge.act(bot, 'cross', { to: 'the_nether', portal: plot.at(4, 0, 4) }), 'unlit')
    await standingPortal(plot)
    assertFailed(await bridge.act(bot, 'cross', { to: 'the_nether', portal: plot.at(4, 0, 4) }), 'not_allowed')
    assertFailed(await bridge.act(bot, 'buildPortal'), 'not_allowed')
    assert.equal(await stage.count(bot, 'obsidian'), 10)
  })

  it('steps out of one that it was pushed into, and has no way home when it was told to stay', async (test) => {
    const plot = ownPlot(test)
    const bot = await plot.bot('Pushed')
    await standingPortal(plot)
    await stage.world.rcon(`tp ${bot} ${words(plot.at(4.5, 0, 4.5))}`)
    await eventually(() => bridge.senses[bot].hazard === 'portal')
    assertDone(await bridge.act(bot, 'escape'))
    assert.equal(await dimensionOf(bot), 'overworld')
    assertDone(await bridge.act(bot, 'cross', { to: 'the_nether', stays: true }))
    assert.deepEqual([await dimensionOf(bot), bridge.senses[bot].way_home], ['the_nether', null])
  })

  /** A bot in a hall of its own in the Nether, whose floor is at y=99. The commands are run from its middle. */
  async function inHall(test, name, x, items, commands) {
    const bot = await stage.plot(test).bot(name, [0, 0, 0], items)
    const below = (line) => stage.world.rcon(`${BELOW} ${line.replace(/x(-?\d+)/g, (_, dx) => x + Number(dx))}`)
    const hall = ['forceload add x-9 -9 x9 9', 'fill x-9 99 -9 x9 107 9 netherrack hollow']
    for (const line of [...hall, ...commands, `tp ${bot} x0 100 0`]) await below(line)
    await eventually(async () => (await bridge.ask(bot, 'nearby', { radius: 16 })).data.blocks.netherrack > 1200)
    return { bot, below }
  }

  it("takes the stems of a fungus and a fortress's wart, but no post of stems", async (test) => {
    const { bot, below } = await inHall(test, 'Picker', -900, { diamond_pickaxe: 1, iron_axe: 1 }, [
      'fill x2 100 0 x2 102 0 warped_stem',
      'fill x5 103 4 x7 104 6 warped_wart_block',
      'fill x6 100 5 x6 103 5 warped_stem',
      'fill x-7 104 -7 x-2 104 -2 nether_bricks',
      'setblock x-4 99 -4 soul_sand',
      'setblock x-4 100 -4 nether_wart[age=3]',
      'setblock x0 100 -7 ancient_debris',
    ])
    assertDone(await bridge.act(bot, 'collect', { blocks: ['warped_stem'], item: 'warped_stem', count: 3 }))
    assert.match(await below('fill x2 100 0 x2 102 0 air replace warped_stem'), /filled 3/)
    const wart = { blocks: ['nether_wart'], item: 'nether_wart', count: 1, near: { x: -904, y: 100, z: -4 } }
    assertDone(await bridge.act(bot, 'harvest', wart))
    assert.match(await below('execute if block x-4 100 -4 nether_wart'), /passed/)
    assertDone(await bridge.act(bot, 'collect', { blocks: ['ancient_debris'], item: 'ancient_debris', count: 1 }))
    for (const item of ['warped_stem', 'nether_wart', 'ancient_debris']) assert.ok((await stage.count(bot, item)) > 0)
  })

  it('digs its way out of a hollow that has nothing but a portal', async (test) => {
    const { bot, below } = await inHall(test, 'Tourist', -1500, { iron_pickaxe: 1 }, [
      'fill x-8 100 -8 x8 106 8 netherrack',
      'fill x-1 100 -1 x2 102 1 air',
      'fill x-1 99 2 x2 103 2 obsidian',
      'fill x0 100 2 x1 102 2 air',
      'setblock x0 100 2 fire',
      'setblock x0 100 -6 soul_soil',
    ])
    assertDone(await bridge.act(bot, 'collect', { blocks: ['soul_soil'], item: 'soul_soil', count: 1 }))
    assert.match(await below('execute if block x0 100 -6 air'), /passed/)
    assert.match(await below('execute if block x0 100 2 nether_portal'), /passed/)
  })

  it('finds the spawner of a fortress, and fights blazes there until it has a rod', async (test) => {
    const { bot, below } = await inHall(
      test,
      'Knight',
      -1200,
      { iron_axe: 1, shield: 1, iron_pickaxe: 1, iron_chestplate: 1 },
      [
        'fill x3 99 -3 x8 99 3 nether_bricks',
        'setblock x6 100 0 spawner',
        'setblock x-6 100 0 spawner',
        'effect give Knight regeneration infinite 2',
      ],
    )
    const { deposits } = (await bridge.ask(bot, 'observe', { blocks: ['spawner'], radius: 16 })).data
    assert.deepEqual(
      deposits.map(({ position }) => position).filter(({ y }) => y === 100),
      [{ x: -1194, y: 100, z: 0 }],
    )
    let result
    bridge.act(bot, 'besiege', { item: 'blaze_rod', count: 1, spawner: { x: -1194, y: 100, z: 0 } }).then((ended) => {
      result = ended
    })
    const isThere = async (type) =>
      /passed/.test(await below(`execute if entity @e[type=${type},x=x0,y=100,z=0,distance=..32]`))
    // A bot fights before it loots, so one blaze after another without a pause would keep it from its rod.
    await eventually(async () => {
      if (!(await isThere('blaze')) && !(await isThere('item')) && (await stage.count(bot, 'blaze_rod')) === 0)
        await below('summon blaze x5 100 2 {Health:6f}')
      return result
    })
    assertDone(result)
    assert.ok((await stage.count(bot, 'blaze_rod')) > 0)
    assert.match(await stage.world.rcon(`data get entity ${bot} Inventory`), /Slot: 102b/)
    assert.ok(distance(await stage.position(bot), { x: -1194, y: 100, z: 0 }) > 16)
  })

  it("digs netherrack to climb a fortress's wall with, and breaks no brick", async (test) => {
    const { bot, below } = await inHall(test, 'Climber', -2400, { stone_axe: 1, shield: 1, iron_pickaxe: 1 }, [
      'fill x-9 98 -9 x9 98 9 netherrack',
      'fill x2 100 -9 x9 102 9 nether_bricks',
      'fill x-9 106 -9 x9 106 9 bedrock',
      'fill x-9 100 -9 x1 105 -9 bedrock',
      'fill x-9 100 9 x1 105 9 bedrock',
      'fill x-9 100 -9 x-9 105 9 bedrock',
      'setblock x7 103 0 spawner',
    ])
    const siege = bridge.act(bot, 'besiege', { item: 'blaze_rod', count: 1, spawner: { x: -2393, y: 103, z: 0 } })
    await eventually(async () => (await stage.position(bot)).x > -2397.5)
    bridge.send({ op: 'cancel', bot, id: siege.id })
    await siege
    assert.match(await below('fill x2 100 -9 x9 102 9 air replace nether_bricks'), /filled 456/)
  })

  it('walls itself in to heal, and takes the walls down before any other work', async (test) => {
    const kit = { stone_axe: 1, shield: 1, iron_pickaxe: 1, cobblestone: 10, cooked_beef: 2 }
    const { bot, below } = await inHall(test, 'Hermit', -1800, kit, [
      'setblock x6 99 0 nether_bricks',
      'setblock x6 100 0 spawner',
      'summon blaze x7 100 7 {NoAI:1b,PersistenceRequired:1b}',
    ])
    await eventually(async () => /Applied/.test(await stage.world.rcon(`damage ${bot} 14`)))
    await eventually(() => bridge.senses[bot].health < 10)
    const siege = bridge.act(bot, 'besiege', { item: 'blaze_rod', count: 1, spawner: { x: -1794, y: 100, z: 0 } })
    await eventually(async () => /passed/.test(await below('execute if block x0 102 0 cobblestone')))
    assert.equal(await stage.count(bot, 'cobblestone'), 0)
    await eventually(async () => (await stage.count(bot, 'cooked_beef')) < 2)
    bridge.send({ op: 'cancel', bot, id: siege.id })
    await siege
    assertDone(await bridge.act(bot, 'go', { position: { x: -1804, y: 100, z: 0 }, within: 1 }))
    assert.match(await below('fill x-3 100 -3 x3 103 3 air replace cobblestone'), /No blocks/)
  })

  it('does not go for blazes without a shield', async (test) => {
    const { bot } = await inHall(test, 'Rash', -2100, { iron_axe: 1, iron_pickaxe: 1 }, ['setblock x6 100 0 spawner'])
    const job = { item: 'blaze_rod', count: 1, spawner: { x: -2094, y: 100, z: 0 } }
    assertFailed(await bridge.act(bot, 'besiege', job), 'needs_tool')
  })
})
