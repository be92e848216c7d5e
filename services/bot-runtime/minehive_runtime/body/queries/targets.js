// A closer look at one block or creature, before code is let loose on it.

const { Policy } = require('../motion/policy')
const { creaturesWithin, isMonster, reasonToSpare } = require('../world/creatures')

/** @type {Query<'readBlock'>} */
async function readBlock(task, { position }) {
  const { name, template, air, water, lava, plant } = task.terrain.atPoint(position)
  const empty = air || water || lava
  const spared = template && !empty ? new Policy(task).againstTaking(position) : null
  return { name, loaded: template !== null, empty, plant, spared }
}

/** @type {Query<'creatures'>} */
async function creatures(task, { radius, id, type }) {
  const seen = creaturesWithin(task.bot, radius)
    .filter((other) =>
      id !== undefined ? other.id === id : type !== undefined ? other.name === type : isMonster(other),
    )
    .map((other) => ({
      id: other.id,
      name: String(other.name),
      player: other.username ?? null,
      spared: other.username ? null : reasonToSpare(task.body, other),
    }))
  return { creatures: seen }
}

module.exports = { queries: { creatures, readBlock } }
