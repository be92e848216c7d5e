// Vanilla's amounts and times for players and blocks, counted tick by tick.

const assert = require('node:assert/strict')
const { mkdtempSync, rmSync } = require('node:fs')
const { tmpdir } = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { steppedWorld } = require('./clients')

const NO_HEALING = 'gamerule naturalRegeneration false'
const useItem = (send) => send('use_item', { hand: 0, sequence: 1, rotation: { x: 0, y: 0 } })
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.01, `${actual} is not ${expected}`)

test('for ten ticks after a hit, only what a bigger one adds counts', () => {
  const { al, run, pass } = steppedWorld([NO_HEALING, 'damage Al 3'])
  pass(9)
  assert.equal(run('damage Al 3'), 'Target is invulnerable to the given damage type')
  assert.equal(run('damage Al 4'), 'Applied 4.0 damage to Al')
  pass(1)
  run('damage Al 1')
  assert.equal(al.health, 15)
})

test('difficulty, armour, resistance and a raised shield change a blow', () => {
  const iron = Object.entries({ head: 'helmet', chest: 'chestplate', legs: 'leggings', feet: 'boots' }).map(
    ([slot, piece]) => `item replace entity Al armor.${slot} with iron_${piece}`,
  )
  for (const [commands, lost] of [
    [[], 6],
    [['difficulty hard'], 15],
    [['difficulty normal', ...iron], 6],
    [['difficulty normal', 'effect give Al resistance 9 1'], 6],
    [['give Al shield'], 0],
    [['gamemode creative Al'], 0],
  ]) {
    const { al, run, send, pass } = steppedWorld(['summon zombie 0 -60 5 {NoAI:1b}', ...commands])
    useItem(send)
    pass(5)
    run('damage Al 10 mob_attack by @n[type=zombie]')
    near(20 - al.health, lost)
  }
})

test('a sword deals its damage only when it is rested, and sweeps', () => {
  const cows = ['summon cow 0 -60 2 {NoAI:1b}', 'summon cow 1 -60 2 {NoAI:1b}']
  const { world, send, pass } = steppedWorld(['give Al stone_sword', ...cows])
  const [cow, bystander] = world.mobs
  send('flying', { flags: { onGround: true } })
  pass(14)
  send('use_entity', { target: cow.id, mouse: 1 })
  assert.deepEqual([cow.health, bystander.health], [5, 9])
  pass(10)
  send('arm_animation', { hand: 0 })
  send('use_entity', { target: bystander.id, mouse: 1 })
  near(bystander.health, 8)
})

test('healing is quick on a full stomach, slow at 18 and absent below', () => {
  const { al, pass, ticksUntil } = steppedWorld(['damage Al 10'])
  assert.equal(
    ticksUntil(() => al.health > 10),
    10,
  )
  Object.assign(al, { health: 10, food: 18, saturation: 0, exhaustion: 0 })
  assert.equal(
    ticksUntil(() => al.health === 11),
    80,
  )
  pass(200)
  assert.deepEqual([al.health, al.food], [11, 17])
})

test('starving stops at 10 on easy and 1 on normal, and kills on hard', () => {
  const { al, run, pass } = steppedWorld(['effect give Al hunger 10 255'])
  for (const [difficulty, health] of Object.entries({ easy: 10, normal: 1, hard: 0 })) {
    run(`difficulty ${difficulty}`)
    pass(1000)
    assert.equal(al.health, health)
  }
})

test('sprinting and jumping tire, and walking does not', () => {
  const { al, send } = steppedWorld()
  function move(x, y, onGround) {
    send('position', { x, y, z: 0.5, flags: { onGround } })
    send('tick_end')
  }
  move(5.5, -60, true)
  assert.equal(al.exhaustion, 0)
  send('entity_action', { actionId: 'start_sprinting' })
  move(10.5, -60, true)
  move(10.5, -59.6, false)
  near(al.exhaustion, 0.7)
})

