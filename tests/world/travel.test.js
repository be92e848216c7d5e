// Vines, scaffolding, trapdoors, water that breaks a fall, and boats, counted tick by tick.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { steppedWorld } = require('./clients')

const [TOP, WEST] = [1, 4]
const POND = ['fill 1 -62 -4 12 -61 4 water', 'give Al oak_boat']
const DRY = 'gamerule naturalRegeneration false'

function traveller(commands, options) {
  const scene = steppedWorld([DRY, ...commands], options)
  const { al, send, pass } = scene
  const confirm = () => send('teleport_confirm', { teleportId: al.awaitedTeleport })
  function step(x, y, z, onGround = false) {
    confirm()
    send('position', { x, y, z, flags: { onGround } })
    send('tick_end')
    pass(1)
  }
  function sinkTo(y) {
    while (al.position.y > y + 0.5) step(al.position.x, al.position.y - 0.5, al.position.z)
  }
  function row(x, y, z) {
    confirm()
    send('vehicle_move', { x, y, z, yaw: -90, pitch: 0, onGround: false })
    pass(1)
  }
  const use = (yaw, pitch) => send('use_item', { hand: 0, sequence: 0, rotation: { x: yaw, y: pitch } })
  const touch = ({ id }, mouse) => send('use_entity', { target: id, mouse, hand: 0 })
  return { ...scene, step, sinkTo, row, use, touch }
}

/** Al in a boat that has settled on the pond. */
function afloat(options) {
  const scene = traveller(POND, options)
  scene.use(-90, 35)
  scene.pass(60)
  const [boat] = scene.world.boats
  scene.touch(boat, 0)
  return { ...scene, boat }
}

test('vines, scaffolding, ladders and an open trapdoor over one hold a player up and end a fall', () => {
  const climbs = {
    vine: ['fill 0 -60 0 0 -50 0 vine[east=true]'],
    scaffolding: ['fill 0 -60 0 0 -50 0 scaffolding[distance=0]'],
    ladder: ['fill 0 -60 0 0 -51 0 ladder[facing=west]', 'setblock 0 -50 0 oak_trapdoor[facing=west,open=true]'],
  }
  for (const [name, commands] of Object.entries(climbs)) {
    const { world, al, step, sinkTo } = traveller(['fill 1 -60 0 1 -50 0 stone', ...commands])
    for (let y = -60; y < -49.3; y += 0.1) step(0.5, y, 0.5)
    assert.ok(al.position.y > -49.5 && world.players.has(al), name)
    step(0.5, -49.9, 0.5)
    assert.equal(al.fallDistance, 0, name)
    al.sneaking = true
    sinkTo(-60)
    step(0.5, -60, 0.5, true)
    assert.deepEqual([al.position.y, al.health], [-60, 20], name)
  }
})

test('vines and ladders are placed on a wall, and go when it goes', () => {
  for (const [item, block] of Object.entries({ vine: 'vine[east=true]', ladder: 'ladder[facing=west]' })) {
    const { run, clickOn, isBlock } = traveller([`give Al ${item} 2`, 'setblock 3 -59 0 stone'])
    clickOn([2, -61, 2], TOP)
    clickOn([3, -59, 0], WEST)
    assert.ok(isBlock('2 -59 0', block) && isBlock('2 -60 2', 'air'), item)
    run('setblock 3 -59 0 air')
    assert.ok(isBlock('2 -59 0', 'air'))
  }
})

test('scaffolding grows upwards from its side and six blocks ahead from its top, and falls with its foot', () => {
  const { world, run, pass, clickOn, isBlock } = traveller(['give Al scaffolding 20'])
  clickOn([0, -61, 0], TOP)
  for (let click = 0; click < 2; click++) clickOn([0, -60, 0], WEST)
  for (let click = 0; click < 7; click++) clickOn([0, -58, 0], TOP)
  pass(30)
  assert.ok(isBlock('0 -58 0', 'scaffolding[distance=0]') && isBlock('0 -58 6', 'scaffolding[distance=6,bottom=true]'))
  assert.ok(isBlock('0 -58 7', 'air') && isBlock('0 -60 7', 'scaffolding'))
  for (const line of ['tp Al 9 -60 0', 'setblock 0 -60 0 air']) run(line)
  pass(30)
  assert.equal(
    [...world.items].reduce((sum, { stack }) => sum + stack.count, 0),
    8,
  )
})

