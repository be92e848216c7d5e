// The Nether's rules, counted tick by tick.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { blockStateById } = require('../../world/minehive_world/terrain/block-states')
const { netherLand } = require('../../world/minehive_world/terrain/nether/land')
const { steppedWorld } = require('./clients')

const BELOW = 'execute in the_nether run'
const frameAt = (x, y, z) => [
  `fill ${x - 1} ${y - 1} ${z} ${x + 2} ${y + 3} ${z} obsidian`,
  `fill ${x} ${y} ${z} ${x + 1} ${y + 2} ${z} air`,
]
const portalAt = (x, y, z) => [...frameAt(x, y, z), `setblock ${x} ${y} ${z} fire`]
const dimensionOf = (player) => player.world.dimension.name

/** Al in a hall of netherrack, whose floor is at y=99. */
function inHall(...commands) {
  const hall = ['fill -10 99 -10 10 106 10 netherrack hollow', 'tp Al 0 100 0', ...commands]
  const scene = steppedWorld(hall.map((line) => `${BELOW} ${line}`))
  scene.send('teleport_confirm', { teleportId: scene.al.awaitedTeleport })
  return { ...scene, blockAt: (x, y, z) => scene.al.world.terrain.block(x, y, z) }
}

test('fire lights a whole frame, with or without corners, and the portal goes out when the frame breaks', () => {
  const { world, run, isBlock } = steppedWorld([
    ...frameAt(10, -60, 0),
    'setblock 9 -57 0 air',
    'setblock 12 -59 0 stone',
  ])
  run('setblock 10 -60 0 fire')
  assert.ok(isBlock('10 -60 0', 'fire'))
  for (const line of ['setblock 10 -60 0 air', 'setblock 12 -59 0 obsidian', 'setblock 10 -60 0 fire']) run(line)
  assert.ok(isBlock('11 -58 0', 'nether_portal[axis=x]'))
  run('setblock 10 -59 1 stone')
  assert.ok(isBlock('10 -59 0', 'nether_portal'))
  run('setblock 9 -59 0 air')
  assert.equal(run('fill 10 -60 0 11 -58 0 stone replace nether_portal'), 'No blocks were filled')
  assert.equal(world.nether, null)
})

test('a portal takes 80 ticks, leads to a new one at an eighth of the distance, and back once the player has left it', () => {
  const { al, run, pass, ticksUntil } = steppedWorld([...portalAt(800, -60, 400), 'tp Al 801.0 -60 400.5'])
  assert.equal(
    ticksUntil(() => dimensionOf(al) === 'the_nether'),
    81,
  )
  const arrival = al.position.clone()
  assert.ok(Math.max(Math.abs(arrival.x - 100), Math.abs(arrival.z - 50)) <= 18, `${arrival}`)
  assert.equal(al.world.terrain.blockAt(arrival).name, 'nether_portal')
  pass(200)
  assert.match(run('data get entity Al Dimension'), /the_nether/)
  // Only from here does the way back pass near enough to the first portal.
  for (const line of [...portalAt(104, 100, 54), 'tp Al 104.5 200 54.5']) run(`${BELOW} ${line}`)
  pass(10)
  run(`${BELOW} tp Al 104.5 100 54.5`)
  ticksUntil(() => dimensionOf(al) === 'overworld')
  assert.equal(String(al.position.floored()), '(800, -60, 400)')
})

test('where nothing suits, a portal is forced in with a ledge on each side', () => {
  const solid = Array.from({ length: 8 }, (_, i) => `${BELOW} fill -20 ${i * 16} -20 20 ${i * 16 + 15} 20 stone`)
  const { al, isBlock, run, pass } = steppedWorld([
    ...solid,
    ...portalAt(0, -60, 0),
    'gamemode creative Al',
    'tp Al 0 -60 0',
  ])
  pass(1)
  assert.equal(al.position.y, 70)
  assert.equal(run('execute in the_nether if block 0 69 1 obsidian if block 0 70 1 air'), 'Test passed')
  assert.ok(isBlock('0 69 1', 'air'))
})

