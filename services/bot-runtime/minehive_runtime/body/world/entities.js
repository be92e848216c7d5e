// Searching all entities on every tick is slow in a crowd, so the rare kinds are kept apart as they come and go.

/** @type {WeakMap<Bot, Record<'item' | 'falling_block', Set<Entity>>>} */
const byBot = new WeakMap()

/**
 * @param {Bot} bot
 * @param {'item' | 'falling_block'} kind
 * @returns {Entity[]}
 */
function entitiesOf(bot, kind) {
  const entities = (byBot.get(bot) ?? keepApart(bot))[kind]
  for (const entity of entities) if (bot.entities[entity.id] !== entity) entities.delete(entity)
  return [...entities]
}

/** @param {Bot} bot */
function keepApart(bot) {
  const kinds = { item: new Set(), falling_block: new Set() }
  /** @param {Entity} entity */
  function note(entity) {
    if (entity.name === 'item' || entity.name === 'falling_block') kinds[entity.name].add(entity)
  }
  Object.values(bot.entities).forEach(note)
  bot.on('entitySpawn', note)
  byBot.set(bot, kinds)
  return kinds
}

module.exports = { entitiesOf }
