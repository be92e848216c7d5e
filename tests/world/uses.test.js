// What items do to blocks and mobs, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { blocksBetween } = require('../../world/minehive_world/terrain/terrain')
const { steppedWorld } = require('./clients')

const BLOCK = [2, -60, 0]

/** Al stands at 0, -60, 0. */
function scene(...commands) {
  const stepped = steppedWorld(['tp Al 0.5 -60 0.5', ...commands])
  const { al, run, world } = stepped
  const hold = (item, count = 1) => ['clear Al', `give Al ${item} ${count}`].forEach(run)
  const dropped = () => [...world.items].map(({ stack }) => `${stack.count} ${stack.name}`)
  const useAt = (pitch) => stepped.send('use_item', { hand: 0, sequence: 0, rotation: { x: -90, y: pitch } })
  return { ...stepped, hold, dropped, useAt, held: () => al.inventory.held }
}

test('shears carve a pumpkin and empty a full nest, and a bottle takes its honey', () => {
  const { run, hold, held, clickOn, isBlock, dropped } = scene('setblock 2 -60 0 pumpkin')
  hold('shears')
  clickOn(BLOCK, 4)
  assert.ok(isBlock('2 -60 0', 'carved_pumpkin[facing=west]'))
  for (const level of [4, 5]) {
    run(`setblock 2 -60 0 bee_nest[honey_level=${level}]`)
    clickOn(BLOCK)
  }
  assert.deepEqual([dropped(), held().damage], [['4 pumpkin_seeds', '3 honeycomb'], 2])
  run('setblock 2 -60 0 bee_nest[honey_level=5]')
  hold('glass_bottle')
  clickOn(BLOCK)
  assert.equal(held().name, 'honey_bottle')
  assert.ok(isBlock('2 -60 0', 'bee_nest[honey_level=0]'))
})

test('honeycomb waxes copper, and an axe takes off the wax and then one stage at a time', () => {
  const { hold, clickOn, isBlock } = scene('setblock 2 -60 0 oxidized_copper')
  hold('honeycomb')
  clickOn(BLOCK)
  hold('iron_axe')
  for (const stage of ['waxed_oxidized_copper', 'oxidized_copper', 'weathered_copper', 'exposed_copper']) {
    assert.ok(isBlock('2 -60 0', stage), stage)
    clickOn(BLOCK)
  }
  assert.ok(isBlock('2 -60 0', 'copper_block'))
})

test('a bottle leaves the water where it is and makes mud, and a bucket takes powder snow', () => {
  const { run, hold, held, useAt, clickOn, isBlock } = scene('setblock 1 -61 0 water', 'setblock 2 -60 0 dirt')
  hold('glass_bottle')
  useAt(60)
  assert.equal(held().potion, 'water')
  clickOn(BLOCK)
  assert.ok(held().name === 'glass_bottle' && isBlock('2 -60 0', 'mud') && isBlock('1 -61 0', 'water'))
  run('setblock 1 -61 0 powder_snow')
  hold('bucket')
  useAt(60)
  assert.ok(held().name === 'powder_snow_bucket' && isBlock('1 -61 0', 'air'))
})

test('concrete powder sets in water and beside it, and stays powder when dry', () => {
  const { run, hold, clickOn, isBlock } = scene('setblock 1 -61 0 water')
  hold('red_concrete_powder', 2)
  clickOn([1, -62, 0])
  clickOn([2, -61, 0])
  assert.ok(isBlock('1 -61 0', 'red_concrete') && isBlock('2 -60 0', 'red_concrete_powder'))
  run('setblock 3 -60 0 water')
  assert.ok(isBlock('2 -60 0', 'red_concrete'))
})

test('a composter takes seven layers and a second, and no stone', () => {
  const { hold, held, clickOn, isBlock, pass, dropped } = scene('setblock 2 -60 0 composter')
  hold('flint')
  clickOn(BLOCK)
  assert.equal(held().count, 1)
  hold('pumpkin_pie', 9)
  for (let click = 0; click < 9; click++) clickOn(BLOCK)
  pass(19)
  assert.ok(held().count === 2 && isBlock('2 -60 0', 'composter[level=7]'))
  pass(1)
  clickOn(BLOCK)
  assert.deepEqual([dropped(), held().count], [['1 bone_meal'], 2])
  assert.ok(isBlock('2 -60 0', 'composter[level=0]'))
})

test('bone meal makes grass sprout, and a tall flower drop another', () => {
  const { world, hold, held, clickOn, dropped } = scene('setblock 0 -60 2 lilac')
  hold('bone_meal', 2)
  clickOn([0, -60, 2])
  clickOn([2, -61, 0])
  const around = [...blocksBetween(new Vec3(-6, -60, -8), new Vec3(10, -60, 8))].map((at) => world.terrain.blockAt(at))
  assert.ok(around.filter(({ name }) => name === 'short_grass').length > 5)
  assert.deepEqual([dropped(), held()], [['1 lilac'], null])
})

test('dye colours a sheep once, and a bucket of water catches a fish', () => {
  const { world, send, hold, held } = scene('summon sheep 2 -60 0', 'summon cod 0 -60 2')
  const [sheep, cod] = world.mobs
  const click = ({ id }) => send('use_entity', { target: id, mouse: 0, hand: 0 })
  hold('red_dye', 2)
  click(sheep)
  click(sheep)
  assert.deepEqual([sheep.wool, held().count], ['red_wool', 1])
  hold('water_bucket')
  click(cod)
  assert.deepEqual([held().name, world.mobs.size], ['cod_bucket', 1])
})
