// The library's physics runs about at random among blocks, and the practice world judges each step.

const { EventEmitter } = require('node:events')
const { Physics, PlayerState } = require('prismarine-physics')
const registry = require('prismarine-registry')('1.21.4')
const { Vec3 } = require('vec3')
const { faultOf } = require('../../../world/minehive_world/moving/collisions')
const { AIR, blockState, statesOf } = require('../../../world/minehive_world/terrain/block-states')

const [WALKS, TICKS, TICKS_PER_TURN] = [40, 300, 15]
/** How much of each layer above the floor is filled. */
const CROWDING = [0.3, 0.1, 0.06]

function roughLand(names, start, chance) {
  const pick = (list) => list[Math.floor(chance() * list.length)]
  const cells = new Map()
  function block(x, y, z) {
    if (y < start.y) return blockState('stone')
    const key = `${x} ${y} ${z}`
    const isStart = x === start.x && z === start.z
    if (!cells.has(key))
      cells.set(key, !isStart && chance() < CROWDING[y - start.y] ? pick(statesOf(pick(names))) : AIR)
    return cells.get(key)
  }
  function getBlock(point) {
    const position = point.floored()
    const { name, shapes, properties } = block(position.x, position.y, position.z)
    const type = registry.blocksByName[name].id
    return { type, shapes, position, metadata: 0, _properties: properties, getProperties: () => properties }
  }
  return { block, getBlock }
}

/** @returns {Set<string>} what was wrong with the steps that would have been set back */
function faultsAmong(names, mends) {
  let seed = 20260101
  function chance() {
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  }
  const faults = new Set()
  for (let walk = 0; walk < WALKS; walk++) {
    const start = new Vec3(chance() - 0.5, 0, chance() - 0.5).scale(10 ** (walk % 8)).floor()
    const land = roughLand(names, start, chance)
    const physics = Object.assign(Physics(registry, land), { playerHalfWidth: Math.fround(0.3) })
    const entity = { position: start.offset(0.5, 0, 0.5), velocity: new Vec3(0, 0, 0), effects: {} }
    const parts = { registry, physics, entity, version: '1.21.4', jumpTicks: 0, inventory: { slots: [] } }
    const bot = Object.assign(new EventEmitter(), parts)
    for (const mend of mends) mend(bot)
    bot.emit('inject_allowed')
    const control = { forward: true, back: false, left: false, right: false }
    for (let tick = 0; tick < TICKS; tick++) {
      if (tick % TICKS_PER_TURN === 0) {
        entity.yaw = chance() * 2 * Math.PI
        Object.assign(control, { jump: chance() < 0.4, sprint: chance() < 0.8, sneak: chance() < 0.05 })
      }
      const mover = { position: entity.position, onGround: entity.onGround, sneaking: control.sneak, swimming: false }
      physics.simulatePlayer(new PlayerState(bot, control), land).apply(bot)
      faults.add(faultOf(land, mover, entity.position))
    }
  }
  faults.delete(null)
  return faults
}

module.exports = { faultsAmong, EVERY_BLOCK: registry.blocksArray.map(({ name }) => name) }
