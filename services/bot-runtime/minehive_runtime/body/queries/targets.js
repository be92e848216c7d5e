// A closer look at one block or creature, before code is let loose on it.

const { Policy } = require('../motion/policy')
const { creaturesWithin, isMonster, reasonToSpare } = require('../world/creatures')

/** @typedef {import('../core/task').Task} Task */

/**
 * @param {Task} task
 * @param {{position: import('../world/terrain/terrain').Point}} args whole numbers
 */
async function block(task, { position }) {
  const { name, template, air, water, lava, plant } = task.terrain.atPoint(position)
  const empty = air || water || lava
  const spared = template && !empty ? new Policy(task).againstTaking(position) : null
  task.progress = () => ({ name, loaded: template !== null, empty, plant, spared })
  return `Saw ${name}.`
}

/**
 * The one with this id, or else those of this type, or else the monsters; nearest first.
 * @param {Task} task
 * @param {{radius: number, id?: number, type?: string}} args
 */
async function creatures(task, { radius, id, type }) {
  const seen = creaturesWithin(task.bot, radius)
    .filter((other) =>
      id !== undefined ? other.id === id : type !== undefined ? other.name === type : isMonster(other),
    )
    .map((other) => ({
      id: other.id,
      name: other.name,
      player: other.username ?? null,
      spared: other.username ? null : reasonToSpare(task.body, other),
    }))
  task.progress = () => ({ creatures: seen })
  return `Saw ${seen.length} creatures.`
}

module.exports = { block, creatures }
