// Leading animals by the food in the bot's hand.

const { withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { distanceTo, isAlive } = require('../../world/creatures')
const { reach } = require('../go/go')

/** An animal follows food from 10 blocks, and stops at 2.5. */
const LEG = 4
const BESIDE = 4
const MOST_LEGS = 20
const CATCH_UP_TICKS = 100

/**
 * @param {Task} task
 * @param {Entity[]} animals
 * @param {string} food
 * @param {() => Vec3} locate where they are to go
 * @param {number} within
 * @returns {Promise<boolean>} whether the bot is so near the place, with all of them beside it
 */
async function lure(task, animals, food, locate, within) {
  const { bot } = task
  const straggler = () => animals.find((animal) => distanceTo(bot, animal) > BESIDE)
  const left = () => bot.entity.position.distanceTo(locate())
  for (let leg = 0; leg < MOST_LEGS && animals.every((animal) => isAlive(bot, animal)); leg++) {
    const last = straggler()
    if (!last && left() <= within) return true
    await hold(task, food)
    if (last) await reach(task, () => last.position.clone(), `the ${last.name}`, BESIDE - 1)
    else await reach(task, locate, 'the place for the animals', Math.max(within - 0.25, left() - LEG))
    await hold(task, food)
    await withinTicks(task, () => !straggler(), CATCH_UP_TICKS)
  }
  return false
}

module.exports = { lure }
