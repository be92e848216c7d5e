// Getting items by using one thing on another, and leaving alone what is somebody's.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('using things on things', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const words = (plot, cell) => Object.values(plot.at(...cell)).join(' ')

  /** Removes the blocks of that name from the plot, and says how many there were. */
  async function sweep(plot, block) {
    const reply = await stage.world.rcon(
      `fill ${words(plot, [-12, -3, -12])} ${words(plot, [12, 4, 12])} stone replace ${block}`,
    )
    return Number(/\d+/.exec(reply)?.[0] ?? 0)
  }

  async function gets(bot, skill, item, count, more) {
    assertDone(await bridge.act(bot, skill, { item, count, ...more }))
    assert.ok((await stage.count(bot, item)) >= count, item)
  }

  const sighted = async (bot, ...blocks) =>
    (await bridge.ask(bot, 'observe', { blocks, radius: 24 })).data.deposits.map(({ block }) => block)

  it('casts obsidian over deep lava, and takes its water back even when it is stopped', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Caster', [0, 0, 0], { water_bucket: 1, diamond_pickaxe: 1 })
    await stage.world.rcon(`effect give ${bot} haste 600 20`)
    await plot.fill([2, -2, -2], [6, -1, 2], 'lava')
    await plot.set([1, 0, 3], 'poppy')
    const job = { item: 'obsidian', count: 2, near: plot.at(2, -1, 0) }
    const first = bridge.act(bot, 'cast', job)
    await eventually(() => stage.count(bot, 'bucket'))
    bridge.send({ op: 'cancel', bot, id: first.id })
    const { rest } = (await first).data
    assert.equal(await stage.count(bot, 'water_bucket'), 1)
    await gets(bot, 'cast', 'obsidian', 2, { ...job, ...rest })
    assert.deepEqual([await stage.count(bot, 'water_bucket'), await sweep(plot, 'water[level=0]')], [1, 0])
    assert.ok(await plot.has([1, 0, 3], 'poppy'))
    assert.equal(bridge.senses[bot].health, 20)
  })

  it('draws on a pond for buckets, concrete and mud, and leaves it full', async (test) => {
    const plot = stage.plot(test)
    const items = { bucket: 2, red_concrete_powder: 2, iron_pickaxe: 1, glass_bottle: 1, dirt: 2 }
    const bot = await plot.bot('Mason', [0, 0, 0], items)
    await plot.fill([2, -1, -1], [4, -1, 1], 'water')
    const near = plot.at(2, -1, 0)
    await gets(bot, 'scoop', 'water_bucket', 2, { block: 'water', near })
    await gets(bot, 'harden', 'red_concrete', 2, { block: 'red_concrete_powder', near })
    await gets(bot, 'soak', 'mud', 2, { block: 'dirt', near })
    assert.deepEqual([await stage.count(bot, 'glass_bottle'), await sweep(plot, 'water[level=0]')], [1, 9])
  })

  it('takes lava from a pool, but no lone water or lava, and no hedge', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest', [0, 0, 0], { bucket: 2, shears: 1 })
    await plot.fill([2, -1, 0], [2, -1, 1], 'water')
    await plot.fill([-3, -1, 0], [-2, -1, 1], 'lava')
    await plot.fill([0, 0, 3], [2, 0, 3], 'oak_leaves[persistent=true]')
    assert.deepEqual(await sighted(bot, 'water', 'lava', 'oak_leaves'), [])
    const near = plot.at(0, -1, 0)
    for (const block of ['water', 'lava'])
      assertFailed(await bridge.act(bot, 'scoop', { item: `${block}_bucket`, count: 1, block, near }), 'not_allowed')
    assertFailed(
      await bridge.act(bot, 'collect', { item: 'oak_leaves', count: 1, blocks: ['oak_leaves'] }),
      'not_allowed',
    )
    await plot.fill([0, -1, -7], [3, -1, -4], 'lava')
    await plot.set([5, -1, 0], 'powder_snow')
    assert.deepEqual([...new Set(await sighted(bot, 'lava', 'powder_snow'))], ['lava', 'powder_snow'])
    await gets(bot, 'scoop', 'lava_bucket', 1, { block: 'lava', near })
    await gets(bot, 'scoop', 'powder_snow_bucket', 1, { block: 'powder_snow', near })
    assert.equal(await sweep(plot, 'lava[level=0]'), 4 + 15)
  })

  it('smokes wild nests, takes the campfire away, and leaves a kept nest alone', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Keeper', [0, 0, 0], { campfire: 3, shears: 1, glass_bottle: 1, iron_axe: 1 })
    for (const x of [-4, 4]) {
      await plot.tree(x, 0)
      await plot.set([x, 2, 1], 'bee_nest[honey_level=5]')
    }
    await plot.set([0, 1, 3], 'bee_nest[honey_level=5]')
    const job = { nests: 1, near: plot.at(0, 2, 0) }
    await gets(bot, 'takeHoney', 'honeycomb', 3, { ...job, tool: 'shears' })
    await gets(bot, 'takeHoney', 'honey_bottle', 1, { ...job, tool: 'glass_bottle' })
    assertFailed(
      await bridge.act(bot, 'takeHoney', { ...job, item: 'honeycomb', count: 3, tool: 'shears' }),
      'not_allowed',
    )
    assert.deepEqual([await stage.count(bot, 'campfire'), await sweep(plot, 'campfire')], [1, 0])
    assert.ok(await plot.has([0, 1, 3], 'bee_nest[honey_level=5]'))
  })

  it('composts only what it was given for that, and feeds a flower with the bone meal', async (test) => {
    const plot = stage.plot(test)
    const items = { composter: 1, pumpkin_pie: 15, apple: 3, iron_axe: 1, pumpkin: 1, shears: 1 }
    const bot = await plot.bot('Gardener', [0, 0, 0], items)
    await gets(bot, 'compost', 'bone_meal', 2, { plants: { pumpkin_pie: 14 } })
    assertFailed(await bridge.act(bot, 'compost', { item: 'bone_meal', count: 1, plants: {} }), 'missing_items')
    assert.deepEqual([await stage.count(bot, 'composter'), await stage.count(bot, 'apple')], [1, 3])
    await plot.set([5, 0, 0], 'lilac')
    await gets(bot, 'propagate', 'lilac', 2, { near: plot.at(5, 0, 0) })
    assert.ok(await plot.has([5, 0, 0], 'lilac'))
    await gets(bot, 'treat', 'carved_pumpkin', 1, { block: 'pumpkin', tool: 'shears' })
  })

  it('dyes a wild sheep but no named or dyed one, catches a fish and cuts seagrass', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Shepherd', [0, 0, 0], { red_dye: 3, shears: 1, water_bucket: 1 })
    await plot.fill([-6, -2, -2], [-3, -1, 2], 'water')
    await plot.set([-4, -2, 0], 'seagrass')
    const summon = (type, cell, tags = '') => stage.world.rcon(`summon ${type} ${words(plot, cell)} {NoAI:1b${tags}}`)
    await summon('sheep', [2, 0, 0], `,CustomName:'"Dolly"'`)
    await summon('sheep', [4, 0, 3], ',Color:15b')
    await summon('sheep', [2, 0, 2], ',Color:11b')
    await summon('cod', [-5, -2, 0])
    await eventually(async () => (await bridge.ask(bot, 'observe', { blocks: [], radius: 1 })).data.herds.length === 2)
    const job = { dye: 'red_dye', sheep: 1, near: plot.at(2, 0, 0) }
    await gets(bot, 'dye', 'red_wool', 1, job)
    assertFailed(await bridge.act(bot, 'dye', { ...job, item: 'red_wool', count: 1 }), 'gone')
    assert.equal(await stage.count(bot, 'red_dye'), 2)
    await gets(bot, 'tend', 'cod_bucket', 1, { animal: 'cod', tool: 'water_bucket', near: plot.at(-5, -2, 0) })
    assert.deepEqual(await sighted(bot, 'seagrass'), ['seagrass'])
    await gets(bot, 'collect', 'seagrass', 1, { blocks: ['seagrass'] })
  })
})