test('a meal takes 32 ticks, needs room, and ends when the hand changes', () => {
  const { al, send, pass, ticksUntil } = steppedWorld(['give Al cooked_beef 2'])
  useItem(send)
  assert.equal(al.using, null)
  Object.assign(al, { food: 10, saturation: 0 })
  useItem(send)
  send('held_item_slot', { slotId: 1 })
  pass(40)
  send('held_item_slot', { slotId: 0 })
  useItem(send)
  assert.equal(
    ticksUntil(() => al.food === 18),
    32,
  )
  near(al.saturation, 12.8)
})

test('drowning starts after 16 seconds, and takes 2 points a second', () => {
  const { al, ticksUntil } = steppedWorld([NO_HEALING, 'fill 0 -63 0 0 -61 0 water', 'tp Al 0 -63 0'])
  assert.deepEqual([ticksUntil(() => al.health === 18), ticksUntil(() => al.health === 16)], [320, 20])
})

test('lava takes 4 points and fire 1 every half second, unless one resists fire', () => {
  for (const [commands, health] of [
    [['setblock 0 -60 0 lava'], 12],
    [['setblock 0 -60 0 fire'], 18],
    [['setblock 0 -60 0 lava', 'effect give Al fire_resistance'], 20],
  ]) {
    const { al, pass } = steppedWorld([NO_HEALING, ...commands])
    pass(19)
    assert.equal(al.health, health)
  }
})

test('effects heal and harm by their level, and poison never kills', () => {
  const { al, run, pass } = steppedWorld([NO_HEALING])
  for (const [effect, health] of [
    ['instant_damage 1 1', 8],
    ['instant_health', 12],
    ['regeneration 10', 16],
    ['poison 20 2', 1],
  ]) {
    run(`effect give Al ${effect}`)
    pass(400)
    assert.equal(al.health, health, effect)
  }
})

test('keepInventory spares what the dead carry', () => {
  const { world, al, send } = steppedWorld(['gamerule keepInventory true', 'give Al stick', 'kill Al'])
  send('client_command', { actionId: 'perform_respawn' })
  assert.deepEqual([al.health, al.inventory.held.name, world.items.size], [20, 'stick', 0])
})

test('coal smelts eight items of 200 ticks each, and a smoker takes no ore', () => {
  const items = '{Items:[{Slot:0b,id:"raw_iron",count:9},{Slot:1b,id:"coal"}]}'
  const { run, pass, ticksUntil, isBlock } = steppedWorld([
    `setblock 2 -60 0 furnace${items}`,
    `setblock 3 -60 0 smoker${items}`,
  ])
  const output = (x) => run(`data get block ${x} -60 0 Items[{Slot:2b}].count`)
  assert.equal(
    ticksUntil(() => output(2).endsWith(': 1')),
    200,
  )
  pass(1700)
  assert.match(output(2), /: 8$/)
  assert.ok(isBlock('2 -60 0', 'furnace[lit=false]'))
  assert.match(output(3), /^Found no elements/)
})

test('water runs seven blocks and turns lava to obsidian, and fire burns out', () => {
  const { pass, isBlock } = steppedWorld([
    'setblock 9 -60 9 water',
    'setblock 9 -60 11 lava',
    'setblock -5 -60 -5 fire',
  ])
  pass(3000)
  assert.ok(isBlock('16 -60 9', 'water[level=7]') && isBlock('17 -60 9', 'air'))
  assert.ok(isBlock('9 -60 11', 'obsidian') && isBlock('-5 -60 -5', 'air'))
})

test('wheat ripens on watered farmland, and bare dry farmland turns back to dirt', () => {
  const field = ['setblock 3 -61 0 water', 'setblock 4 -61 0 farmland', 'setblock 4 -60 0 wheat']
  const { ticksUntil, isBlock } = steppedWorld([...field, 'setblock 9 -61 0 farmland', 'gamerule randomTickSpeed 2000'])
  ticksUntil(() => isBlock('4 -60 0', 'wheat[age=7]') && isBlock('9 -61 0', 'dirt'))
  assert.ok(isBlock('4 -61 0', 'farmland[moisture=7]'))
})

