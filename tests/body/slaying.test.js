// Hunting monsters for their drops. They stand still, so that no outcome is a matter of a fight's luck.

const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Stage, assertDone, assertFailed } = require('./stage')

describe('hunting monsters', { concurrency: 10 }, () => {
  const stage = new Stage()
  const { bridge } = stage
  const words = (plot, cell) => Object.values(plot.at(...cell)).join(' ')
  const summon = (plot, type, cell, tags = '') =>
    stage.world.rcon(`summon ${type} ${words(plot, cell)} {NoAI:1b,PersistenceRequired:1b,Health:1f${tags}}`)

  async function isAt(plot, type, cell) {
    const { x, y, z } = plot.at(...cell)
    return /passed/.test(await stage.world.rcon(`execute if entity @e[type=${type},x=${x},y=${y},z=${z},distance=..3]`))
  }

  async function hunter(plot, name, items) {
    for (const command of ['gamerule doDaylightCycle false', 'difficulty normal']) await stage.world.rcon(command)
    return plot.bot(name, [0, 0, 0], { stone_sword: 1, ...items })
  }

  it('kills the wild ones, also in a cave, and none that is named or by a building', async (test) => {
    const plot = stage.plot(test)
    const bot = await hunter(plot, 'Hunter', { shield: 1, iron_chestplate: 1, diamond_pickaxe: 1 })
    await plot.fill([-16, 0, -1], [-14, 1, 1], 'oak_planks')
    await plot.fill([3, 0, -4], [13, 6, 4], 'stone')
    await plot.fill([4, 0, -1], [9, 1, 1], 'air')
    const [kept, named, open, buried] = [-11, -2, 1, 8].map((x, index) => [x, 0, [0, -10, 8, 0][index]])
    await summon(plot, 'spider', named, `,CustomName:'"Boris"'`)
    for (const cell of [kept, open, buried]) await summon(plot, 'spider', cell)
    await stage.caughtUp(bot)
    const job = { item: 'string', count: 5, monster: 'spider', near: plot.at(0, 0, 0), patience_seconds: 3 }
    // Two cannot give five, and a walk under load may use up the patience.
    for (let tries = 0; tries < 3 && (await isAt(plot, 'spider', buried)); tries++)
      assertFailed(await bridge.act(bot, 'slay', job), 'none_came')
    const left = await Promise.all([kept, named, open, buried].map((cell) => isAt(plot, 'spider', cell)))
    assert.deepEqual(left, [true, true, false, false])
    assert.match(await stage.world.rcon(`data get entity ${bot} Inventory`), /Slot: 102b/)
  })

  it('goes on until it has picked up enough, and starts no fight when it is badly hurt', async (test) => {
    const plot = stage.plot(test)
    const bot = await hunter(plot, 'Slimer')
    for (let index = 0; index < 12; index++) await summon(plot, 'slime', [4 + index, 0, 0], ',Size:0')
    const job = { item: 'slime_ball', count: 1, monster: 'slime', near: plot.at(4, 0, 0), is_sighted: true }
    assertDone(await bridge.act(bot, 'slay', job))
    assert.ok(await stage.count(bot, 'slime_ball'))
    for (const command of ['gamerule naturalRegeneration false', `damage ${bot} 12`]) await stage.world.rcon(command)
    await stage.caughtUp(bot)
    assertFailed(await bridge.act(bot, 'slay', { ...job, count: 30, patience_seconds: 1 }), 'too_weak')
  })

  it('dives for a squid', async (test) => {
    const plot = stage.plot(test)
    const bot = await hunter(plot, 'Inker')
    await plot.fill([2, -3, -5], [14, -1, 5], 'water')
    await stage.world.rcon(`summon squid ${words(plot, [8, -3, 0])}`)
    await stage.caughtUp(bot)
    const { herds } = (await bridge.ask(bot, 'observe', { blocks: [], radius: 1 })).data
    assert.ok(herds.some(({ animal }) => animal === 'squid'))
    assertDone(await bridge.act(bot, 'hunt', { item: 'ink_sac', count: 1, animal: 'squid', near: plot.at(8, -3, 0) }))
    assert.ok(await stage.count(bot, 'ink_sac'))
  })
})
