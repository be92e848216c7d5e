// Experience, and what an enchanting table gives for it.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { offersFor } = require('../../world/minehive_world/inventory/enchanting-offers')
const { stackOf } = require('../../world/minehive_world/inventory/stacks')
const { earnByDigging } = require('../../world/minehive_world/living/experience')
const { blockState } = require('../../world/minehive_world/terrain/block-states')
const { steppedWorld } = require('./clients')

const SEEDS = Array.from({ length: 1500 }, (_, seed) => seed)
const offers = (item, shelves) => SEEDS.map((seed) => offersFor(stackOf(item, 1), shelves, seed))

test('levels take the points that they take in vanilla, and death ends them', () => {
  const { al, run, send, pass } = steppedWorld()
  for (const [points, level] of [
    [351, 15],
    [1, 16],
    [1043, 30],
    [-1, 29],
  ]) {
    run(`xp add ${al.name} ${points}`)
    assert.equal(run(`xp query ${al.name} levels`), `${al.name} has ${level} experience levels`)
  }
  run(`kill ${al.name}`)
  pass(1)
  send('client_command', { actionId: 'perform_respawn' })
  assert.equal(al.experience.level, 0)
})

test('ore gives experience, unless Silk Touch keeps it whole', () => {
  const { al } = steppedWorld()
  earnByDigging(al, blockState('lapis_ore'), stackOf('iron_pickaxe', 1, 0, { silk_touch: 1 }))
  earnByDigging(al, blockState('iron_ore'), stackOf('iron_pickaxe', 1))
  assert.equal(al.experience.total, 0)
  earnByDigging(al, blockState('lapis_ore'), stackOf('iron_pickaxe', 1))
  assert.ok(al.experience.total >= 2 && al.experience.total <= 5)
})

test('fifteen shelves ask for level 30, and only what suits the item is offered', () => {
  const best = offers('diamond_pickaxe', 15).map((three) => three[2])
  assert.ok(best.every(({ cost }) => cost === 30))
  const lists = best.map(({ enchantments }) => enchantments.map(({ name }) => name))
  assert.deepEqual(new Set(lists.flat()), new Set(['efficiency', 'unbreaking', 'fortune', 'silk_touch']))
  assert.ok(!lists.some((names) => names.includes('fortune') && names.includes('silk_touch')))
  const silken = lists.filter((names) => names.includes('silk_touch')).length / SEEDS.length
  assert.ok(silken > 0.1 && silken < 0.2, String(silken))
  assert.ok(offers('stone_pickaxe', 0).every((three) => three.every(({ clue }) => clue?.name !== 'silk_touch')))
  assert.ok(offers('iron_ingot', 15).every((three) => three.every(({ cost }) => cost === 0)))
})

test('the table counts shelves that nothing hides, and takes levels and lapis', () => {
  const shelves = ['fill 0 -60 -2 4 -59 -2 bookshelf', 'fill 0 -60 2 4 -59 2 bookshelf']
  const { al, run, send, clickOn } = steppedWorld(['setblock 2 -60 0 enchanting_table', ...shelves])
  clickOn([2, -60, 0])
  const [item, lapis] = al.menu.slots
  const press = () => send('enchant_item', { windowId: al.menu.id, enchantment: 2 })
  run('fill 1 -60 -1 3 -59 -1 glass')
  item.set(stackOf('book', 1))
  assert.ok(al.menu.properties()[2] < 30)
  run('fill 1 -60 -1 3 -59 -1 air')
  lapis.set(stackOf('lapis_lazuli', 4))
  run(`xp add ${al.name} 29 levels`)
  press()
  assert.equal(item.get().name, 'book')
  run(`xp add ${al.name} 1 levels`)
  press()
  assert.deepEqual([item.get().name, lapis.get().count, al.experience.level], ['enchanted_book', 1, 27])
  assert.deepEqual(al.menu.properties().slice(0, 3), [0, 0, 0])
})
