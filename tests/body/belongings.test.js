// What is the swarm's, and what a job with a permit may touch.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const fc = require('fast-check')
const {
  followed,
  found,
  shareOf,
} = require('../../services/bot-runtime/minehive_runtime/body/world/belongings/furnace-load')
const { Stage, assertDone, assertFailed } = require('./stage')

describe("the swarm's share of a furnace", () => {
  const load = { item: 'sand', result: 'glass', count: 9, waiting: 9, fuel: 'coal', fuel_count: 1, fuel_ticks: 1600 }
  const stack = (name, count) => (count > 0 ? { name, count } : null)
  const slots = (sand, coal, glass) => [stack('sand', sand), stack('coal', coal), stack('glass', glass)]

  it('has no part in fuel that a player put in after its own was burnt', () => {
    const now = slots(0, 1, 9)
    assert.deepEqual(shareOf(found(load, now, 2000), now), [0, 0, 9])
  })

  it('has no part in fuel that a player added to, since its own may just have caught fire', () => {
    const now = slots(9, 7, 0)
    assert.deepEqual(shareOf(followed(load, now), now), [9, 0, 0])
  })

  it('is given up when somebody has used the furnace long after', () => {
    assert.equal(found(load, slots(0, 0, 30), 20_000), null)
    assert.equal(found(load, slots(0, 0, 9), 20_000).count, 9)
  })

  it('never grows, whatever players add and take', async () => {
    const count = fc.integer({ min: 0, max: 64 })
    const property = fc.property(fc.array(fc.tuple(count, count, count)), (looks) => {
      let before = load
      for (const look of looks) {
        const now = followed(before, slots(...look))
        const [sand, coal, glass] = shareOf(now, slots(...look))
        assert.ok(sand <= before.waiting && sand + glass <= before.count && coal <= before.fuel_count)
        before = now
      }
    })
    await fc.assert(property, { seed: 1 })
  })
})

describe('a job with a permit', { concurrency: 5 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const permit = {}
  const EGGS = '{Items:[{Slot:0b,id:"egg",count:9}]}'
  const take = (bot, chest, more) =>
    bridge.act(bot, 'take', { chest, items: { egg: 1 }, permit: { ...permit, ...more } })

  it('takes from a chest that is named as a source, but not from one to fill', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Guest', [0, 0, 0], { stick: 1 })
    await plot.set([2, 0, 0], `chest${EGGS}`)
    const chest = plot.at(2, 0, 0)
    for (const skill of ['take', 'store', 'viewChest']) {
      assertFailed(await bridge.act(bot, skill, { items: { stick: 1 }, permit }), 'not_allowed')
    }
    assertDone(await bridge.act(bot, 'store', { items: { stick: 1 }, permit: { targets: [chest] } }))
    assertFailed(await take(bot, chest, { targets: [chest] }), 'not_allowed')
    assertDone(await take(bot, chest, { sources: [chest] }))
  })

  it("finds no way into a player's chest through its own half", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Joiner', [0, 0, 0], { chest: 1, egg: 2 })
    const chest = plot.at(0, 0, 2)
    assertDone(await bridge.act(bot, 'place', { item: 'chest', position: chest }))
    assertDone(await bridge.act(bot, 'store', { items: { egg: 2 }, permit }))
    assertDone(await take(bot, chest))
    const { facing } = bridge.framesOf(bot, 'owned').at(-1).belonging
    const [dx, dz] = { north: [1, 0], east: [0, 1], south: [-1, 0], west: [0, -1] }[facing]
    await plot.set([dx, 0, 2 + dz], `chest[facing=${facing},type=right]${EGGS}`)
    if (await plot.has([0, 0, 2], 'chest[type=single]')) await plot.set([0, 0, 2], `chest[facing=${facing},type=left]`)
    assertFailed(await take(bot, chest), 'not_allowed')
    assertDone(await take(bot, chest, { sources: [plot.at(dx, 0, 2 + dz)] }))
  })

  it("digs up its own table and no other, also not a player's in the same place", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Mover', [0, 0, 0], { crafting_table: 1, iron_axe: 1 })
    const position = plot.at(2, 0, 0)
    assertDone(await bridge.act(bot, 'place', { item: 'crafting_table', position }))
    assertDone(await bridge.act(bot, 'dig', { position, permit }))
    await plot.move(bot, [0, 0, 0])
    await plot.set([2, 0, 0], 'crafting_table')
    assertFailed(await bridge.act(bot, 'dig', { position, permit }), 'not_allowed')
  })

  it("clears no player's furnace", async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Sweep')
    await plot.set([2, 0, 0], 'furnace{Items:[{Slot:1b,id:"coal",count:3}]}')
    assertFailed(await bridge.act(bot, 'clearFurnace', { permit }), 'not_allowed')
    assert.deepEqual(assertDone(await bridge.act(bot, 'clearFurnace', {})).taken, { coal: 3 })
  })

  it('throws away the one stack of least worth for a slot, and tells of it', async (test) => {
    const plot = stage.plot(test)
    const bot = await plot.bot('Hoarder', [0, 0, 0], { cobblestone: 33 * 64, dirt: 128, oak_sapling: 9 })
    await plot.set([2, 0, 0], `chest${EGGS}`)
    const job = { chest: plot.at(2, 0, 0), items: { egg: 1 }, needed: [] }
    assert.deepEqual(assertDone(await bridge.act(bot, 'take', job)).discarded, { dirt: 64 })
  })
})
