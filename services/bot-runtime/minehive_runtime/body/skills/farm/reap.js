// Staying by the swarm's plants until they have given enough.

const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { FIELD_RADIUS } = require('../../senses/survey/fields')
const { countItems, surplus } = require('../../world/items/inventory')
const { PLANTS, below, isWatered, isYoung, ownYoung } = require('../../world/plants')
const { feetIn } = require('../../world/terrain/sight')
const { haulAndReplant, reachSoil } = require('../gather/farming')
const { reach } = require('../go/go')
const { clickStation } = require('../use/stations')
const { Sowing } = require('./sow')

/** From the field, so near that the server lets it grow. */
const STANDING_BY = 8
const LOOK_MS = 500
/** The land is searched again after this long, even if no plant was seen to ripen. */
const SEARCH_MS = 30_000
/** A sapling rests through the night, and a lone dry crop takes 15 minutes for a stage. */
const MOST_STILL_TICKS = 36_000
/** Another bot may be just planting again what it took. */
const EMPTY_LOOKS = 4
const MOST_PLANTS = 64
const NOTHING_RIPE = ['none_nearby', 'not_allowed', 'no_path']

/** @typedef {import('../../world/plants').Plant} Plant */

/** @type {(task: Task, cell: Point) => Promise<boolean>} whether the bone meal was used up */
async function fertilise(task, cell) {
  const { bot, body } = task
  if (body.rules.againstChanging(cell) || !(await reachSoil(task, below(cell)))) return false
  await hold(task, 'bone_meal')
  const had = countItems(bot).bone_meal
  const isUsed = () => (countItems(bot).bone_meal ?? 0) < had
  clickStation(task, cell)
  return takesEffect(task, isUsed, 1)
}

/** Notices when nothing grows. */
class GrowthWatch {
  #task
  #looks = ''
  #changedAt = 0

  /** @param {TaskOf<'reap'>} task */
  constructor(task) {
    this.#task = task
  }

  /** @param {Point[]} young waits until one of them is young no more, or for a while */
  async outwait(young, /** @type {Plant} */ plant) {
    const task = this.#task
    const { bot, terrain } = task
    for (let waited = 0; waited < SEARCH_MS; waited += LOOK_MS) {
      if (!young.every((cell) => isYoung(terrain, plant, cell))) return
      await task.sleep(LOOK_MS)
    }
    const looks = young.map((cell) => terrain.atPoint(cell).text).join()
    if (looks !== this.#looks) [this.#looks, this.#changedAt] = [looks, bot.time.age]
    if (bot.time.age - this.#changedAt < MOST_STILL_TICKS) return
    const cause = 'The game rule randomTickSpeed may be 0, or the plants have no light.'
    throw task.failure('not_growing', `The ${plant.young} at ${spot(young[0])} has not grown in 30 minutes. ${cause}`)
  }
}

/** @type {Skill<'reap', import('../gather/haul').Memo & {bare: Point[]}>} */
async function reap(task, { item, count, block, field, bone_meal: boneMeal, since: earlier, ...memo }) {
  const { bot, body, terrain } = task
  const plant = PLANTS.find((each) => each.block === block)
  if (!plant) throw new Failure('unknown', `Bots do not know how to grow ${block}.`)
  const since = earlier ?? (await body.windows.confirm(task))
  const gained = () => surplus(countItems(bot), since)
  const missing = () => count - (gained()[item] ?? 0)
  const growing = () => ownYoung(body, plant, field, 2 * FIELD_RADIUS)
  const report = () =>
    task.report(
      () => ({ gained: gained() }),
      () => ({ count: missing(), since: countItems(bot), lying: [], digging: null, bare: [] }),
    )
  const standBy = () => reach(task, () => feetIn(field), `the field at ${spot(field)}`, STANDING_BY)
  const watch = new GrowthWatch(task)
  report()
  await standBy()

  let { lying, digging, bare } = memo
  for (let emptyLooks = 0; missing() > 0; ) {
    const job = { blocks: [block], item, count, since, lying, digging, bare, sparesRoots: true }
    await haulAndReplant(task, job).catch((error) => {
      if (!(error instanceof Failure) || !NOTHING_RIPE.includes(error.code)) throw error
    })
    lying = digging = bare = undefined
    report()
    if (missing() <= 0) break
    const lacking = Math.min(MOST_PLANTS, boneMeal ? 1 : Math.ceil(missing() / plant.count)) - growing().length
    const needsWater = plant.ground === 'farmland' && isWatered(terrain, below(field))
    if (lacking > 0 && countItems(bot)[plant.seed]) await new Sowing(task, plant, field, needsWater).run(lacking)
    const young = growing()
    emptyLooks = young.length > 0 ? 0 : emptyLooks + 1
    if (emptyLooks === EMPTY_LOOKS) throw new Failure('gone', `No ${block} of the swarm's grows at ${spot(field)}.`)
    if (young.length === 0) await task.sleep(LOOK_MS)
    else if (boneMeal) await ripen(task, plant, young[0])
    else await standBy().then(() => watch.outwait(young, plant))
  }
  return `Gained ${amounts(gained())}.`
}

/** @type {(task: Task, plant: Plant, cell: Point) => Promise<void>} */
async function ripen(task, plant, cell) {
  const isYoungStill = () => isYoung(task.terrain, plant, cell)
  while (isYoungStill()) {
    if (!countItems(task.bot).bone_meal) throw new Failure('missing_items', 'The bone_meal has run out.')
    if (!(await fertilise(task, cell)) && isYoungStill())
      throw new Failure('refused', `Could not put bone_meal on the ${plant.young} at ${spot(cell)}.`)
  }
}

module.exports = { skills: { reap } }
