// Acknowledgements and enchanted tools, counted tick by tick.

const assert = require('node:assert/strict')
const { mkdtempSync, rmSync } = require('node:fs')
const { tmpdir } = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { createDeserializer } = require('minecraft-protocol')
const { fromWire, stackOf } = require('../../world/minehive_world/inventory/stacks')
const { wear } = require('../../world/minehive_world/living/gear')
const { rollDrops } = require('../../world/minehive_world/loot')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { blockState } = require('../../world/minehive_world/terrain/block-states')
const { steppedWorld } = require('./clients')

const [START, FINISH] = [0, 2]
const NEAR = { x: 2, y: -60, z: 0 }
const FAR = { x: 9, y: -60, z: 0 }
const TOP = { direction: 1, hand: 0, cursorX: 0.5, cursorY: 1, cursorZ: 0.5 }
const parser = createDeserializer({ state: 'play', version: '1.21.4' })

/** A stepped world whose `heard` gives the packets since it was last called. */
function listening(commands, options) {
  const scene = steppedWorld(commands, options)
  scene.al.onGround = true
  scene.pass(1)
  const packets = []
  scene.al.client.writeRaw = (bytes) => packets.push(bytes)
  const heard = () => packets.splice(0).map((bytes) => parser.parsePacketBuffer(bytes).data)
  const answers = () =>
    heard().flatMap(({ name, params }) =>
      name === 'block_change' ? 'block' : name === 'acknowledge_player_digging' ? params.sequenceId : [],
    )
  const dig = (status, location = NEAR, sequence = 1) => scene.send('block_dig', { status, location, sequence })
  return { ...scene, heard, answers, dig }
}

test('a tick acknowledges its highest sequence number once, after the blocks', () => {
  const { answers, dig, send, pass } = listening(['setblock 2 -60 0 slime_block'])
  dig(START, NEAR, 7)
  send('use_item', { hand: 0, sequence: 9, rotation: { x: 0, y: 0 } })
  send('block_place', { location: FAR, sequence: 8, ...TOP })
  dig(5, NEAR, 50)
  assert.deepEqual(answers(), ['block'])
  pass(3)
  assert.deepEqual(answers(), [9])
})

test('a dig that is finished too early is acknowledged long before it ends', () => {
  const { answers, dig, pass } = listening(['setblock 2 -60 0 dirt'])
  dig(START, NEAR, 1)
  dig(FINISH, NEAR, 2)
  pass(20)
  assert.deepEqual(answers(), [2, 'block'])
})

test('a client that has not loaded is not even acknowledged, and one in mid-teleport places nothing', () => {
  const { al, answers, dig, send, pass, run, isBlock, world } = listening(['give Al stone'])
  al.loadedAt = world.age + 60
  dig(START, { ...NEAR, y: -61 })
  pass(1)
  assert.deepEqual(answers(), [])
  send('player_loaded')
  run('tp Al 0 -60 0')
  const place = () => send('block_place', { location: { ...NEAR, y: -61 }, sequence: 2, ...TOP })
  place()
  pass(1)
  assert.deepEqual([answers(), isBlock('2 -60 0', 'air')], [['block', 'block', 2], true])
  send('teleport_confirm', { teleportId: al.awaitedTeleport })
  place()
  assert.ok(isBlock('2 -60 0', 'stone'))
})

test("enchantments and effects change a dig's time as in vanilla", () => {
  const { al, dig, run, ticksUntil, isBlock } = listening()
  function ticks(block, tool, ...commands) {
    for (const line of ['clear Al', 'effect clear Al', `setblock 2 -60 0 ${block}`, `give Al ${tool}`, ...commands])
      run(line)
    al.onGround = true
    dig(START)
    dig(FINISH)
    // The tick in which a dig starts counts.
    return 1 + ticksUntil(() => !isBlock('2 -60 0', block))
  }
  const efficient = 'diamond_pickaxe[enchantments={efficiency:5}]'
  assert.equal(ticks('obsidian', efficient), 45)
  assert.equal(ticks('oak_log', efficient), 60)
  assert.equal(ticks('stone', efficient, 'effect give Al haste 99 1'), 1)
  assert.equal(ticks('stone', 'wooden_pickaxe', 'effect give Al mining_fatigue 99 1'), 250)
  assert.equal(ticks('pumpkin', 'stone_axe'), 8)
  const dive = 'fill 0 -60 0 0 -58 0 water'
  assert.equal(ticks('stone', 'stone_pickaxe', dive), 57)
  const helmet = 'item replace entity Al armor.head with iron_helmet[enchantments={aqua_affinity:1}]'
  assert.equal(ticks('stone', 'stone_pickaxe', dive, helmet), 12)
})

