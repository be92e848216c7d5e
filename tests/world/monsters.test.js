// What each monster does, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { looksOf } = require('../../world/minehive_world/protocol/metadata')
const { steppedWorld } = require('./clients')

const SAFE = 'effect give Al resistance infinite 4'

/** A still night on normal, and the first mob that the commands summon. */
function night(...commands) {
  const rules = ['doDaylightCycle', 'doWeatherCycle', 'naturalRegeneration'].map((rule) => `gamerule ${rule} false`)
  const scene = steppedWorld(['time set midnight', 'difficulty normal', ...rules, ...commands])
  return { ...scene, mob: [...scene.world.mobs][0] }
}

/** Passes time until something new is shot or thrown. */
function nextShot({ world, ticksUntil }) {
  const old = new Set(world.projectiles)
  const fresh = () => [...world.projectiles].find((projectile) => !old.has(projectile))
  return { ticks: ticksUntil(fresh), projectile: fresh() }
}

const itemsIn = ({ items }) => new Set([...items].map(({ stack }) => stack.name))

test('a skeleton draws for a second, and shoots every three seconds, or every two on hard', () => {
  for (const [difficulty, beat] of Object.entries({ normal: 60, hard: 40 })) {
    const scene = night(SAFE, `difficulty ${difficulty}`, 'summon skeleton 12 -60 0')
    scene.ticksUntil(() => looksOf(scene.mob).living_entity_flags === 1)
    const first = nextShot(scene)
    assert.equal(first.ticks, 20)
    assert.ok(Math.abs(first.projectile.velocity.norm() - 1.6) < 0.2)
    assert.equal(looksOf(scene.mob).living_entity_flags, 0)
    assert.equal(nextShot(scene).ticks, beat)
  }
})

test('a skeleton keeps its distance, and most of its arrows hit for 3 to 5 points', () => {
  const { world, al, mob, pass } = night('summon skeleton 4 -60 0')
  const wounds = []
  world.on('hurt', () => {
    wounds.push(20 - al.health)
    al.heal(20)
  })
  pass(1200)
  const distance = mob.position.distanceTo(al.position)
  assert.ok(distance > 6 && distance < 15, `${distance}`)
  assert.ok(wounds.length >= 10 && wounds.every((wound) => wound >= 3 && wound <= 5), `${wounds}`)
})

test('a skeleton does not shoot through a wall, and without a bow it strikes', () => {
  const { world, al, run, pass, ticksUntil } = night('fill -1 -61 -1 1 -58 1 glass hollow', 'summon skeleton 6 -60 0')
  pass(200)
  assert.equal(world.projectiles.size, 0)
  for (const line of ['item replace entity @n[type=skeleton] weapon.mainhand with air', 'tp Al 0 -60 4']) run(line)
  ticksUntil(() => al.health < 20)
  assert.equal(al.health, 18)
})

test('skeletons, drowned and phantoms burn by day, and the other monsters do not', () => {
  const types = ['skeleton', 'drowned', 'phantom', 'spider', 'creeper', 'witch', 'slime']
  const { world, pass } = night(
    'time set noon',
    'gamemode creative Al',
    ...types.map((type) => `summon ${type} 5 -60 5`),
  )
  const burnt = new Set()
  world.on('hurt', (mob) => mob.lastHit.type === 'on_fire' && burnt.add(mob.type))
  pass(200)
  assert.deepEqual([...burnt].sort(), ['drowned', 'phantom', 'skeleton'])
})

test('a spider leaps, bites for 2 points and climbs a wall', () => {
  const open = night('summon spider 12 -60 0')
  open.ticksUntil(() => open.mob.velocity.y > 0.3)
  open.ticksUntil(() => open.al.health < 20)
  assert.equal(open.al.health, 18)

  const { al, mob, run, ticksUntil } = night('summon spider 10 -60 0')
  ticksUntil(() => mob.target)
  for (const line of ['fill -1 -60 -1 1 -55 1 stone', 'tp Al 1 -54 0']) run(line)
  ticksUntil(() => looksOf(mob).flags === 1)
  ticksUntil(() => al.health < 20, 200)
})

test('in the light a spider attacks only whoever hurts it', () => {
  for (const light of ['time set noon', 'fill -9 -61 -9 9 -61 9 glowstone']) {
    const { al, mob, run, pass, ticksUntil } = night(light, 'summon spider 3 -60 0')
    pass(40)
    assert.equal(mob.target, null)
    run('damage @n[type=spider] 1 player_attack by Al')
    ticksUntil(() => al.health < 20, 100)
  }
})

