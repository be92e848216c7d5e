// Plants besides crops and trees, and farm animals, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { steppedWorld } = require('./clients')

const QUICK = 'gamerule randomTickSpeed 4096'

const lying = ({ items }, name) => [...items].reduce((sum, { stack }) => sum + (stack.name === name) * stack.count, 0)

test('cactus stops at three blocks and bamboo by sixteen, and both come down when they are cut', () => {
  const { world, run, pass, isBlock } = steppedWorld([
    ...[QUICK, 'setblock 9 -61 0 sand', 'setblock 9 -60 0 cactus', 'setblock 0 -60 9 bamboo_sapling'],
  ])
  pass(32)
  assert.ok(isBlock('9 -58 0', 'cactus'))
  pass(250)
  assert.ok(isBlock('9 -57 0', 'air') && isBlock('0 -49 9', 'bamboo') && isBlock('0 -44 9', 'air'))
  run('setblock 0 -59 9 air destroy')
  assert.ok(isBlock('0 -50 9', 'air') && lying(world, 'bamboo') >= 11)
})

test('a stem bears one fruit beside it, and another once that is taken', () => {
  const { run, ticksUntil, isBlock } = steppedWorld([
    ...[QUICK, 'fill 5 -61 -1 7 -61 1 stone', 'setblock 7 -61 0 dirt', 'setblock 6 -61 0 farmland'],
    'setblock 6 -60 0 melon_stem',
  ])
  for (let harvest = 0; harvest < 2; harvest++) {
    ticksUntil(() => isBlock('7 -60 0', 'melon'))
    assert.ok(isBlock('6 -60 0', 'attached_melon_stem[facing=east]'))
    run('setblock 7 -60 0 air destroy')
    assert.ok(isBlock('6 -60 0', 'melon_stem[age=7]'))
  }
})

test('berries, cocoa and nether wart ripen, and kelp grows up to the surface', () => {
  const { ticksUntil, pass, isBlock } = steppedWorld([
    ...[QUICK, 'setblock 3 -60 3 sweet_berry_bush', 'setblock 6 -61 6 soul_sand', 'setblock 6 -60 6 nether_wart'],
    ...['setblock 9 -60 9 jungle_log', 'setblock 9 -60 10 cocoa[facing=north]'],
    ...['fill -5 -63 0 -5 -61 0 water', 'setblock -5 -63 0 kelp'],
  ])
  ticksUntil(() => isBlock('3 -60 3', 'sweet_berry_bush[age=3]') && isBlock('6 -60 6', 'nether_wart[age=3]'))
  ticksUntil(() => isBlock('9 -60 10', 'cocoa[age=2]') && isBlock('-5 -61 0', 'kelp'))
  pass(50)
  assert.ok(isBlock('-5 -62 0', 'kelp_plant') && isBlock('-5 -60 0', 'air'))
})

test('a click picks berries and leaves the plant, and bone meal brings new ones', () => {
  const { world, run, clickOn, isBlock } = steppedWorld([
    ...['setblock 2 -60 0 sweet_berry_bush[age=3]', 'setblock 0 -57 2 stone'],
    'setblock 0 -58 2 cave_vines[berries=true]',
  ])
  for (let twice = 0; twice < 2; twice++)
    for (const cell of [
      [2, -60, 0],
      [0, -58, 2],
    ])
      clickOn(cell)
  assert.ok([2, 3].includes(lying(world, 'sweet_berries')) && lying(world, 'glow_berries') === 1)
  assert.ok(isBlock('2 -60 0', 'sweet_berry_bush[age=1]'))
  run('give Al bone_meal 2')
  for (const cell of [
    [2, -60, 0],
    [0, -58, 2],
  ])
    clickOn(cell)
  assert.ok(isBlock('2 -60 0', 'sweet_berry_bush[age=2]') && isBlock('0 -58 2', 'cave_vines[berries=true]'))
})

test('random ticks reach a block three times in 4,096 ticks', () => {
  const { terrain } = steppedWorld(['fill 0 -61 0 39 -61 24 farmland']).world
  const drawn = Array.from({ length: 4096 }, () => terrain.drawGrowing(3 / 4096)).flat()
  assert.ok(Math.abs(drawn.length - 3000) < 330, String(drawn.length))
  assert.ok(new Set(drawn.map(String)).size > 900)
})

test('a hen lays when its time is up, and then takes five to ten minutes', () => {
  const { world, pass } = steppedWorld([
    ...['summon chicken 9 -60 9 {EggLayTime:10}', 'summon chicken 9 -60 -9 {EggLayTime:10,Age:-999}'],
  ])
  pass(9)
  assert.equal(lying(world, 'egg'), 0)
  pass(2)
  const [{ traits }] = world.mobs
  assert.ok(lying(world, 'egg') === 1 && traits.eggTicks >= 5999 && traits.eggTicks < 12_000)
})

test('cows follow wheat, and two that are fed have one calf and then rest', () => {
  const { world, al, send, ticksUntil } = steppedWorld([
    ...['give Al wheat 9', 'summon cow 8 -60 0', 'summon cow 0 -60 8'],
  ])
  const cows = [...world.mobs]
  ticksUntil(() => cows.every(({ position }) => position.distanceTo(al.position) < 3), 200)
  const feed = () => {
    for (const { id } of cows) send('use_entity', { target: id, mouse: 0, hand: 0 })
  }
  feed()
  feed()
  assert.ok(ticksUntil(() => world.mobs.size === 3, 200) >= 60)
  assert.ok([...world.mobs][2].isBaby && cows.every(({ traits }) => traits.age > 5990))
  for (const cow of cows) cow.teleport(al.position.offset(1, 0, 0))
  feed()
  assert.equal(al.inventory.held.count, 7)
})
