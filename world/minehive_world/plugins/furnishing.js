// Fills a save's containers and lets its animals out, the first time that their chunk is loaded.

const { Vec3 } = require('vec3')
const { containerAt } = require('../blocks/containers')
const { Mob } = require('../mobs/mob')
const { isKnownMonster } = require('../mobs/species')

/** @type {Plugin} */
module.exports = (world) => {
  world.terrain.onContents = (key, contents) => {
    if (world.populatedChunks.has(key)) return
    world.populatedChunks.add(key)
    const { containers, mobs, spawners } = contents()
    for (const { position, stacks } of containers) {
      const container = containerAt(world, new Vec3(position[0], position[1], position[2]))
      if (container) container.slots = container.slots.map((_, slot) => stacks.get(slot) ?? null)
    }
    for (const spawner of spawners)
      if (isKnownMonster(spawner.type)) world.spawners.set(String(spawner.position), spawner)
    for (const record of mobs) new Mob(world, record)
  }
}
