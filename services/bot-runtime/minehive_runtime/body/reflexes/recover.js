const { Failure } = require('../core/task')
const { amounts, spot } = require('../core/words')
const { within } = require('../motion/goals')
const { travel } = require('../motion/travel')
const { fetchDrops } = require('../skills/gather/fetch-drops')
const { isAlive, isMonster } = require('../world/creatures')
const { contentOf } = require('../world/items/drops')
const { countItems, isEmpty, surplus } = require('../world/items/inventory')

const SCATTER = 8
const GUARDED = 12
const APPEAR_MS = 2000

/** @type {Skill<'recover'>} */
async function recover(task) {
  const { bot, body } = task
  const { litter, wounds } = body.awareness
  const { grave } = wounds
  if (!grave) return 'There is nothing to fetch.'
  /** @param {number} radius */
  const around = (radius) => Object.values(bot.entities).filter((e) => e.position.distanceTo(grave.position) < radius)
  const isGuarded = () => around(GUARDED).some((entity) => isMonster(entity) && isAlive(bot, entity))
  // A player may have died in the same fight.
  const drops = () =>
    around(SCATTER).filter((e) => e.name === 'item' && grave.items[contentOf(e)?.name ?? ''] && litter.accept(e))

  const trip = isGuarded() ? 'stopped' : await travel(task, within(grave.position, 4), { shouldStop: isGuarded })
  if (trip === 'stopped') throw task.failure('unsafe', `Monsters are near the items at ${spot(grave.position)}.`)
  if (trip !== 'arrived') throw new Failure('no_path', `There is no way to the items at ${spot(grave.position)}.`)
  await task.until(() => drops().length > 0, APPEAR_MS)
  await fetchDrops(task, drops())
  await body.windows.confirm(task)
  wounds.forgetGrave()
  const lost = surplus(grave.items, countItems(bot))
  if (!isEmpty(lost)) throw task.failure('not_received', `Did not get back ${amounts(lost)}.`)
  return 'Got everything back.'
}

module.exports = { skills: { recover } }
