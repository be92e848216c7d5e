// Searching all entities on every tick is slow in a crowd, so the rare kinds are kept apart as they come and go.

/** @typedef {'item' | 'falling_block' | 'small_fireball'} Kind */

/** @type {WeakMap<Bot, Record<Kind, Set<Entity>>>} */
const byBot = new WeakMap()

/**
 * @param {Bot} bot
 * @param {Kind} kind
 * @returns {Entity[]}
 */
function entitiesOf(bot, kind) {
  const entities = (byBot.get(bot) ?? keepApart(bot))[kind]
  for (const entity of entities) if (bot.entities[entity.id] !== entity) entities.delete(entity)
  return [...entities]
}

/** @param {Bot} bot */
function keepApart(bot) {
  const kinds = { item: new Set(), falling_block: new Set(), small_fireball: new Set() }
  /** @param {Entity} entity */
  function note(entity) {
    kinds[/** @type {Kind} */ (entity.name)]?.add(entity)
  }
  Object.values(bot.entities).forEach(note)
  bot.on('entitySpawn', note)
  byBot.set(bot, kinds)
  return kinds
}

module.exports = { entitiesOf }
