const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { steppedWorld } = require('./clients')

/** Al stands at 0.5, -60, 0.5. `step` takes a whole tick, and says whether the move was accepted. */
function walker(...commands) {
  const scene = steppedWorld(commands)
  const { al, send, pass } = scene
  const kicks = []
  al.client.end = (reason) => kicks.push(reason)
  const confirm = () => al.awaitedTeleport && send('teleport_confirm', { teleportId: al.awaitedTeleport })
  function report(dx, dy, dz, onGround = true) {
    const target = al.position.offset(dx, dy, dz)
    send('position', { ...target, flags: { onGround } })
    return al.position.equals(target)
  }
  function step(...move) {
    const isAccepted = report(...move)
    assert.equal(al.awaitedTeleport === null, isAccepted)
    send('tick_end')
    confirm()
    pass(1)
    return isAccepted
  }
  confirm()
  send('flying', { flags: { onGround: true } })
  return { ...scene, kicks, report, step }
}

test('a player may touch a wall, and is set back from inside it or behind it', () => {
  const { al, step } = walker('fill 1 -60 -1 1 -59 1 stone')
  assert.equal(step(0.3, 0, 0), false)
  assert.equal(step(2, 0, 0), false)
  assert.deepEqual(al.position, new Vec3(0.5, -60, 0.5))
  assert.equal(step(0.2, 0, 0), true)
  assert.equal(step(0, -0.1, 0), false)
})

test('creative mode passes through a wall but not into it, and a spectator goes anywhere', () => {
  const { step, run } = walker('fill 1 -60 -1 1 -59 1 stone', 'gamemode creative Al')
  assert.deepEqual([step(1, 0, 0), step(2, 0, 0)], [false, true])
  run('gamemode spectator Al')
  assert.equal(step(-1, 0, 0), true)
})

test('a player inside a block may leave it, but not for another', () => {
  const { step } = walker('fill 0 -60 0 1 -60 0 stone')
  assert.deepEqual([step(0.1, 0, 0), step(0.3, 0, 0), step(-1, 0, 0)], [true, false, true])
})

test('a corner counts along the longer side of a step first', () => {
  assert.equal(walker('fill 0 -60 1 0 -59 1 stone').step(0.9, 0, 0.8), true)
  assert.equal(walker('fill 0 -60 1 0 -59 1 stone').step(0.9, 0, 1), false)
})

test('what is low is stepped onto, and what has no shape is walked through', () => {
  const heights = {
    oak_slab: 0.5,
    'oak_stairs[facing=east]': 0.5,
    'snow[layers=4]': 0.375,
    white_carpet: 0.0625,
    'snow[layers=1]': 0,
    'vine[east=true]': 0,
    cobweb: 0,
    kelp: 0,
    powder_snow: 0,
    scaffolding: 0,
  }
  for (const [block, height] of Object.entries(heights)) {
    assert.equal(walker(`setblock 1 -60 0 ${block}`).step(0.6, height, 0), true, block)
    if (height > 0) assert.equal(walker(`setblock 1 -60 0 ${block}`).step(0.6, 0, 0), false, block)
  }
})

test('scaffolding carries a player until they sneak', () => {
  const { step, send } = walker('setblock 0 -60 0 scaffolding[distance=0]', 'tp Al 0.5 -59 0.5')
  assert.equal(step(0, -0.1, 0), false)
  send('entity_action', { actionId: 'start_sneaking' })
  assert.equal(step(0, -0.1, 0), true)
})

test('bamboo stands in the north-west of column 0, 0, and elsewhere in others', () => {
  const passesAt = (x, lane) => walker(`setblock ${x} -60 0 bamboo`, `tp Al ${x + lane} -60 -1.0`).step(0, 0, 3)
  assert.deepEqual([passesAt(0, 0.25), passesAt(0, 0.7)], [false, true])
  assert.ok([1, 2, 3, 4].some((x) => !passesAt(x, 0.7)))
})

test('sneaking fits under a slab, and swimming through a gap of one block', () => {
  const low = walker('setblock 1 -59 0 oak_slab[type=top]')
  assert.equal(low.step(0.5, 0, 0), false)
  low.send('entity_action', { actionId: 'start_sneaking' })
  assert.equal(low.step(0.5, 0, 0), true)

  const wet = walker('fill -1 -60 -1 2 -58 1 water', 'setblock 1 -59 0 stone')
  assert.equal(wet.step(0.5, 0, 0), false)
  wet.send('entity_action', { actionId: 'start_sprinting' })
  wet.pass(1)
  assert.equal(wet.step(0.5, 0, 0), true)
})

test('moves that reach the server in one tick may not add up to over 10 blocks', () => {
  const { al, report, send } = walker()
  for (let moves = 0; moves < 60 && report(0.28, 0, 0); moves++) send('tick_end')
  assert.ok(al.position.x > 10 && al.position.x <= 10.5 && al.awaitedTeleport !== null)
})

test('hanging in the air for over 80 ticks gets a kick', () => {
  const { step, pass, kicks } = walker('tp Al 0.5 -50 0.5')
  step(0, 0, 0, false)
  pass(78)
  assert.deepEqual(kicks, [])
  pass(2)
  assert.deepEqual(kicks, ['Flying is not enabled on this server'])
})

test('falling, levitation, creative mode and any block nearby are not flying', () => {
  const excuses = [
    'effect give Al levitation',
    'gamemode creative Al',
    'setblock 0 -49 0 cobweb',
    'setblock 0 -51 0 stone',
  ]
  for (const [excuse, sink] of [...excuses.map((excuse) => [excuse, 0]), ['time set day', -0.04]]) {
    const { step, kicks } = walker('tp Al 0.5 -50 0.5', excuse)
    for (let tick = 0; tick < 90; tick++) step(0, sink, 0, false)
    assert.deepEqual(kicks, [], excuse)
  }
})

test('a second position needs a tick_end before it, unless it answers a teleport', () => {
  const { al, report, send, run, pass, kicks } = walker()
  report(0.1, 0, 0)
  send('look', { yaw: 1, pitch: 1, flags: { onGround: true } })
  run('tp Al 5 -60 5')
  send('teleport_confirm', { teleportId: al.awaitedTeleport })
  report(0, 0, 0)
  assert.deepEqual(kicks, [])
  pass(5)
  report(0.1, 0, 0)
  assert.match(kicks[0], /^Invalid move player packet received.*tick_end/)
})

test('moves are ignored until the last teleport is confirmed', () => {
  const { al, report, send, run } = walker()
  run('tp Al 5 -60 5')
  const first = al.awaitedTeleport
  run('tp Al 6 -60 6')
  const answers = [first, al.awaitedTeleport].map((teleportId) => {
    send('teleport_confirm', { teleportId })
    return report(0.1, 0, 0)
  })
  assert.deepEqual(answers, [false, true])
})
