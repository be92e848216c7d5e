// Villagers and fishing rods, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { drawOffers } = require('../../world/minehive_world/trading/listings')
const { PROFESSIONS } = require('../../world/minehive_world/trading/career')
const { data } = require('../../world/minehive_world/game')
const { steppedWorld } = require('./clients')

const held = ({ inventory }, name) =>
  inventory.slots.reduce((sum, stack) => sum + (stack?.name === name ? stack.count : 0), 0)

test('every profession has offers of real items at each of five levels', () => {
  for (const profession of PROFESSIONS.filter((name) => !/none|nitwit/.test(name))) {
    for (let draw = 0; draw < 200; draw++) {
      const offers = drawOffers(profession, 1 + (draw % 5))
      assert.ok(offers.length === 2 || (offers.length === 1 && draw % 5 > 0), profession)
      for (const { name, count } of offers.flatMap(({ cost, result }) => [...cost, result]))
        assert.ok(count <= data.itemsByName[name]?.stackSize, `${count} ${name}`)
    }
  }
})

test('a villager sells out, rises in rank, and restocks at a higher price', () => {
  const recipe = '{buy:{id:"stick",count:20},sell:{id:"emerald"},maxUses:2,xp:5,priceMultiplier:0.05f}'
  const { world, al, send, pass, run } = steppedWorld([
    'give Al stick 128',
    `summon villager 2 -60 0 {VillagerData:{profession:"fletcher"},Offers:{Recipes:[${recipe}]}}`,
  ])
  const [villager] = world.mobs
  function buyAll() {
    send('use_entity', { target: villager.id, mouse: 0, hand: 0 })
    send('select_trade', { slot: 0 })
    send('window_click', {
      windowId: al.menu.id,
      slot: 2,
      mouseButton: 0,
      mode: 1,
      changedSlots: [],
      cursorItem: { itemCount: 0 },
    })
    pass(1)
    send('close_window')
    return [held(al, 'stick'), held(al, 'emerald')]
  }
  assert.deepEqual(buyAll(), [88, 2])
  assert.deepEqual(buyAll(), [88, 2])
  pass(41)
  assert.deepEqual([villager.traits.career.level, villager.traits.career.offers.length], [2, 3])
  run('time set 3000')
  pass(600)
  assert.deepEqual(buyAll(), [44, 4])
})

test('each job site employs one villager, and no nitwit', () => {
  const { world, pass } = steppedWorld([
    ...[
      'forceload add 0 0',
      'setblock 9 -60 9 lectern',
      'summon villager 8 -60 8 {VillagerData:{profession:"nitwit"}}',
    ],
    ...['summon villager 2 -60 2', 'summon villager 4 -60 4'],
  ])
  pass(50)
  assert.deepEqual(
    [...world.mobs].map(({ traits }) => traits.career.profession),
    ['nitwit', 'none', 'librarian'],
  )
})

test("a rod catches only while a fish bites, at vanilla's pace and odds", () => {
  const { world, al, send, pass, ticksUntil } = steppedWorld(['give Al fishing_rod', 'fill -1 -61 2 1 -61 9 water'])
  const click = () => send('use_item', { hand: 0, rotation: { x: 0, y: 20 } })
  click()
  pass(60)
  click()
  assert.ok(world.items.size + world.projectiles.size + al.inventory.held.damage === 0)
  const waits = Array.from({ length: 12 }, () => {
    click()
    const ticks = ticksUntil(() => [...world.projectiles][0].load.isBiting)
    click()
    return ticks
  })
  pass(40)
  assert.ok(Math.min(...waits) >= 120 && Math.max(...waits) < 900, String(waits))
  assert.ok(al.inventory.held.damage === 12 && held(al, 'cod') >= 3)
})
