// Waiting by wild hens for their eggs.

const { HERD_RADIUS, LAYING_SECONDS } = require('../../core/constants.json')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { creaturesWithin, distanceTo, isPenned } = require('../../world/creatures')
const { entitiesOf } = require('../../world/entities')
const { contentOf } = require('../../world/items/drops')
const { countItems, surplus } = require('../../world/items/inventory')
const { isInOwnPen } = require('../../world/pens')
const { RANGE, againstFree, findAnimal } = require('../gather/animals')
const { fetchDrops } = require('../gather/fetch-drops')
const { reach } = require('../go/go')

/** Hens of warm and cold lands lay their own kinds, from 1.21.5 on. */
const EGG = /^((blue|brown)_)?egg$/
const LOOK_MS = 1000
const TICKS_PER_SECOND = 20
/** A hen strolls on, and an egg lies for five minutes. */
const STRAYED = 2 * HERD_RADIUS
const MOST_DRY_TICKS = 1.2 * LAYING_SECONDS * TICKS_PER_SECOND

/** @type {Skill<'gatherEggs', {since: Items}>} */
async function gatherEggs(task, { item, count, near, since: earlier }) {
  const { bot, body, terrain } = task
  const since = earlier ?? (await body.windows.confirm(task))
  const gained = () => surplus(countItems(bot), since)
  const got = () => gained()[item] ?? 0
  task.report(
    () => ({ gained: gained() }),
    () => ({ count: count - got(), since: countItems(bot) }),
  )
  /** @type {Set<Entity>} */
  const tried = new Set()
  /** @param {Entity} hen */
  const against = (hen) => (tried.has(hen) ? 'is out of reach' : againstFree(body, hen))
  /** @param {Entity} drop */
  const isWildEgg = (drop) => {
    const cell = drop.position.floored()
    if (!EGG.test(contentOf(drop)?.name ?? '') || tried.has(drop) || distanceTo(bot, drop) > RANGE) return false
    if (body.rules.protects(cell) || body.awareness.litter.isSomebodys(drop)) return false
    const hens = creaturesWithin(bot, RANGE).filter(({ name }) => name === 'chicken')
    const isByHen = hens.some((hen) => hen.position.distanceTo(drop.position) <= STRAYED && !againstFree(body, hen))
    return isByHen && (isInOwnPen(body, drop.position) || !isPenned(terrain, drop.position))
  }
  let [had, laidAt] = [0, bot.time.age]
  while (got() < count) {
    const [egg] = entitiesOf(bot, 'item')
      .filter(isWildEgg)
      .sort((a, b) => distanceTo(bot, a) - distanceTo(bot, b))
    if (egg) {
      tried.add(egg)
      await fetchDrops(task, [egg])
      await body.windows.confirm(task)
      continue
    }
    const eggs = Object.entries(gained()).reduce((sum, [name, n]) => sum + (EGG.test(name) ? n : 0), 0)
    if (eggs >= count) throw new Failure('gone', `The hens at ${spot(near)} lay no ${item}. Got ${amounts(gained())}.`)
    if (eggs > had) [had, laidAt] = [eggs, bot.time.age]
    if (bot.time.age - laidAt > MOST_DRY_TICKS)
      throw task.failure('not_laying', `Found no egg by the hens at ${spot(near)} in 12 minutes.`)
    const hen = await findAnimal(task, { animal: 'chicken', near }, against)
    await reach(task, () => hen.position.clone(), 'the chicken', HERD_RADIUS).catch((error) => {
      if (!(error instanceof Failure) || !['no_path', 'stuck'].includes(error.code)) throw error
      tried.add(hen)
    })
    await task.sleep(LOOK_MS)
  }
  return `Gained ${amounts(gained())}.`
}

module.exports = { skills: { gatherEggs } }
