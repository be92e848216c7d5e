// Picking up what has spilled from a chest or furnace of the swarm's, or from a bot that died.

const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { within } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { isAlive, isMonster } = require('../../world/creatures')
const { countItems, isEmpty, surplus } = require('../../world/items/inventory')
const { fetchDrops } = require('./fetch-drops')

const SCATTER = 8
const GUARDED = 12
const APPEAR_MS = 2000

/**
 * Goes to a place and fetches the drops around it, unless monsters are there.
 * @param {TaskFailing<'unsafe'>} task
 * @param {Vec3} place
 * @param {(drop: Entity) => unknown} isWanted
 */
async function fetchHeap(task, place, isWanted) {
  const { bot } = task
  /** @param {number} radius */
  const around = (radius) => Object.values(bot.entities).filter((e) => e.position.distanceTo(place) < radius)
  const isGuarded = () => around(GUARDED).some((entity) => isMonster(entity) && isAlive(bot, entity))
  const drops = () => around(SCATTER).filter((entity) => entity.name === 'item' && isWanted(entity))

  const trip = isGuarded() ? 'stopped' : await travel(task, within(place, 4), { shouldStop: isGuarded })
  if (trip === 'stopped') throw task.failure('unsafe', `Monsters are near the items at ${spot(place)}.`)
  if (trip !== 'arrived') throw new Failure('no_path', `There is no way to the items at ${spot(place)}.`)
  await task.until(() => drops().length > 0, APPEAR_MS)
  await fetchDrops(task, drops())
  await task.body.windows.confirm(task)
}

/** @type {Skill<'salvage'>} */
async function salvage(task, { at, items }) {
  const { bot, body } = task
  const { litter } = body.awareness
  const before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  task.report(
    () => ({ gained: gained() }),
    () => ({ items: surplus(items, gained()) }),
  )
  task.keep = new Set(Object.keys(items))
  await fetchHeap(task, new Vec3(at.x, at.y, at.z), (drop) => litter.spillOf(drop) || litter.isLostByBot(drop))
  const lost = surplus(items, gained())
  if (!isEmpty(lost)) throw task.failure('not_received', `Did not find ${amounts(lost)} at ${spot(at)}.`)
  return `Picked up ${amounts(gained())}.`
}

module.exports = { fetchHeap, skills: { salvage } }