test('an item goes through at once, and selectors with a place keep to one dimension', () => {
  const { world, run, pass } = steppedWorld([...portalAt(8, -60, 0), 'summon item 8 -60 0 {Item:{id:"stick",count:1}}'])
  pass(1)
  assert.deepEqual([world.items.size, world.nether.items.size], [0, 1])
  assert.match(run('execute if entity @e[type=item]'), /passed/)
  assert.match(run('execute if entity @e[type=item,distance=..999]'), /failed/)
  assert.match(run('execute in the_end run say hello'), /Unknown dimension 'minecraft:the_end'/)
})

test('water boils away, lava runs seven blocks at three times the pace, and fire on soul sand is blue', () => {
  const { al, run, send, pass, blockAt } = inHall(
    'give Al water_bucket',
    'setblock 0 99 9 soul_sand',
    'setblock 0 100 9 fire',
  )
  send('use_item', { hand: 0, sequence: 0, rotation: { x: 0, y: 90 } })
  assert.deepEqual([al.inventory.held.name, blockAt(0, 100, 0).name], ['bucket', 'air'])
  run(`${BELOW} setblock -9 100 -9 lava`)
  pass(70)
  assert.equal(blockAt(-2, 100, -9).name, 'lava')
  pass(100)
  assert.deepEqual([blockAt(-1, 100, -9).name, blockAt(0, 100, 9).name], ['air', 'soul_fire'])
})

test('a bed explodes, and whoever it kills comes back in the overworld', () => {
  const { al, send, clickOn, blockAt } = inHall(
    'setblock 1 100 0 red_bed[facing=east]',
    'setblock 2 100 0 red_bed[facing=east,part=head]',
  )
  clickOn([1, 100, 0])
  assert.deepEqual([al.isAlive, blockAt(2, 99, 0).name], [false, 'air'])
  send('client_command', { actionId: 'perform_respawn' })
  assert.deepEqual([dimensionOf(al), al.health, al.position.y], ['overworld', 20, -60])
})

test('the generated Nether has all five biomes, their blocks and a fortress', () => {
  const land = netherLand('0')
  const [ids, biomes, spawners] = [new Set(), new Set(), []]
  for (let x = -8; x < 8; x++) {
    for (let z = -8; z < 8; z++) {
      const ground = land.generate(x, z)
      for (let i = 80 * 256; i < 150 * 256; i++)
        if (ground.states[i] !== ground.states[i - 1]) ids.add(ground.states[i])
      biomes.add(ground.biomes[0])
      spawners.push(...ground.contents().spawners)
    }
  }
  const names = new Set([...ids].map((id) => blockStateById(id).name))
  const wanted =
    'nether_quartz_ore glowstone soul_sand lava crimson_stem warped_stem basalt nether_bricks nether_wart spawner'
  assert.deepEqual(
    wanted.split(' ').filter((name) => !names.has(name)),
    [],
  )
  assert.deepEqual([biomes.size, spawners.map(({ type }) => type)], [5, ['blaze', 'blaze']])
})

test('a save keeps the Nether, also through a run in which nobody goes there', (t) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'minehive-'))
  t.after(() => fs.rmSync(root, { recursive: true }))
  const open = (...commands) => steppedWorld(commands, { folder: new SaveFolder(root) })
  const chest = 'setblock 3 100 3 chest{Items:[{Slot:0b,id:"quartz",count:7}]}'
  open(`${BELOW} ${chest}`, `${BELOW} summon cow 3 101 3`).world.emit('save')
  const second = open()
  second.world.emit('save')
  assert.equal(second.world.nether, null)
  const { world, run } = open()
  assert.match(run(`${BELOW} data get block 3 100 3 Items[0].count`), /7$/)
  assert.deepEqual([world.mobs.size, world.nether.mobs.size], [0, 1])
  assert.ok(world.terrain.blockAt(new Vec3(3, 100, 3)).isAir)
})
