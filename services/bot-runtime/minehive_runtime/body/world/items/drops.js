// Items that lie in the world.

/** Vanilla's pickup box around a player's feet, for the point where an item lies. */
const PICKUP = { sideways: 1.425, below: 0.75, above: 2.3 }

/**
 * Whether a player would pick up an item.
 * @param {Point} feet
 * @param {Point} item
 * @param {number} margin grows the box; negative to be sure of a pickup
 */
function inPickupBox(feet, item, margin) {
  const sideways = Math.max(Math.abs(item.x - feet.x), Math.abs(item.z - feet.z))
  const height = item.y - feet.y
  const verticalMargin = Math.min(margin, 0.1)
  return (
    sideways < PICKUP.sideways + margin &&
    height > -PICKUP.below - verticalMargin &&
    height < PICKUP.above + verticalMargin
  )
}

/**
 * @param {Entity} drop
 * @returns {{name: string, count: number} | null} null until the server has said what it is
 */
function contentOf(drop) {
  return drop.metadata.length > 0 ? drop.getDroppedItem() : null
}

/**
 * Gathers the item entities that come into being near a point, until `close` is called.
 * @param {Bot} bot
 * @param {() => Vec3 | undefined} source
 * @param {number} radius
 */
function watchDrops(bot, source, radius) {
  /** @type {Entity[]} */
  const seen = []
  /** @param {Entity} entity */
  const onSpawn = (entity) => {
    if (entity.name === 'item' && (source()?.distanceTo(entity.position) ?? Infinity) <= radius) seen.push(entity)
  }
  bot.on('entitySpawn', onSpawn)
  return { seen, close: () => bot.off('entitySpawn', onSpawn) }
}

module.exports = { contentOf, inPickupBox, watchDrops }
