// What MineCollab's cooking world leans on, counted tick by tick.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { steppedWorld } = require('./clients')

for (const type of ['mooshroom', 'llama', 'rabbit']) {
  test(`a ${type} strolls about`, () => {
    const { world, ticksUntil } = steppedWorld([`summon ${type} 20 -60 0`])
    const [animal] = world.mobs
    const start = animal.position
    ticksUntil(() => animal.position.distanceTo(start) > 1.5, 5000)
  })
}

test('a rabbit hops away from a player who stays at its heels, about as fast as a sprint', () => {
  const { world, al, pass } = steppedWorld(['summon rabbit 3 -60 0'])
  const [rabbit] = world.mobs
  let [blocks, airborne] = [0, 0]
  for (let tick = 0; tick < 200; tick++) {
    const before = rabbit.position
    al.position = new Vec3(before.x - 3, -60, before.z)
    pass(1)
    blocks += rabbit.position.xzDistanceTo(before)
    airborne += Number(!rabbit.onGround)
  }
  assert.ok(blocks / 10 > 3.5 && blocks / 10 < 6.5, `${blocks / 10} blocks a second`)
  assert.ok(airborne > 100 && rabbit.position.x > 10)
})

test('in daylight a mushroom stands on mycelium, and not on grass', () => {
  const { world, run } = steppedWorld(['setblock 5 -61 0 mycelium', 'fill 5 -60 0 5 -60 1 red_mushroom'])
  run('fill 6 -60 0 6 -60 1 stone')
  const names = [0, 1].map((z) => world.terrain.block(5, -60, z).name)
  assert.deepEqual(names, ['red_mushroom', 'air'])
})
