const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { countItems, sum, surplus } = require('../../world/items/inventory')
const { middleOf } = require('../../world/terrain/sight')
const { keyOf } = require('../../world/terrain/terrain')

/**
 * What lies around the swarm's broken chests and furnaces, and where this bot died.
 * @param {BotBody} body
 * @returns {Reports.Spill[]}
 */
function findSpills({ bot, awareness: { litter, wounds } }) {
  /** @type {Map<number, Reports.Spill>} */
  const heaps = new Map()
  for (const drop of entitiesOf(bot, 'item')) {
    const [cell, stack] = [litter.spillOf(drop), contentOf(drop)]
    if (!cell || !stack) continue
    const items = sum(heaps.get(keyOf(cell))?.items ?? {}, { [stack.name]: stack.count })
    heaps.set(keyOf(cell), { position: middleOf(cell), items })
  }
  const { grave } = wounds
  if (!grave) return [...heaps.values()]
  const lost = surplus(grave.items, countItems(bot))
  return [...heaps.values(), { position: middleOf(grave.position.floored()), items: lost, is_grave: true }]
}

module.exports = { findSpills }
