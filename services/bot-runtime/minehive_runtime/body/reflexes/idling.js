// What a bot does with spare time.

const { report } = require('../core/resuming')
const { Failure } = require('../core/task')
const { amounts } = require('../core/words')
const { Policy } = require('../motion/policy')
const { settle } = require('../motion/travel')
const { FRESH_MS } = require('../senses/litter/litter')
const { place } = require('../skills/build/place')
const { fetchDrops } = require('../skills/gather/fetch-drops')
const { distanceTo } = require('../world/creatures')
const { contentOf } = require('../world/items/drops')
const { countItems, surplus } = require('../world/items/inventory')

const STARE_MS = 4000
const STARE_RANGE = 12
const GLANCE_MS = 250

/** @typedef {import('../core/task').Task} Task */

/**
 * @param {Task} task
 * @param {{id: number}} args
 */
async function stare(task, { id }) {
  const { bot } = task
  const company = bot.entities[id]
  for (let ms = 0; ms < STARE_MS && company?.isValid && distanceTo(bot, company) < STARE_RANGE; ms += GLANCE_MS) {
    bot.lookAt(company.position.offset(0, company.height * 0.9, 0), true)
    await task.sleep(GLANCE_MS)
  }
  return 'Had a look.'
}

/**
 * @param {Task} task
 * @param {{id: number}} args
 */
async function pickUp(task, { id }) {
  const { bot, body } = task
  const drop = bot.entities[id]
  if (!drop) return 'The item is gone.'
  const name = contentOf(drop)?.name
  task.mayDig = false
  await fetchDrops(task, [drop])
  if (!drop.isValid) return `Went for the ${name}.`
  body.awareness.shun(drop)
  throw new Failure('no_path', `There is no way to the ${name}.`)
}

/**
 * Picks up the items within 8 blocks that are not known to be somebody else's.
 * @param {Task} task
 */
async function pickUpAll(task) {
  const { bot, body } = task
  const before = await body.windows.confirm(task)
  const gained = () => surplus(countItems(bot), before)
  task.progress = () => ({ gained: gained() })
  task.mayDig = false
  await task.until(() => !body.awareness.litter.hasFresh(), FRESH_MS)
  await fetchDrops(task, body.awareness.litter.unowned())
  await body.windows.confirm(task)
  return `Picked up ${amounts(gained())}.`
}

/**
 * Puts a torch where the bot stands.
 * @param {Task} task
 */
async function torch(task) {
  task.mayDig = false
  const position = await settle(task)
  if (new Policy(task).buildings.surrounds(position)) {
    throw new Failure('not_allowed', 'The bot leaves no torch in or on a building, a pen or a field.')
  }
  return place(task, { item: 'torch', position })
}

/**
 * @param {Task} task
 * @param {{seconds?: number}} args for ever without `seconds`
 */
async function stay(task, { seconds = Infinity }) {
  const end = performance.now() + seconds * 1000
  const left = () => (end - performance.now()) / 1000
  if (end < Infinity)
    report(
      task,
      () => ({}),
      () => ({ seconds: left() }),
    )
  while (left() > 0) await task.sleep(Math.min(left(), 60) * 1000)
  return 'Stayed in place.'
}

module.exports = { pickUp, pickUpAll, stare, stay, torch }
