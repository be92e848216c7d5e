const { betterArmor } = require('../../senses/armor')
const { equipItem } = require('../use/equip')
const { takeShield } = require('./parrying')

/**
 * Takes up a shield and the best armour, also what modes leave alone because the job needs it.
 * @param {Task} task
 */
async function gearUp(task) {
  await takeShield(task)
  for (const item of betterArmor(task.bot)) if (betterArmor(task.bot).includes(item)) await equipItem(task, item)
}

module.exports = { gearUp }
