const { Vec3 } = require('vec3')
const { COOKING_TICKS, tickFurnace } = require('../blocks/furnaces')
const { withProperties } = require('../terrain/block-states')

/** @type {Plugin} */
module.exports = (world) => {
  const { terrain, containers, rules } = world
  world.on('block', (position, old) => {
    if (old.name !== terrain.blockAt(position).name) containers.delete(String(position.toArray()))
  })
  world.on('tick', () => {
    for (const furnace of containers.values()) {
      if (furnace.slots.length > 3) continue
      const position = new Vec3(furnace.position[0], furnace.position[1], furnace.position[2])
      const block = world.isTicking(position) && terrain.blockAt(position)
      if (!block || !COOKING_TICKS[block.name]) continue
      const wasLit = furnace.burnLeft > 0
      tickFurnace(furnace, block.name, rules)
      if (wasLit !== furnace.burnLeft > 0) terrain.setBlock(position, withProperties(block, { lit: String(!wasLit) }))
    }
  })
}
