const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { HelpersPolicy } = require('../../senses/trap')
const { bringIntoView } = require('../../motion/travel')
const { approach, mine } = require('./mining')

/** @type {Skill<'digOut'>} */
async function digOut(task, { player, blocks }) {
  const { terrain } = task
  /** @param {Point} block */
  const isToDig = (block) => {
    const state = terrain.atPoint(block)
    if (state.open) return false
    if (new HelpersPolicy(task).clearingSeconds(state, block.x, block.y, block.z) < Infinity) return true
    throw new Failure('not_allowed', `The ${state.name} at ${spot(block)} may not be dug.`)
  }
  // The list begins beside the trapped bot, and the helper comes from outside.
  for (const block of blocks.toReversed()) {
    await bringIntoView(task, block)
    if (!isToDig(block)) continue
    if ((await approach(task, block)) !== 'arrived') throw new Failure('no_path', `There is no way to ${spot(block)}.`)
    if (isToDig(block) && !(await mine(task, block))) {
      throw new Failure('refused', `The block at ${spot(block)} did not break.`)
    }
  }
  return `Dug a way out for ${player}.`
}

module.exports = { skills: { digOut } }
