const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { cellsOf } = require('./made-up-land')
const { startRelay } = require('./relay')
const { Stage, assertDone } = require('./stage')

const TOOLS = { diamond_pickaxe: 1, diamond_shovel: 1, diamond_axe: 1 }
const STEP = { permit: { sources: [], targets: [] }, needed: [] }

describe('tidying', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const act = async (bot, skill, args) => assertDone(await bridge.act(bot, skill, args))
  const tidy = async (bot, args) => (await act(bot, 'tidy', { permit: STEP.permit, ...args })).undone

  /** Replaces the blocks of that name in a box, and says how many there were. */
  async function sweep(plot, from, to, block) {
    const corners = [plot.at(...from), plot.at(...to)].flatMap(Object.values).join(' ')
    return Number(/\d+/.exec(await stage.world.rcon(`fill ${corners} glass replace ${block}`))?.[0] ?? 0)
  }

  /** A bot on land 7 high, with coal 5 below its feet. */
  async function miner(plot, name) {
    const bot = await plot.bot(name, [0, 0, 0], TOOLS)
    await plot.move(bot, [12, 0, 0])
    await plot.fill([-9, 0, -9], [9, 4, 9], 'stone')
    await plot.fill([-9, 5, -9], [9, 6, 9], 'dirt')
    await plot.set([0, 2, 0], 'coal_ore')
    await plot.move(bot, [0, 7, 0])
    return bot
  }
  const openings = (plot) => sweep(plot, [-9, 6, -9], [9, 6, 9], 'air')

  it('climbs out of its mine and closes it', async (test) => {
    const plot = stage.plot(test)
    const bot = await miner(plot, 'Miner')
    await act(bot, 'collect', { blocks: ['coal_ore'], count: 1 })
    assert.ok((await stage.position(bot)).y < plot.at(0, 5, 0).y)
    await eventually(() => bridge.senses[bot].untidy)
    assert.equal(await tidy(bot, { leaves_cover: false }), 0)
    await tidy(bot)
    assert.equal(await openings(plot), 0)
    assert.equal((await stage.position(bot)).y, plot.at(0, 7, 0).y)
    assert.equal(await stage.count(bot, 'coal'), 1)
  })

  it('closes its mine on leaving for the surface, and not for more work below', async (test) => {
    const plot = stage.plot(test)
    const bot = await miner(plot, 'Leaver')
    await plot.set([0, 2, 0], 'stone')
    await plot.set([0, 1, 0], 'coal_ore')
    await act(bot, 'collect', { blocks: ['coal_ore'], count: 1 })
    const leave = (toward) => act(bot, 'tidyOnLeaving', { ...STEP, toward, seconds: 90 })
    assert.equal((await leave(plot.at(6, 0, 6))).undone, 0)
    assert.ok((await stage.position(bot)).y < plot.at(0, 5, 0).y)
    await leave(plot.at(8, 7, 8))
    assert.ok((await stage.position(bot)).y > plot.at(0, 5, 0).y)
    // Dents wait until it is idle.
    for (const [x, , z] of cellsOf([-4, 0, -4], [4, 0, 4])) {
      const isOpen = await Promise.all([4, 5, 6].map((y) => plot.has([x, y, z], 'air')))
      assert.ok(isOpen.includes(false), `${x}, ${z}`)
    }
  })

  it('piles up to a notch in a cliff, closes it, and takes the pillar down', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Climber', [0, 0, 0], { ...TOOLS, dirt: 16 })
    await plot.fill([3, 0, -7], [6, 17, 7], 'stone')
    await plot.fill([3, 10, 0], [3, 17, 0], 'air')
    await plot.fill([3, 7, 0], [3, 9, 0], 'coal_ore')
    await act(bot, 'collect', { blocks: ['coal_ore'], count: 3 })
    await plot.move(bot, [-3, 0, 0])
    await tidy(bot)
    assert.ok(!(await plot.has([3, 9, 0], 'air')))
    assert.equal(await sweep(plot, [-4, 0, -7], [2, 12, 7], 'dirt'), 0)
  })

  it('finishes a tree on leaving only if there is time for all of it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Passer', [0, 0, 0], TOOLS)
    await plot.tree(3, 0)
    await act(bot, 'collect', { blocks: ['oak_log'], count: 1 })
    const leave = (seconds) => act(bot, 'tidyOnLeaving', { ...STEP, toward: plot.at(15, 0, 0), seconds })
    assert.equal((await leave(2)).undone, 0)
    assert.equal((await leave(60)).undone, 4)
  })

  it('fells a tree whose first log broke just as the act was stopped', async (test) => {
    const plot = stage.plot(test)
    let cutting
    const relay = await startRelay(test, stage.world, (name, { status }) => {
      const isLastBlow = name === 'block_dig' && status === 2
      if (isLastBlow && cutting) bridge.send({ op: 'cancel', bot, id: cutting.id })
      return false
    })
    const bot = await plot.bot('Startled', [0, 0, 0], TOOLS, relay)
    await plot.tree(3, 0)
    cutting = bridge.act(bot, 'collect', { blocks: ['oak_log'], count: 1 })
    assert.equal((await cutting).status, 'interrupted')
    await eventually(() => bridge.senses[bot].untidy)
    await tidy(bot)
    assert.equal(await sweep(plot, [1, 0, -2], [5, 9, 2], 'oak_log'), 0)
  })

  it('fells the tree that a teammate has left behind', async (test) => {
    const plot = stage.plot(test)
    const [bot, helper] = [await plot.bot('Starter', [0, 0, 0], TOOLS), await plot.bot('Finisher', [9, 0, 3], TOOLS)]
    await plot.tree(9, 0)
    await act(bot, 'collect', { ...STEP, blocks: ['oak_log'], count: 1 })
    await plot.move(bot, [-10, 0, 0])
    assert.equal(await tidy(helper, { radius: 12 }), 0)
    assert.ok((await tidy(helper, { radius: 12, helps: true })) >= 4)
    assert.equal(await sweep(plot, [7, 0, -2], [11, 9, 2], 'oak_log'), 0)
  })

  it('digs a lid from the land around when it has lost its earth', async (test) => {
    const plot = stage.plot(test)
    const bot = await miner(plot, 'Borrower')
    await act(bot, 'collect', { blocks: ['coal_ore'], count: 1 })
    const { x, z } = await stage.position(bot)
    await plot.move(bot, [5, 7, 5])
    for (const item of ['dirt', 'cobblestone']) await stage.world.rcon(`clear ${bot} ${item}`)
    await tidy(bot)
    assert.ok(await stage.isBlock({ x: Math.floor(x), y: plot.at(0, 6, 0).y, z: Math.floor(z) }, 'dirt'))
  })

  it('takes down a bridge and a pillar that leans on a cliff', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Crosser', [0, 0, 0], { ...TOOLS, dirt: 12 })
    await plot.fill([1, 0, -1], [3, 3, 1], 'bedrock')
    await plot.fill([4, 6, 0], [4, 6, 0], 'bedrock')
    await plot.fill([9, 6, 0], [9, 6, 0], 'bedrock')
    await plot.fill([5, -1, -9], [14, -1, 9], 'magma_block')
    await act(bot, 'go', { ...STEP, position: plot.at(2, 4, 0), within: 0 })
    await plot.move(bot, [4, 7, 0])
    await act(bot, 'go', { ...STEP, position: plot.at(9, 7, 0), within: 0 })
    assert.ok((await stage.count(bot, 'dirt')) < 9)
    await tidy(bot)
    assert.equal(await sweep(plot, [-3, 0, -5], [12, 9, 5], 'dirt'), 0)
  })

  it('puts no lid on a shaft while somebody is down there', async (test) => {
    const plot = stage.plot(test)
    const bot = await miner(plot, 'Capper')
    await act(bot, 'collect', { blocks: ['coal_ore'], count: 1 })
    const { x, y, z } = await stage.position(bot)
    await plot.move(bot, [5, 7, 5])
    const guest = await plot.bot('Caver', [12, 0, 0])
    await stage.world.rcon(`tp ${guest} ${x} ${y} ${z}`)
    await eventually(() => Math.abs(bridge.senses[guest].position.x - x) < 1)
    assert.equal(await tidy(bot), 0)
    await plot.move(guest, [-7, 7, -7])
    await eventually(async () => (await tidy(bot)) > 0)
    assert.equal(await openings(plot), 0)
  })

  it('leaves a shaft that was ordered, and stays in it', async (test) => {
    const plot = stage.plot(test)
    const bot = await miner(plot, 'Sinker')
    await act(bot, 'digDown', { distance: 3 })
    assert.equal(await tidy(bot), 0)
    assert.equal((await stage.position(bot)).y, plot.at(0, 4, 0).y)
    await plot.move(bot, [3, 7, 0])
    assert.equal(await tidy(bot), 0)
    assert.equal(await openings(plot), 1)
  })

  it('fills no hole with dirt that was asked for or given', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Gatherer', [0, 0, 0], { ...TOOLS, dirt: 3, cobblestone: 3 })
    await act(bot, 'collect', { blocks: ['grass_block'], item: 'dirt', count: 2 })
    const dirt = await stage.count(bot, 'dirt')
    assert.equal(await tidy(bot), 0)
    assert.deepEqual([await stage.count(bot, 'dirt'), await stage.count(bot, 'cobblestone')], [dirt, 3])
  })

  it('fells the rest of a tall tree, takes its pillar down and replants', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Feller', [0, 0, 0], { ...TOOLS, dirt: 6, birch_sapling: 1 })
    await plot.fill([2, 7, -1], [4, 8, 1], 'birch_leaves')
    await plot.fill([3, 0, 0], [3, 7, 0], 'birch_log')
    await plot.tree(-6, 0)
    await act(bot, 'collect', { blocks: ['birch_log'], count: 1 })
    await tidy(bot)
    assert.ok(await plot.has([3, 0, 0], 'birch_sapling'))
    const left = (block) => sweep(plot, [-9, 0, -9], [9, 9, 9], block)
    assert.deepEqual([await left('birch_log'), await left('dirt'), await left('oak_log')], [0, 0, 5])
  })

  it('takes back its table and its empty furnace, and leaves those that were ordered or hold something', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Camper', [0, 0, 0], { ...TOOLS, crafting_table: 2, furnace: 2 })
    const put = async (item, args) => (await act(bot, 'place', { item, ...args })).position
    const ordered = await put('crafting_table', { position: plot.at(-3, 0, 0) })
    const [table, empty, used] = [
      await put('crafting_table', STEP),
      await put('furnace', STEP),
      await put('furnace', STEP),
    ]
    // The console fills only a block that it changes, and one that faced another way would no longer be the swarm's.
    for (const side of ['north', 'south', 'east', 'west']) {
      if (!(await stage.isBlock(used, `furnace[facing=${side}]`))) continue
      for (const lit of [true, false]) {
        const filled = `furnace[facing=${side},lit=${lit}]{Items:[{Slot:1b,id:"coal",count:3}]}`
        await stage.world.rcon(`setblock ${Object.values(used).join(' ')} ${filled}`)
      }
    }
    await tidy(bot)
    assert.deepEqual([await stage.count(bot, 'crafting_table'), await stage.count(bot, 'furnace')], [1, 1])
    assert.ok((await stage.isBlock(table, 'air')) && (await stage.isBlock(empty, 'air')))
    assert.ok((await stage.isBlock(ordered, 'crafting_table')) && (await stage.isBlock(used, 'furnace')))
  })
})
