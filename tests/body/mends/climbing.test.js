const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { it } = require('node:test')
const { Physics, PlayerState } = require('prismarine-physics')
const registry = require('prismarine-registry')('1.21.4')
const { Vec3 } = require('vec3')
const { climbAsVanilla } = require('../../../services/bot-runtime/minehive_runtime/body/client/mends/climbing')
const { Land } = require('../made-up-land')

/** How high a bot gets that holds the jump key in a column of these blocks, listed from the ground up. */
function heightIn(column, mend = () => {}) {
  const land = new Land()
  for (const [y, block] of column.entries()) land.set([0, y, 0], block)
  const getBlock = (point) =>
    Object.assign(Object.create(land.terrain.atPoint(point).template), { position: point.floored() })
  const entity = { position: new Vec3(0.5, 0, 0.5), velocity: new Vec3(0, 0, 0), onGround: true, yaw: 0, effects: {} }
  const parts = { registry, entity, version: '1.21.4', physics: Physics(registry, null), inventory: { slots: [] } }
  const bot = Object.assign(new EventEmitter(), parts, { jumpTicks: 0 })
  mend(bot)
  bot.emit('inject_allowed')
  const keys = { forward: false, back: false, left: false, right: false, jump: true, sneak: false }
  const heights = Array.from({ length: 60 }, () => {
    bot.physics.simulatePlayer(new PlayerState(bot, keys), { getBlock }).apply(bot)
    return entity.position.y
  })
  return Math.max(...heights)
}

const LADDER = 'ladder[facing=west]'
for (const column of [
  Array(4).fill('cave_vines_plant'),
  Array(4).fill('scaffolding[distance=0]'),
  [LADDER, LADDER, LADDER, 'oak_trapdoor[facing=west,open=true]'],
]) {
  it(`climbs ${column[3]}, which the stock library does not`, () => {
    assert.ok(heightIn(column) < 3.5)
    assert.ok(heightIn(column, climbAsVanilla) >= 4)
  })
}
