// Not with `import()`, which does not look in NODE_PATH.
const autoEat = require('mineflayer-auto-eat')
const { Failure } = require('../../core/task')
const { hold } = require('../../hands/holding')

const ALWAYS_EDIBLE =
  /^(\w*golden_apple|chorus_fruit|suspicious_stew|honey_bottle|ominous_bottle|(?!.*(splash|lingering))\w*potion|milk_bucket)$/
const FULL = 20
/** A meal takes 1.6 s on a server that keeps up. */
const MEAL_MS = 6000

/** @type {(task: Task, item: string, onSwallowed?: () => void) => Promise<void>} */
async function eatItem(task, item, onSwallowed = () => {}) {
  const { bot, body } = task
  const held = bot.heldItem?.name
  const before = (await body.windows.confirm(task))[item]
  // With the food in hand the plugin moves no item, which is the step that it cannot recover from.
  await hold(task, item)
  bot.loadPlugin(autoEat.loader)
  bot.autoEat.setOpts({ eatingTimeout: MEAL_MS, returnToLastItem: false })
  const meal = bot.autoEat.eat({ food: bot.heldItem ?? undefined }).then(
    () => true,
    () => false,
  )
  const finished = await task.wait(meal).finally(() => bot.autoEat.cancelEat())
  onSwallowed()
  const after = await body.windows.confirm(task)
  if (!finished && after[item] === before) throw new Failure('refused', `The server did not let the ${item} be eaten.`)
  if (held && after[held]) await hold(task, held)
}

/** @type {Skill<'eat'>} */
async function eat(task, { item }) {
  const { bot, body } = task
  if (!ALWAYS_EDIBLE.test(item)) {
    if (!bot.registry.foodsByName[item]) throw task.failure('not_food', `${item} cannot be eaten or drunk.`)
    if (bot.food >= FULL && bot.game.gameMode !== 'creative') throw task.failure('not_hungry', `${body.name} is full.`)
  }
  await eatItem(task, item, () =>
    task.report(
      () => ({ food: bot.food }),
      () => null,
    ),
  )
  return `Consumed 1 ${item}. Food is ${bot.food} of ${FULL}.`
}

module.exports = { eatItem, skills: { eat } }
