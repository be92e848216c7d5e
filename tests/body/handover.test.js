const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { eventually } = require('./bridge')
const { Stage, assertDone, assertFailed, distance } = require('./stage')

const BREAD = { bread: 5 }

/** Each scene builds its ground and says where giver, catcher and bystander stand. */
const SCENES = {
  'on the very same spot, with a bystander on it too': async () => [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ],
  'with a bystander between them': async () => [
    [0, 0, 0],
    [2, 0, 0],
    [1, 0, 0],
  ],
  'in a closed corridor': async (plot) => {
    await plot.fill([-6, -1, -1], [6, 2, 1], 'bedrock')
    await plot.fill([-5, 0, 0], [5, 1, 0], 'air')
    return [
      [4, 0, 0],
      [5, 0, 0],
    ]
  },
  'from one pit to another': async (plot) => {
    await plot.fill([0, -3, 0], [0, -1, 0], 'air')
    await plot.fill([5, -3, 0], [5, -1, 0], 'air')
    return [
      [0, -3, 0],
      [5, -3, 0],
    ]
  },
  'from afar to a swimmer': async (plot) => {
    await plot.fill([-2, -3, -2], [2, -1, 2], 'water')
    return [
      [20, 0, 0],
      [0, -1, 0],
    ]
  },
}

describe('give and receive', { concurrency: 4 }, () => {
  const stage = new Stage()
  const { bridge } = stage

  for (const [index, [name, build]] of Object.entries(SCENES).entries()) {
    it(`hands over 5 of 12 bread ${name}`, async (test) => {
      const plot = stage.plot(test)
      const bots = [await plot.bot(`Giver${index}`, [0, 0, 9], { bread: 12 })]
      const cells = await build(plot)
      await plot.move(bots[0], cells[0])
      bots.push(...(await Promise.all(cells.slice(1).map((cell, role) => plot.bot(`Other${index}_${role}`, cell)))))
      const [giver, catcher] = bots
      const catching = bridge.act(catcher, 'receive', { player: giver, items: BREAD })
      const given = assertDone(await bridge.act(giver, 'give', { player: catcher, items: BREAD }))
      assert.deepEqual(given, { tossed: BREAD, received: BREAD })
      assert.deepEqual(assertDone(await catching), { gained: BREAD })
      assert.deepEqual([await stage.count(giver, 'bread'), await stage.count(catcher, 'bread')], [7, 5])
    })
  }

  it('parts two pairs that start on one spot, without their running off together', async (test) => {
    const plot = stage.plot(test)
    const pairs = [1, 2].map((pair) => [`Thrower${pair}`, `Fielder${pair}`])
    for (const [giver, catcher] of pairs) await Promise.all([plot.bot(giver, [0, 0, 0], BREAD), plot.bot(catcher)])
    const acts = pairs.flatMap(([giver, catcher]) => [
      stage.bridge.act(catcher, 'receive', { player: giver, items: BREAD }),
      stage.bridge.act(giver, 'give', { player: catcher, items: BREAD }),
    ])

    for (const { status, text } of await Promise.all(acts)) assert.notEqual(status, 'timed_out', text)
    for (const [, catcher] of pairs) assert.ok(distance(await stage.position(catcher), plot.at(0, 0, 0)) < 32)
  })

  it('lands several stacks at the feet of a player who does not help, even in a pit', async (test) => {
    const plot = stage.plot(test)
    const items = { cobblestone: 100, stone_pickaxe: 2, stick: 1 }
    const giver = await plot.bot('Porter', [7, 0, 0], { ...items, stick: 64 })
    await plot.fill([0, -3, 0], [0, -1, 0], 'air')
    const player = await plot.bot('Idler', [0, -3, 0])
    assertDone(await bridge.act(giver, 'give', { player, items }))
    for (const [item, count] of Object.entries(items)) assert.equal(await stage.count(player, item), count)
  })

  it('fetches a toss that the player has left behind, and tosses it again', async (test) => {
    const plot = stage.plot(test)
    const [giver, taker] = await Promise.all([
      plot.bot('Patient', [0, 0, 0], { bread: 5 }),
      plot.bot('Restless', [3, 0, 0]),
    ])
    const gift = bridge.act(giver, 'give', { player: taker, items: { bread: 5 } })
    await eventually(() => !bridge.senses[giver].inventory.bread)
    await plot.move(taker, [9, 0, 0])
    assertDone(await gift)
    assert.equal(await stage.count(taker, 'bread'), 5)
  })

  it('says who took the items instead', async (test) => {
    const plot = stage.plot(test)
    const bots = [plot.bot('Robbed', [0, 0, 0], BREAD), plot.bot('Absent', [3, 0, 0]), plot.bot('Thief', [9, 0, 9])]
    const [giver, player, thief] = await Promise.all(bots)
    const giving = bridge.act(giver, 'give', { player, items: BREAD })
    await eventually(() => !bridge.senses[giver].inventory.bread)
    await Promise.all([plot.move(player, [-9, 0, 0]), plot.move(thief, [3, 0, 0])])
    const result = await giving
    assert.deepEqual(assertFailed(result, 'not_received').received, {})
    assert.match(result.text, /Thief picked up 5 bread/)
    assert.equal(await stage.count(thief, 'bread'), 5)
  })

  it('says where the items lie when the player has no room, and refuses what it cannot give', async (test) => {
    const plot = stage.plot(test)
    const bots = [plot.bot('Donor', [0, 0, 0], BREAD), plot.bot('Stuffed', [3, 0, 0], { stick: 36 * 64 })]
    const [giver, player] = await Promise.all(bots)
    assertFailed(await bridge.act(giver, 'give', { player, items: { bread: 6 } }), 'missing_items')
    assertFailed(await bridge.act(giver, 'give', { player: 'Nobody', items: BREAD }), 'not_seen')
    assertFailed(await bridge.act(player, 'receive', { player: giver, items: BREAD }), 'inventory_full')
    const result = await bridge.act(giver, 'give', { player, items: BREAD })
    assert.deepEqual(assertFailed(result, 'not_received').tossed, BREAD)
    assert.match(result.text, /5 bread lay on the ground at \d+, -60, -?\d+/)
  })
})