test('a blow turns a zombie from its prey, but not a creeper', () => {
  for (const [type, turns] of Object.entries({ zombie: true, creeper: false })) {
    const { al, mob, run, pass, ticksUntil } = night(SAFE, `summon ${type} 14 -60 0`, 'summon cow 14 -60 3')
    ticksUntil(() => mob.target === al)
    run(`damage @n[type=${type}] 1 mob_attack by @n[type=cow]`)
    pass(2)
    assert.equal(mob.target !== al, turns, type)
  }
})

test('a creeper explodes 30 ticks after it starts to swell, unless the player gets away', () => {
  const { world, al, mob, run, pass, ticksUntil } = night('summon creeper 6 -60 0')
  const swells = () => looksOf(mob).swell_dir === 1
  ticksUntil(swells)
  run('tp Al -8 -60 0')
  pass(2)
  assert.ok(!swells())
  ticksUntil(swells)
  assert.equal(ticksUntil(() => !world.mobs.has(mob)) + 1, 30)
  assert.ok(al.health < 10)
})

const POOL = ['fill 2 -61 -5 12 -54 5 glass', 'fill 3 -60 -4 11 -54 4 water']

test('by day a drowned leaves a player on land alone, and swims up to one in the water', () => {
  const { al, mob, run, pass, ticksUntil } = night(
    'time set noon',
    ...POOL,
    'tp Al 2 -53 0',
    'summon drowned 7 -60 0 {}',
  )
  pass(100)
  assert.equal(mob.target, null)
  run('tp Al 5 -55 0')
  ticksUntil(() => al.health < 20, 250)
  assert.equal(al.health, 17)
})

test('a drowned throws its trident every two seconds, for 8 points', () => {
  const scene = night('summon drowned 7 -60 0 {HandItems:[{id:"trident"}]}')
  assert.equal(nextShot(scene).projectile.type, 'trident')
  scene.ticksUntil(() => scene.al.health < 20)
  assert.equal(scene.al.health, 12)
  nextShot(scene)
  assert.equal(nextShot(scene).ticks, 40)
})

test('a zombie under water turns into a drowned after 45 seconds', () => {
  const { world, ticksUntil } = night('gamemode creative Al', ...POOL, 'summon zombie 7 -60 0')
  assert.equal(
    ticksUntil(() => [...world.mobs][0].type === 'drowned'),
    900,
  )
})

test('a witch slows a distant player, then poisons and then harms, every three seconds', () => {
  const scene = night('summon witch 9 -60 0')
  const { al, run, ticksUntil } = scene
  assert.equal(nextShot(scene).projectile.load.stack.potion, 'slowness')
  ticksUntil(() => al.levelOf('slowness'))
  run('tp @n[type=witch] 5 -60 0')
  ticksUntil(() => al.levelOf('poison'))
  assert.ok(al.effects.get('poison').ticks <= 900)
  assert.equal(nextShot(scene).projectile.load.stack.potion, 'harming')
  assert.equal(nextShot(scene).ticks, 60)
  ticksUntil(() => al.lastHit.type === 'indirect_magic')
})

test('a witch shrugs off magic, and drinks to heal 4 points', () => {
  const { mob, run, ticksUntil } = night('gamemode creative Al', 'summon witch 9 -60 0')
  run('damage @n[type=witch] 40 magic')
  assert.equal(mob.health, 20)
  ticksUntil(() => looksOf(mob).using_item)
  assert.equal(
    ticksUntil(() => mob.health === 24),
    33,
  )
})

test('an enderman minds only a stare, stands while it is watched, and then strikes for 7 points', () => {
  const { al, mob, run, pass, ticksUntil } = night('summon enderman 0 -60 10')
  run('tp Al 0 -60 0 90 0')
  pass(20)
  assert.equal(mob.target, null)
  for (const line of ['tp @n[type=enderman] 0 -60 10', 'tp Al 0 -60 0 0 -5.3']) run(line)
  ticksUntil(() => looksOf(mob).creepy && looksOf(mob).stared_at, 10)
  pass(40)
  assert.ok(mob.position.z > 9)
  run('tp Al 0 -60 0 90 0')
  ticksUntil(() => al.health < 20, 60)
  assert.equal(al.health, 13)
})

test('an enderman cannot reach under a roof of two, dodges arrows, and is hurt by rain', () => {
  const { al, mob, run, pass } = night('fill -2 -58 -2 2 -58 2 stone', 'tp Al 0 -60 0 0 90', 'summon enderman 0 -60 6')
  run('damage @n[type=enderman] 1 player_attack by Al')
  pass(100)
  assert.equal(al.health, 20)
  const { x, y, z } = mob.position
  run(`summon arrow ${x} ${y + 5} ${z} {Motion:[0.0,-3.0,0.0]}`)
  pass(2)
  assert.ok(mob.health === 39 && mob.position.distanceTo({ x, y, z }) > 2)
  run('weather rain')
  pass(40)
  assert.ok(mob.health < 39)
})

