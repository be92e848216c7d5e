// What a bot does with spare time.

const { Failure } = require('../core/task')
const { amounts, spot } = require('../core/words')
const { setBlock } = require('../hands/set-block')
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
  const { body, terrain } = task
  const policy = new Policy(task)
  body.memory.lastTorch = position
  if (policy.buildings.surrounds(position)) {
    throw new Failure('not_allowed', 'The bot leaves no torch in or on a building, a pen or a field.')
  }
  if (!terrain.atPoint(position).air || !terrain.atPoint(position.offset(0, -1, 0)).ground) {
    return place(task, { item: 'torch', position, here: false, is_for_user: false, side: 'bottom' })
  }
  // On bare ground the bot need not step aside, for which a mine has no room.
  if (!policy.mayBuildIn(position)) throw new Failure('not_allowed', `No torch may be put at ${spot(position)}.`)
  if (!(await setBlock(task, 'torch', position, 'down'))) {
    throw new Failure('refused', 'The server did not allow placing the torch here.')
  }
  body.belongings.notePlaced(position)
  task.report(() => ({ position }))
  return `Placed the torch at ${spot(position)}.`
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