test('a shut trapdoor carries a player, and an open one lets them down', () => {
  const { al, step, clickOn } = traveller(['setblock 0 -61 0 oak_trapdoor[half=top]'])
  step(0.5, -60.5, 0.5)
  assert.equal(al.position.y, -60)
  clickOn([0, -61, 0])
  step(0.5, -60.5, 0.5)
  assert.equal(al.position.y, -60.5)
})

test('water poured just before landing breaks a fall, and can be scooped up again', () => {
  for (const pours of [true, false]) {
    const { al, step, sinkTo, use, isBlock } = traveller(['give Al water_bucket', 'tp Al 0.5 -45 0.5'])
    sinkTo(-58.5)
    if (pours) use(0, 90)
    step(0.5, -60, 0.5, true)
    assert.equal(al.health, pours ? 20 : 10)
    if (pours) use(0, 90)
    assert.ok(al.inventory.held.name === 'water_bucket' && isBlock('0 -60 0', 'air'))
  }
})

test('a boat floats where it is put, and carries its rider dry, but not through the bank or too fast', () => {
  const { al, boat, row } = afloat()
  const { x, y, z } = boat.position
  assert.ok(Math.abs(y - (-61 + 8 / 9 - 0.65 * 0.5625)) < 0.01 && al.inventory.held === null, `${y}`)
  for (let stroke = 1; stroke <= 10; stroke++) row(x + 0.4 * stroke, y, z)
  assert.deepEqual([al.position.x, al.fluid], [x + 4, null])
  row(x + 4, y, z + 5)
  row(x + 4, y + 11, z)
  assert.deepEqual(boat.position.toArray(), [x + 4, y, z])
})

test('a rider who sneaks gets out onto the boat or low ground ahead, and must wait to get in again', () => {
  const { al, boat, run, send, pass, touch } = afloat()
  const sneak = () => {
    send('entity_action', { actionId: 'start_sneaking' })
    pass(1)
    send('entity_action', { actionId: 'stop_sneaking' })
  }
  sneak()
  assert.ok(al.boat === null && Math.abs(al.position.y - boat.position.y - 0.5625) < 0.01)
  touch(boat, 0)
  assert.equal(al.boat, null)
  run('tp @n[type=oak_boat] 1.8 -60.47 0.5')
  pass(60)
  touch(boat, 0)
  al.turn(90, 0)
  sneak()
  assert.ok(al.position.x < 1 && al.position.y === -60, `${al.position}`)
})

test('eight punches break a boat, which puts its rider out and can be picked up', () => {
  const { world, al, boat, pass, touch, ticksUntil } = afloat()
  let punches = 0
  for (; world.boats.has(boat) && punches < 20; punches++) {
    pass(5)
    touch(boat, 1)
  }
  assert.deepEqual([punches, al.boat], [8, null])
  ticksUntil(() => al.inventory.held?.name === 'oak_boat', 100)
})

test('a boat that hangs in the air gets its rider kicked, and boats are saved', (t) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'world-'))
  t.after(() => fs.rmSync(root, { recursive: true }))
  const { world, boat, row, ticksUntil } = afloat({ folder: new SaveFolder(root) })
  row(boat.position.x, -55, boat.position.z)
  assert.equal(
    ticksUntil(() => world.players.size === 0),
    80,
  )
  world.emit('save')
  const [saved] = steppedWorld([], { folder: new SaveFolder(root) }).world.boats
  assert.deepEqual(saved.toRecord(), boat.toRecord())
})