test('an enderman carries off a flower, unless mobs may not grief', () => {
  for (const mayGrief of [true, false]) {
    const { mob, pass } = night(
      `gamerule mobGriefing ${mayGrief}`,
      'fill 2 -60 2 30 -60 30 poppy',
      'summon enderman 16 -60 16',
    )
    pass(300)
    assert.equal(mob.traits.carried, mayGrief ? 'poppy' : '')
  }
})

test('a slime hops to a player, hurts by its size, and splits when it dies', () => {
  const { world, al, mob, run, pass, ticksUntil } = night('summon slime 10 -60 0 {Size:3}')
  assert.deepEqual([mob.health, mob.size.width], [16, 2.08])
  ticksUntil(() => al.health === 16, 200)
  run('gamemode creative Al')
  for (const size of [2, 1]) {
    const parents = world.mobs.size
    run('kill @e[type=slime]')
    pass(21)
    assert.ok(world.mobs.size >= 2 * parents && world.mobs.size <= 4 * parents && world.items.size === 0)
    assert.ok([...world.mobs].every((child) => child.traits.size === size && child.health === size ** 2))
  }
  run('gamemode survival Al')
  pass(200)
  assert.equal(al.health, 16)
})

test('a phantom swoops again and again for 2 points, but not under a roof', () => {
  const { al, mob, run, pass, ticksUntil } = night('summon phantom 5 -35 5')
  ticksUntil(() => al.health === 18, 1000)
  ticksUntil(() => mob.position.distanceTo(al.position) > 4, 400)
  ticksUntil(() => al.health === 16, 1000)
  run('fill -1 -61 -1 1 -58 1 stone hollow')
  pass(400)
  assert.equal(al.health, 16)
})

test('monsters drop their loot, and the rarer part only for a player', () => {
  const loot = {
    skeleton: [['arrow', 'bone'], ['bow']],
    spider: [['string'], ['spider_eye']],
    enderman: [['ender_pearl'], []],
    phantom: [[], ['phantom_membrane']],
    witch: [['glass_bottle', 'glowstone_dust', 'gunpowder', 'redstone', 'spider_eye', 'stick', 'sugar'], []],
  }
  const { world, run } = night()
  for (const [type, [common, rare]] of Object.entries(loot)) {
    for (const [cause, expected] of [
      ['generic', common],
      ['player_attack by Al', [...common, ...rare]],
    ]) {
      for (let kill = 0; kill < 60; kill++) {
        run(`summon ${type} 9 -60 0`)
        run(`damage @n[type=${type}] 99 ${cause}`)
        world.mobs.clear()
      }
      assert.deepEqual(itemsIn(world), new Set(expected), `${type} ${cause}`)
      world.items.clear()
    }
  }
})

test('a blaze glows for three seconds, shoots three times and rests, and its fireballs hurt and set alight', () => {
  const scene = night('gamerule mobGriefing false', 'summon blaze 6 -60 0')
  const { al, mob, world, run } = scene
  run(SAFE)
  scene.ticksUntil(() => looksOf(mob).flags === 1)
  const beats = [1, 2, 3, 4].map(() => nextShot(scene))
  assert.deepEqual(
    beats.map(({ ticks }) => ticks),
    [60, 6, 6, 166],
  )
  assert.equal(beats[0].projectile.type, 'small_fireball')
  run('effect clear Al')
  let wound
  world.on('hurt', (victim) => {
    if (victim === al && al.lastHit.type === 'fireball') wound ??= al.lastHit.amount
  })
  scene.ticksUntil(() => wound, 20_000)
  assert.ok(wound === 5 && al.fireTicks > 90, `${wound} ${al.fireTicks}`)
})

test('a blaze minds no lava, is hurt by water, and drops rods only to a player', () => {
  const { mob, pass, run } = night(SAFE, 'setblock 30 -60 0 lava', 'summon blaze 30 -60 0')
  pass(10)
  assert.equal(mob.health, 20)
  run('fill 28 -60 -2 32 -50 2 water')
  pass(5)
  assert.equal(mob.health, 19)
  const rods = (byPlayer) => Array.from({ length: 40 }, () => mob.species.loot(mob, byPlayer)).flat()
  assert.deepEqual(rods(false), [])
  assert.deepEqual(
    new Set(rods(true).map(({ name, count }) => `${count} ${name}`)),
    new Set(['0 blaze_rod', '1 blaze_rod']),
  )
})
