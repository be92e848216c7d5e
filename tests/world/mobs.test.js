// How mobs behave and where they come from, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { steppedWorld } = require('./clients')

const NIGHT = ['time set midnight', 'gamerule doDaylightCycle false', 'gamerule naturalRegeneration false']

test('a zombie comes at 2.3 blocks a second, from up to 35 away, and strikes once a second', () => {
  const { world, al, pass, ticksUntil } = steppedWorld([
    ...NIGHT,
    'difficulty normal',
    'summon zombie 30 -60 0 {}',
    'summon zombie -40 -60 0',
  ])
  const [zombie, distant] = world.mobs
  ticksUntil(() => zombie.position.x < 25)
  assert.equal(distant.target, null)
  world.remove(distant)
  const start = zombie.position
  pass(100)
  assert.ok(Math.abs(zombie.position.distanceTo(start) / 5 - 2.3) < 0.1)
  ticksUntil(() => al.health === 17)
  assert.equal(
    ticksUntil(() => al.health === 14),
    20,
  )
})

test('a zombie climbs steps, but not a wall of two', () => {
  const tower = ['fill -2 -60 -2 2 -59 2 stone', 'tp Al 0 -58 0']
  const { al, run, pass, ticksUntil } = steppedWorld([...NIGHT, ...tower, 'summon zombie 12 -60 0'])
  pass(400)
  assert.equal(al.health, 20)
  run('setblock 1 -60 3 stone')
  ticksUntil(() => al.health < 20)
})

test('a shut door keeps a zombie out, and an open one lets it in', () => {
  const door = (open) =>
    ['lower', 'upper'].map((half, up) => `setblock 3 ${up - 60} 0 oak_door[half=${half},facing=west,open=${open}]`)
  const house = ['fill -3 -61 -3 3 -57 3 stone hollow', ...door(false)]
  const { al, run, pass, ticksUntil } = steppedWorld([...NIGHT, ...house, 'summon zombie 9 -60 0'])
  pass(400)
  assert.equal(al.health, 20)
  door(true).forEach(run)
  run('tp @n[type=zombie] 9 -60 0')
  ticksUntil(() => al.health < 20)
})

test('zombies burn by day, unless they have shade or a helmet, and vanish on peaceful', () => {
  const { world, run, pass } = steppedWorld([
    ...['time set noon', 'gamemode creative Al', 'fill 18 -61 -2 22 -57 2 stone hollow'],
    ...[
      'summon zombie 20 -60 0',
      'summon zombie -20 -60 0',
      'summon zombie 0 -60 9 {ArmorItems:[{},{},{},{id:"iron_helmet"}]}',
    ],
  ])
  const zombies = [...world.mobs]
  pass(590)
  assert.deepEqual(
    zombies.map(({ health }) => health < 20),
    [false, true, false],
  )
  run('difficulty peaceful')
  pass(20)
  assert.equal(world.mobs.size, 0)
})

test('animals wander and flee, but stay behind fences and a shut gate', () => {
  const pen = ['fill 3 -60 3 9 -60 9 oak_fence', 'fill 4 -60 4 8 -60 8 air', 'setblock 6 -60 3 oak_fence_gate']
  const { world, run, pass } = steppedWorld([
    ...pen,
    ...['cow', 'pig', 'sheep', 'chicken'].map((type) => `summon ${type} 6 -60 6`),
  ])
  const start = [...world.mobs].map(({ position }) => position)
  for (let round = 0; round < 20; round++) {
    for (const { uuid } of world.mobs) run(`damage ${uuid} 0.1 magic`)
    pass(150)
  }
  assert.equal(world.mobs.size, 4)
  for (const [i, { position }] of [...world.mobs].entries()) {
    assert.ok(
      !position.equals(start[i]) && [position.x, position.z].every((value) => value > 3.5 && value < 9.5),
      `${position}`,
    )
  }
})

test('a baby drops nothing and grows up, and a burning pig drops cooked meat', () => {
  const { world, run, pass } = steppedWorld(['summon cow 9 -60 0 {Age:-99}', 'kill @e[type=cow]'])
  assert.equal(world.items.size, 0)
  run('summon pig 9 -60 0 {Age:-20,Fire:99}')
  pass(20)
  run('kill @e[type=pig]')
  assert.deepEqual(
    [...world.items].map(({ stack }) => stack.name),
    ['cooked_porkchop'],
  )
})

test('a cow floats, and a squid lives only in water', () => {
  const lake = ['fill 2 -61 2 12 -55 12 glass', 'fill 3 -60 3 11 -57 11 water', 'fill 3 -56 3 11 -55 11 air']
  const { world, pass } = steppedWorld([...lake, 'summon cow 7 -60 7', 'summon squid 7 -60 7', 'summon squid -5 -60 0'])
  const mobs = [...world.mobs]
  pass(600)
  assert.deepEqual(
    mobs.map(({ health }) => health),
    [10, 10, 0],
  )
})

test('time stands still for a distant mob, unless its chunk is forced', () => {
  const { world, run, pass } = steppedWorld(['summon villager 500 -58 0'])
  const [villager] = world.mobs
  pass(20)
  assert.equal(villager.position.y, -58)
  run('forceload add 500 0')
  pass(20)
  assert.equal(villager.position.y, -60)
})

test('the hills have herds, which come only once', () => {
  const { world, al, run, pass, ticksUntil } = steppedWorld(
    ['gamemode creative Al', 'tp Al 0 100 0', 'gamerule doMobSpawning true'],
    { flat: false },
  )
  ticksUntil(() => al.chunks.size >= 81, 1e6)
  pass(10)
  assert.ok([...world.mobs].some(({ type }) => ['cow', 'pig', 'sheep', 'chicken'].includes(type)))
  run('kill @e[type=!player]')
  pass(40)
  assert.equal(world.mobs.size, 0)
})