test('Silk Touch keeps blocks whole, and Fortune adds to some drops', () => {
  const { world } = steppedWorld()
  const drops = (block, enchantments, times = 1, tool = 'iron_pickaxe') =>
    Array.from({ length: times }, () =>
      rollDrops(blockState(block), world.rules, stackOf(tool, 1, 0, enchantments)),
    ).flat()
  for (const block of ['stone', 'lapis_ore', 'glass', 'oak_leaves', 'grass_block', 'oak_log']) {
    assert.deepEqual(drops(block, { silk_touch: 1 }), [stackOf(block, 1)])
  }
  assert.deepEqual(drops('cobweb', {}, 1, 'shears'), [stackOf('cobweb', 1)])
  const mean = (block) => drops(block, { fortune: 3 }, 4000).reduce((sum, { count }) => sum + count, 0) / 4000
  for (const [block, expected] of Object.entries({ diamond_ore: 2.2, redstone_ore: 6, glowstone: 3.67, stone: 1 })) {
    assert.ok(Math.abs(mean(block) - expected) < 0.1, block)
  }
  assert.ok(drops('gravel', { fortune: 3 }, 100).every(({ name }) => name === 'flint'))
})

test('Unbreaking III spares a tool three times in four, and armour three times in ten', () => {
  const { al } = steppedWorld()
  for (const [item, points, expected] of [
    ['diamond_pickaxe', 1200, 300],
    ['diamond_chestplate', 500, 350],
  ]) {
    al.inventory.slots[0] = stackOf(item, 1, 0, { unbreaking: 3 })
    wear(al, 0, points)
    assert.ok(Math.abs(al.inventory.slots[0].damage - expected) < 50, item)
  }
})

test('with doTileDrops off a block drops nothing', () => {
  const { dig, run, world } = listening()
  for (const [rule, items] of [
    [false, 0],
    [true, 1],
  ]) {
    run(`gamerule doTileDrops ${rule}`)
    run('setblock 2 -60 0 slime_block')
    dig(START)
    assert.equal(world.items.size, items)
  }
})

test('enchantments are sent, shown and saved, and wrong ones are refused', (t) => {
  const root = mkdtempSync(path.join(tmpdir(), 'world-'))
  t.after(() => rmSync(root, { recursive: true }))
  const { run, heard, world } = listening([], { folder: new SaveFolder(root) })
  run('give Al iron_pickaxe[enchantments={levels:{"minecraft:efficiency":5,unbreaking:3}},damage=9]')
  const { item } = heard().find(({ name }) => name === 'set_slot').params
  assert.deepEqual(item.components[1].data.enchantments[0], { id: 8, level: 5 })
  assert.deepEqual(fromWire(item), stackOf('iron_pickaxe', 1, 9, { efficiency: 5, unbreaking: 3 }))
  world.emit('save')
  assert.equal(
    steppedWorld([], { folder: new SaveFolder(root) }).run('data get entity Al SelectedItem.components'),
    'Al has the following entity data: {"minecraft:damage": 9, "minecraft:enchantments": {levels: {"minecraft:efficiency": 5, "minecraft:unbreaking": 3}}}',
  )
  for (const wrong of ['{speed:1}', '{efficiency:256}', '{efficiency:high}', '{constructor:1}']) {
    assert.match(run(`give Al stick[enchantments=${wrong}]`), /^Malformed 'minecraft:enchantments' component/)
  }
})
