const { Failure } = require('../core/task')
const { give } = require('../skills/give/give')
const { countItems, isEmpty, surplus } = require('../world/items/inventory')
const { keepingOf } = require('../world/items/keeping')

/** @type {Skill<'giveBack'>} */
async function giveBack(task, { player, unclaimed }) {
  const { bot, body } = task
  const keeping = keepingOf(bot)
  const own = await body.windows.confirm(task)
  keeping.leaving = new Set(keeping.entries.filter(({ owner }) => owner === player || (unclaimed && owner === null)))
  // What is leaving counts as the bot's, so that it can be tossed.
  const before = countItems(bot)
  try {
    const items = surplus(before, own)
    if (isEmpty(items)) throw new Failure('missing_items', `${body.name} keeps nothing for ${player}.`)
    task.mayDig = false
    return await give(task, { player, items })
  } finally {
    keeping.strike(surplus(before, countItems(bot)), keeping.leaving)
    keeping.leaving = new Set()
  }
}

module.exports = { skills: { giveBack } }
