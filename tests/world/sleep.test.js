// The night that passes, and the phantoms that come when it never does.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { steppedWorld } = require('./clients')

const bedAt = (x) => ['foot', 'head'].map((part, z) => `setblock ${x} -60 ${z + 1} red_bed[facing=south,part=${part}]`)

test('the night passes once enough of the players have slept for 100 ticks', () => {
  const ways = {
    'the other sleeps too': ({ clickOn }, bo) => clickOn([1, -60, 1], 1, bo),
    'the other leaves': (_, bo) => bo.leave(),
    'half are enough': ({ run }) => run('gamerule playersSleepingPercentage 50'),
  }
  for (const [way, make] of Object.entries(ways)) {
    const scene = steppedWorld(['time set 14000', ...bedAt(0), ...bedAt(1)])
    const { world, al, pass, clickOn, addPlayer, ticksUntil } = scene
    const bo = addPlayer('Bo')
    clickOn([0, -60, 1])
    pass(150)
    assert.ok(al.bed && !world.sky.isDay)
    make(scene, bo)
    const wait = bo.bed ? 100 : 1
    assert.equal(
      ticksUntil(() => world.sky.time >= 24_000),
      wait,
      way,
    )
    assert.equal(al.bed, null)
  }
})

test('phantoms come at night to a player under the sky who has not lain in a bed for three days', () => {
  function phantoms(ticksAwake, commands = [], act = () => {}) {
    const scene = steppedWorld(['difficulty hard', 'time set 1818000', ...bedAt(0), ...commands])
    scene.al.ticksAwake = ticksAwake
    act(scene)
    scene.run('gamerule doMobSpawning true')
    scene.pass(1)
    return [...scene.world.mobs].filter(({ type }) => type === 'phantom')
  }
  const came = phantoms(1e9)
  assert.ok(came.length >= 1 && came.length <= 4 && came.every(({ position }) => position.y > -41))
  assert.deepEqual(phantoms(71_000), [])
  for (const command of ['time set noon', 'setblock 0 -50 0 stone', 'gamerule doInsomnia false', 'difficulty peaceful'])
    assert.deepEqual(phantoms(1e9, [command]), [], command)
  assert.deepEqual(
    phantoms(1e9, [], ({ clickOn }) => clickOn([0, -60, 1])),
    [],
  )
})
