const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const { Vec3 } = require('vec3')
const { avertEyes, isStaring } = require('../../services/bot-runtime/minehive_runtime/body/motion/averting')
const { aimAt, approachOf, isSafeShot } = require('../../services/bot-runtime/minehive_runtime/body/world/ballistics')
const { isFoe } = require('../../services/bot-runtime/minehive_runtime/body/world/foes')

const registry = require('prismarine-registry')('1.21.4')

const BOW = new Vec3(0, 1.5, 0)

function mob(name, position, isAggressive = false) {
  const metadata = { [registry.entitiesByName[name].metadataKeys.indexOf('mob_flags')]: isAggressive ? 4 : 0 }
  return { id: 1, name, type: registry.entitiesByName[name].type, position, metadata }
}

it('counts spiders, drowned and endermen as foes only once they hunt', () => {
  const verdicts = (name) => [false, true].map((hunts) => isFoe({ registry }, mob(name, BOW, hunts)))
  for (const name of ['spider', 'drowned', 'enderman']) assert.deepEqual(verdicts(name), [false, true])
  assert.deepEqual(verdicts('skeleton'), [true, true])
  assert.deepEqual(verdicts('wolf'), [false, false])
})

it('aims so that the arrow falls onto its mark', () => {
  for (const mark of [new Vec3(8, 0, 0), new Vec3(20, -4, 0), new Vec3(16, 5, 0)]) {
    let [point, { velocity }] = [new Vec3(0, 0, 0), aimAt(mark)]
    while (point.x + velocity.x < mark.x) {
      point = point.plus(velocity)
      velocity = velocity.scaled(0.99).offset(0, -0.05, 0)
    }
    assert.ok(Math.abs(point.y + (velocity.y * (mark.x - point.x)) / velocity.x - mark.y) < 0.2)
  }
})

it('shoots past nobody, before the mark or behind it, and never out of sight', () => {
  const { velocity } = aimAt(new Vec3(10, -0.3, 0))
  const isSafe = (x, z) => isSafeShot(BOW, velocity, [new Vec3(x, 0.9, z)], ({ y }) => y < 0)
  assert.deepEqual([isSafe(5, 1), isSafe(10, 2), isSafe(20, 3)], [false, false, false])
  assert.deepEqual([isSafe(-3, 0), isSafe(2, 4), isSafe(10, 6)], [true, true, true])
  assert.ok(!isSafeShot(BOW, velocity, [], () => false))
})

it('steps aside only from a shot that comes near, and by the shorter way', () => {
  const approach = (x, z) => approachOf(BOW, new Vec3(1.6, 0.2, 0), new Vec3(x, 0, z))
  assert.deepEqual([approach(8, 0.2).aside.z, approach(8, -0.2).aside.z, approach(8, 0).ticks], [1, -1, 5])
  assert.deepEqual([approach(8, 3), approach(-8, 0)], [null, null])
})

it('walks towards an enderman with lowered eyes, and spends no tick once it is gone', () => {
  const enderman = mob('enderman', new Vec3(0, 0, -30))
  const entity = { position: new Vec3(0, 0, 0), yaw: 0, pitch: 0 }
  const look = (yaw, pitch) => Object.assign(entity, { yaw, pitch })
  const bot = Object.assign(new EventEmitter(), { registry, entity, entities: { 1: enderman }, look })
  const stares = () => isStaring(entity, new Vec3(0, 0.93, -30))
  avertEyes(bot)
  bot.emit('entitySpawn', enderman)
  bot.on('physicsTick', () => look(0, 0))
  assert.ok(stares())
  for (const _ of [1, 2]) bot.emit('physicsTick')
  assert.ok(!stares())
  bot.entities = {}
  bot.emit('physicsTick')
  assert.equal(bot.listenerCount('physicsTick'), 1)
})
