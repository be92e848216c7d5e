const { MIN_Y } = require('../game')
const { grown, overlap } = require('../geometry')
const { sameItem, stackLimit } = require('../inventory/stacks')
const { moveItem } = require('../item-physics')

const LIFETIME_TICKS = 6000
const VOID_Y = MIN_Y - 64

/** @type {(world: World, item: DroppedItem) => boolean} */
const burnsUp = ({ terrain }, { position, stack }) =>
  /^(lava|(soul_)?fire)$/.test(terrain.blockAt(position).name) && !/netherite|ancient_debris/.test(stack.name)

/** @type {(world: World, item: DroppedItem) => boolean} */
const liesOnCactus = ({ terrain }, { position, onGround }) => onGround && terrain.blockAt(position).name === 'cactus'

/**
 * @param {World} world
 * @param {DroppedItem} item
 */
function mergeWithNeighbours(world, item) {
  const reach = grown(item.box, 0.5, 0)
  for (const other of world.items) {
    const count = item.stack.count + other.stack.count
    if (other === item || other.owner !== item.owner || !sameItem(item.stack, other.stack)) continue
    if (count > stackLimit(item.stack) || !overlap(reach, other.box)) continue
    const [kept, absorbed] = other.stack.count < item.stack.count ? [item, other] : [other, item]
    kept.stack = { ...kept.stack, count }
    kept.pickupDelay = Math.max(kept.pickupDelay, absorbed.pickupDelay)
    kept.age = Math.min(kept.age, absorbed.age)
    world.remove(absorbed)
    if (absorbed === item) return
  }
}

/**
 * @param {World} world
 * @param {DroppedItem} item
 * @param {Player[]} takers everyone in range
 */
function offer(world, item, takers) {
  while (takers.length > 0) {
    // Drawn by lot, so that the order of joining decides nothing.
    const [player] = takers.splice(Math.floor(Math.random() * takers.length), 1)
    const left = player.inventory.add(item.stack)
    if (!left) {
      const fields = { collectedEntityId: item.id, collectorEntityId: player.id, pickupItemCount: item.stack.count }
      world.broadcast('collect', fields, item.viewers)
      return world.remove(item)
    }
    // Vanilla announces no pickup when only a part fits.
    if (left.count < item.stack.count) item.stack = left
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    const players = [...world.players].filter(({ isAlive }) => isAlive)
    const reaches = new Map(players.map((player) => [player, grown(player.box, 1, 0.5)]))
    for (const item of world.items) {
      if (!world.isTicking(item.position)) continue
      const before = item.position.floored()
      moveItem(item, world.terrain)
      if (item.pickupDelay > 0) item.pickupDelay--
      if (++item.age >= LIFETIME_TICKS || item.position.y < VOID_Y || burnsUp(world, item) || liesOnCactus(world, item))
        world.remove(item)
      else if (item.age % (before.equals(item.position.floored()) ? 40 : 2) === 0) mergeWithNeighbours(world, item)
      if (item.pickupDelay > 0 || !world.items.has(item)) continue
      const { box, owner } = item
      const takers = [...reaches]
        .filter(
          ([player, reach]) =>
            overlap(reach, box) && player.gameMode !== 'spectator' && (owner ?? player.uuid) === player.uuid,
        )
        .map(([player]) => player)
      offer(world, item, takers)
    }
  })
}
