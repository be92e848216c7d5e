const { Failure } = require('../core/task')
const { give } = require('../skills/give/give')
const { countItems, isEmpty, surplus } = require('../world/items/inventory')
const { keepingOf } = require('../world/items/keeping')

/**
 * Hands a player the things of theirs that the bot has picked up.
 * @param {import('../core/task').Task} task
 * @param {{player: string, unclaimed?: boolean}} args `unclaimed`: also those whose owner the bot does not know
 */
async function giveBack(task, { player, unclaimed = false }) {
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

module.exports = { giveBack }
