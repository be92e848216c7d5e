// What a bot does with spare time.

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

/** @type {Skill<'stare'>} */
async function stare(task, { id }) {
  const { bot } = task
  const company = bot.entities[id]
  for (let ms = 0; ms < STARE_MS && company?.isValid && distanceTo(bot, company) < STARE_RANGE; ms += GLANCE_MS) {
    bot.lookAt(company.position.offset(0, company.height * 0.9, 0), true)
    await task.sleep(GLANCE_MS)
  }
  return 'Had a look.'
}

/** @type {Skill<'pickUp'>} */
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

/** @type {Skill<'pickUpAll'>} */
async function pickUpAll(task) {
  const { bot, body } = task
  const before = await body.windows.confirm(task)
  const gained = () => surplus(countItems(bot), before)
  task.report(() => ({ gained: gained() }))
  task.mayDig = false
  await task.until(() => !body.awareness.litter.hasFresh(), FRESH_MS)
  await fetchDrops(task, body.awareness.litter.unowned())
  await body.windows.confirm(task)
  return `Picked up ${amounts(gained())}.`
}

/** @type {Skill<'torch'>} */
async function torch(task) {
  task.mayDig = false
  const position = await settle(task)
  if (new Policy(task).buildings.surrounds(position)) {
    throw new Failure('not_allowed', 'The bot leaves no torch in or on a building, a pen or a field.')
  }
  return place(task, { item: 'torch', position, here: false, side: 'bottom' })
}

/** @type {Skill<'stay'>} */
async function stay(task, { seconds = Infinity }) {
  const end = performance.now() + seconds * 1000
  const left = () => (end - performance.now()) / 1000
  if (end < Infinity)
    task.report(
      () => ({}),
      () => ({ seconds: left() }),
    )
  while (left() > 0) await task.sleep(Math.min(left(), 60) * 1000)
  return 'Stayed in place.'
}

module.exports = { skills: { pickUp, pickUpAll, stare, stay, torch } }
