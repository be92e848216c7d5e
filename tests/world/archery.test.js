// Bows, arrows and shields, counted tick by tick.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { SaveFolder } = require('../../world/minehive_world/save-folder')
const { steppedWorld } = require('./clients')

const RELEASE = { status: 5, location: { x: 0, y: 0, z: 0 }, face: 0, sequence: 0 }
const ARMED = ['give Al bow', 'give Al arrow 5']

function archer(commands, options) {
  const scene = steppedWorld(['difficulty normal', 'gamerule naturalRegeneration false', ...commands], options)
  const use = (yaw = 0, pitch = 0) => scene.send('use_item', { hand: 0, sequence: 0, rotation: { x: yaw, y: pitch } })
  function shoot(ticks, pitch = 0) {
    use(0, pitch)
    scene.pass(ticks)
    scene.send('block_dig', RELEASE)
    return [...scene.world.projectiles].at(-1)
  }
  return { ...scene, use, shoot, slots: scene.al.inventory.slots }
}

test('an arrow is as fast as the bow was drawn, and costs an arrow and a point of wear', () => {
  const { shoot, slots } = archer(ARMED)
  assert.equal(shoot(2), undefined)
  for (const [ticks, speed] of [
    [10, 1.25],
    [20, 3],
    [60, 3],
  ]) {
    const { velocity, load } = shoot(ticks)
    assert.ok(Math.abs(velocity.norm() - speed) < 0.06, `${velocity}`)
    assert.equal(load.isCritical, speed === 3)
  }
  assert.deepEqual([slots[0].damage, slots[1].count], [3, 2])
})

test('a bow cannot be drawn without arrows, and shoots nothing once it is put away', () => {
  const { world, al, run, send, use, shoot, pass } = archer(['give Al bow'])
  assert.equal(shoot(20), undefined)
  run('give Al arrow')
  use()
  pass(20)
  send('held_item_slot', { slotId: 3 })
  send('block_dig', RELEASE)
  assert.deepEqual([world.projectiles.size, al.using], [0, null])
})

test('a full draw deals 6 to 11 points and knocks back, and a wall stops the arrow', () => {
  const { world, run, shoot, pass } = archer([...ARMED, 'summon iron_golem 0 -60 8', 'fill 0 -60 4 0 -58 4 glass'])
  const [golem] = world.mobs
  shoot(20)
  pass(5)
  assert.equal(golem.health, 20)
  run('fill 0 -60 4 0 -58 4 air')
  const arrow = shoot(20)
  pass(5)
  assert.ok(golem.health >= 9 && golem.health <= 14 && golem.position.z > 8.6, `${golem.health}`)
  assert.ok(!world.projectiles.has(arrow))
})

test("an arrow falls by vanilla's gravity and drag, sticks, and only a player's can be picked up", () => {
  const { world, run, shoot, pass, ticksUntil, slots } = archer(ARMED)
  const arrow = shoot(20)
  const { y, z } = arrow.velocity
  pass(1)
  assert.deepEqual([arrow.velocity.y, arrow.velocity.z], [y * 0.99 - 0.05, z * 0.99])
  ticksUntil(() => arrow.stuckTicks !== null)
  const place = arrow.position.toArray().join(' ')
  for (const line of [`summon arrow ${place}`, `tp Al ${place}`]) run(line)
  pass(20)
  assert.deepEqual([slots[1].count, world.projectiles.size], [5, 1])
  pass(1200)
  assert.equal(world.projectiles.size, 0)
})

test('a shield stops arrows from the front once it has been up for 5 ticks, and wears', () => {
  for (const [yaw, ticks, health, wear] of [
    [0, 5, 20, 5],
    [0, 2, 16, 0],
    [180, 5, 16, 0],
  ]) {
    const { al, run, use, pass, slots } = archer(['give Al shield'])
    use(yaw)
    pass(ticks)
    run('summon arrow 0 -59 2.0 {Motion:[0.0,0.0,-1.6]}')
    pass(20)
    assert.deepEqual([al.health, slots[0].damage], [health, wear])
  }
})

test("a shield stops a creeper's blast but no potion, and an axe knocks it aside for 5 seconds", () => {
  const { world, al, run, use, pass, ticksUntil, slots } = archer([
    'give Al shield',
    'time set midnight',
    'gamerule mobGriefing false',
  ])
  use()
  run('summon creeper 0 -60 2')
  ticksUntil(() => world.mobs.size === 0)
  assert.ok(al.health === 20 && slots[0].damage > 10)
  run('summon zombie 0 -60 3 {NoAI:1b,HandItems:[{id:"iron_axe"}]}')
  run('damage Al 6 indirect_magic by @n[type=zombie]')
  run('damage Al 9 mob_attack by @n[type=zombie]')
  assert.equal(al.health, 14)
  pass(99)
  use()
  assert.equal(al.using, null)
  pass(1)
  use()
  assert.equal(al.using.name, 'shield')
})

test('arrows, and what monsters hold and how big they are, are saved', (t) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'world-'))
  t.after(() => fs.rmSync(root, { recursive: true }))
  const mobs = ['summon skeleton 30 -60 0', 'summon slime 30 -60 9 {Size:1}', 'summon phantom 30 -30 0']
  const { world, shoot } = archer([...ARMED, 'time set midnight', ...mobs], { folder: new SaveFolder(root) })
  shoot(20)
  world.emit('save')
  const again = steppedWorld([], { folder: new SaveFolder(root) }).world
  const records = ({ mobs, projectiles }) => [...mobs, ...projectiles].map((one) => JSON.stringify(one.toRecord()))
  assert.deepEqual(records(again), records(world))
  assert.equal(records(again).length, 4)
})
