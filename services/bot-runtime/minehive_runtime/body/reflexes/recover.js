const { amounts } = require('../core/words')
const { fetchHeap } = require('../skills/gather/salvage')
const { contentOf } = require('../world/items/drops')
const { countItems, isEmpty, surplus } = require('../world/items/inventory')

/** @type {Skill<'recover'>} */
async function recover(task) {
  const { bot, body } = task
  const { litter, wounds } = body.awareness
  const { grave } = wounds
  if (!grave) return 'There is nothing to fetch.'
  // A player may have died in the same fight.
  await fetchHeap(task, grave.position, (drop) => grave.items[contentOf(drop)?.name ?? ''] && litter.accept(drop))
  wounds.forgetGrave()
  const lost = surplus(grave.items, countItems(bot))
  if (!isEmpty(lost)) throw task.failure('not_received', `Did not get back ${amounts(lost)}.`)
  return 'Got everything back.'
}

module.exports = { skills: { recover } }
