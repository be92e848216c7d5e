const { Vec3 } = require('vec3')
const { bottlesShown, tickStand } = require('../blocks/brewing')
const { campfireUpdate, isCampfire, tickCampfire } = require('../blocks/campfires')
const { COOKING_TICKS, tickFurnace } = require('../blocks/furnaces')
const { chunkKeyAt } = require('../geometry')
const { withProperties } = require('../terrain/block-states')

const CHEST_SLOTS = 27

/** @type {Plugin} */
module.exports = (world) => {
  const { terrain, containers, rules } = world
  /** What each player was last shown to lie on each campfire.
   * @type {WeakMap<Player, WeakMap<Container, string>>} */
  const shown = new WeakMap()

  /** @type {(position: Vec3, fire: Container) => void} */
  function showFood(position, fire) {
    const food = fire.slots.map((stack) => stack?.name).join()
    for (const player of world.players) {
      const known = shown.get(player)
      if (!player.chunks.has(chunkKeyAt(position))) known?.delete(fire)
      else if (known?.get(fire) !== food) {
        known?.set(fire, food)
        player.send('tile_entity_data', campfireUpdate(position, fire))
      }
    }
  }

  /** @type {(position: Vec3, block: BlockState, furnace: Container) => void} */
  function burn(position, block, furnace) {
    const wasLit = furnace.burnLeft > 0
    tickFurnace(furnace, block.name, rules)
    if (wasLit !== furnace.burnLeft > 0) terrain.setBlock(position, withProperties(block, { lit: String(!wasLit) }))
  }

  world.on('join', (player) => shown.set(player, new WeakMap()))
  world.on('block', (position, old) => {
    if (old.name !== terrain.blockAt(position).name) containers.delete(String(position.toArray()))
  })
  world.on('tick', () => {
    for (const container of containers.values()) {
      if (container.slots.length === CHEST_SLOTS) continue
      const position = new Vec3(container.position[0], container.position[1], container.position[2])
      if (!world.isTicking(position)) continue
      const block = terrain.blockAt(position)
      if (COOKING_TICKS[block.name]) burn(position, block, container)
      else if (block.name === 'brewing_stand') {
        tickStand(container, rules)
        const next = withProperties(block, bottlesShown(container))
        if (next !== block) terrain.setBlock(position, next)
      } else if (isCampfire(block)) {
        tickCampfire(world, position, container)
        showFood(position, container)
      }
    }
  })
}