test('spawn protection refuses digs and chests, once someone else is an operator', () => {
  const { world, al, run, send, isBlock } = steppedWorld(['setblock 2 -60 0 chest', 'op Bo'])
  world.spawnProtection = 16
  function attempt() {
    run('setblock 0 -60 2 slime_block')
    send('block_dig', { status: 0, location: { x: 0, y: -60, z: 2 }, sequence: 1 })
    const cursor = { cursorX: 0.5, cursorY: 0.5, cursorZ: 0.5 }
    send('block_place', { location: { x: 2, y: -60, z: 0 }, direction: 1, hand: 0, sequence: 2, ...cursor })
    return [isBlock('0 -60 2', 'air'), al.menu !== al.inventoryMenu]
  }
  assert.deepEqual(attempt(), [false, false])
  run('deop Bo')
  assert.deepEqual(attempt(), [true, true])
})

test('mobs, containers, settings and wounds are saved', (t) => {
  const root = mkdtempSync(path.join(tmpdir(), 'world-'))
  t.after(() => rmSync(root, { recursive: true }))
  const first = steppedWorld(
    [
      `summon sheep 4 -60 4 {CustomName:'"Dolly"',Age:-900,Health:3f}`,
      'setblock 2 -60 0 furnace{Items:[{Slot:0b,id:"beef",count:9},{Slot:1b,id:"coal"}]}',
      ...['time set night', 'difficulty hard', 'gamerule keepInventory true', 'forceload add 99 99'],
      ...['damage Al 7', 'effect give Al hunger 99 99', 'spawnpoint Al 5 -60 5'],
    ],
    { folder: new SaveFolder(root) },
  )
  first.pass(90)
  first.world.emit('save')
  const second = steppedWorld([], { folder: new SaveFolder(root) })
  for (const query of [
    ...['Health', 'Age', 'UUID'].map((field) => `data get entity @n[name=Dolly] ${field}`),
    ...['Health', 'foodLevel', 'active_effects', 'SpawnX'].map((field) => `data get entity Al ${field}`),
    ...['data get block 2 -60 0', 'time query daytime', 'difficulty', 'gamerule keepInventory', 'forceload query'],
  ]) {
    assert.doesNotMatch(first.run(query), /HERE|found$|^Found no/)
    assert.equal(second.run(query), first.run(query))
  }
})

test("the survival commands answer in vanilla's words", () => {
  const { run } = steppedWorld()
  for (const [command, reply] of [
    ['summon cow 3 -60 3 {Tags:["a"]}', 'Summoned new Cow'],
    ['execute if entity @e[tag=a,x=3,y=-60,z=3,dx=0]', 'Test passed, count: 1'],
    ['kill @e[type=cow]', 'Killed Cow'],
    ['execute if entity @e[type=cow]', 'Test failed'],
    ['effect give Al hunger', 'Applied effect Hunger to Al'],
    ['effect clear Al', 'Removed every effect from Al'],
    ['time set noon', 'Set the time to 6000'],
    ['weather rain', 'Set the weather to rain'],
    ['gamerule keepInventory', 'Gamerule keepInventory is currently set to: false'],
    ['difficulty easy', 'The difficulty did not change; it is already set to easy'],
    ['item replace entity Al hotbar.2 with bread 3', 'Replaced a slot on Al with [Bread]'],
    ['item replace block 0 -61 0 container.0 with bread', 'Target position 0, -61, 0 is not a container'],
    ['forceload add 0 0 16 0', 'Marked 2 chunks in minecraft:overworld from [0, 0] to [1, 0] to be force loaded'],
    ['data get entity Al Air', 'Al has the following entity data: 300s'],
  ])
    assert.equal(run(command), reply)
  assert.match(run('tick query'), /^The game is running normally.*\nAverage time per tick: [\d.]+ms/)
})
