// Where monsters come from, and when they go.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { blockState } = require('../../world/minehive_world/terrain/block-states')
const { emptyStates, stateIndex, uniformBiomes } = require('../../world/minehive_world/terrain/chunk')
const { lightAt } = require('../../world/minehive_world/terrain/light')
const { steppedWorld } = require('./clients')

const GROUND = { 59: 'stone' }
const WATER = Object.fromEntries(
  [49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59].map((y) => [y, y > 49 ? 'water' : 'stone']),
)

/** Al in the middle of nine by nine chunks of one biome, whose layers are given by their y. */
function onLand(biome, layers, commands) {
  const scene = steppedWorld(['gamemode creative Al', 'gamerule doDaylightCycle false', 'difficulty normal'])
  const states = emptyStates()
  for (const [y, name] of Object.entries(layers))
    states.fill(blockState(name).id, stateIndex(0, Number(y), 0), stateIndex(0, Number(y) + 1, 0))
  const ground = { states, biomes: uniformBiomes(biome) }
  Object.assign(scene.world.terrain.land, { generate: () => ground, hasOwnAnimals: true })
  scene.world.level.flat = false
  scene.run('tp Al 1608 60 8')
  scene.pass(1)
  for (let x = 96; x <= 104; x++) for (let z = -4; z <= 4; z++) scene.al.chunks.add(`${x},${z}`)
  for (const line of [...commands, 'gamerule doMobSpawning true']) scene.run(line)
  return scene
}

/** The monsters that spawn in so many ticks, taken away at once so that the cap never fills. */
function births({ world, pass }, ticks) {
  const born = []
  for (let tick = 0; tick < ticks; tick++) {
    pass(1)
    born.push(...[...world.mobs].filter(({ species }) => species.isMonster))
    world.mobs.clear()
  }
  return born
}

const typesOf = (mobs) => new Set(mobs.map(({ type }) => type))

test("the night brings vanilla's mix of monsters, over 24 blocks away and out of torchlight", () => {
  const scene = onLand('plains', GROUND, ['time set noon'])
  assert.deepEqual(births(scene, 100), [])
  for (let x = 1620; x < 1684; x += 12) for (let z = -64; z < 84; z += 12) scene.run(`setblock ${x} 60 ${z} torch`)
  scene.run('time set midnight')
  const born = births(scene, 500)
  for (const type of ['zombie', 'skeleton', 'spider', 'creeper']) {
    const share = born.filter((mob) => mob.type === type).length / born.length
    assert.ok(share > 0.15 && share < 0.33, `${type} ${share}`)
  }
  assert.ok(typesOf(born).has('enderman') && !typesOf(born).has('slime'))
  for (const { position, type, inventory } of born) {
    assert.ok(position.distanceTo(scene.al.position) > 23.5 && position.x < 1614, `${position}`)
    assert.equal(inventory.held?.name === 'bow', type === 'skeleton')
  }
})

test('monsters fill a cap and stop, and despawn far from every player unless they are kept', () => {
  assert.ok(births(onLand('plains', GROUND, ['time set midnight']), 50).length > 42)
  const { world, run, pass } = onLand('plains', GROUND, ['time set midnight'])
  pass(200)
  // The cap is 28. The last pack may overshoot it, and a monster that strays out of view no longer counts.
  assert.ok(world.mobs.size >= 28 && world.mobs.size <= 42, `${world.mobs.size}`)
  for (const line of [
    'gamerule doMobSpawning false',
    'summon witch 1600 60 0 {PersistenceRequired:1b}',
    'tp Al 1608 200 8',
  ])
    run(line)
  pass(1)
  assert.deepEqual(typesOf([...world.mobs]), new Set(['witch']))
})

test('caves have monsters by day, and deep ones have slimes in some chunks', () => {
  const born = births(onLand('plains', { 29: 'stone', 35: 'stone', 50: 'stone' }, ['time set noon']), 1000)
  assert.ok(born.length > 100 && born.every(({ position }) => position.y < 50))
  const slimes = born.filter(({ type }) => type === 'slime')
  const chunks = new Set(slimes.map(({ position }) => `${position.x >> 4},${position.z >> 4}`))
  assert.ok(slimes.length > 0 && chunks.size < 16)
})

test('biomes have monsters of their own', () => {
  const kindsIn = (biome, layers, time = 'midnight') =>
    typesOf(births(onLand(biome, layers, [`time set ${time}`]), 100))
  assert.deepEqual(kindsIn('river', WATER), new Set(['drowned']))
  assert.deepEqual(kindsIn('plains', WATER), new Set())
  assert.deepEqual(kindsIn('mushroom_fields', GROUND), new Set())
  assert.ok(kindsIn('desert', GROUND).has('husk'))
  assert.ok(kindsIn('swamp', GROUND).has('slime'))
  const newMoon = 4 * 24_000 + 18_000
  assert.ok(!kindsIn('swamp', GROUND, newMoon).has('slime'))
})

test('a husk brings hunger, a stray slows and a bogged poisons', () => {
  for (const [type, effect] of Object.entries({ husk: 'hunger', stray: 'slowness', bogged: 'poison' })) {
    const { al, ticksUntil } = steppedWorld([
      'time set midnight',
      'difficulty normal',
      `summon ${type} 5 -60 0${type === 'husk' ? ' {}' : ''}`,
    ])
    ticksUntil(() => al.health < 20)
    assert.deepEqual([...al.effects.keys()], [effect])
  }
})

test('light goes round a wall, and not through it', () => {
  const { world, run } = steppedWorld(['setblock 4 -60 0 torch', 'fill 2 -60 -1 2 -58 1 stone'])
  const light = () => lightAt(world.terrain, new Vec3(0, -60, 0))
  assert.deepEqual(light(), { sky: 15, block: 6 })
  run('fill -1 -61 -1 1 -58 1 stone hollow')
  assert.deepEqual(light(), { sky: 0, block: 0 })
})

test('squid come to rivers by day too, up to a cap, and to no swamp', () => {
  const squidIn = (biome) => {
    const { world, pass } = onLand(biome, WATER, ['time set noon'])
    pass(60)
    return [...world.mobs].filter(({ type }) => type === 'squid').length
  }
  assert.deepEqual([squidIn('river'), squidIn('swamp')], [2, 0])
})
