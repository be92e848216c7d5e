const { scan } = require('../world/terrain/scan')

const OVERHEAD_RANGE = 32

/** @typedef {import('../core/task').Task} Task */

/**
 * @param {Task} task
 * @param {number} radius
 */
function entitiesWithin({ bot }, radius) {
  return Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && entity.name)
    .map((entity) => ({
      name: entity.username ?? entity.name,
      player: entity.type === 'player',
      distance: Math.round(entity.position.distanceTo(bot.entity.position) * 10) / 10,
      position: { ...entity.position },
    }))
    .filter(({ distance }) => distance <= radius)
    .sort((a, b) => a.distance - b.distance)
}

/**
 * Counts the blocks around the bot, and names those in its own column.
 * @param {Task} task
 * @param {{radius: number}} args
 */
async function nearby(task, { radius }) {
  const { bot, terrain } = task
  const { x, y, z } = bot.entity.position.floored()
  /** @type {Record<string, number>} */
  const blocks = {}
  await scan(
    task,
    { x, y, z },
    Math.ceil(radius),
    (state) => !state.air,
    ({ name }) => {
      blocks[name] = (blocks[name] ?? 0) + 1
    },
  )
  const [below, legs, head, ...higher] = Array.from({ length: OVERHEAD_RANGE }, (_, up) => terrain.at(x, y + up - 1, z))
  const overhead = higher.find((state) => !state.air)?.name ?? null
  task.progress = () => ({ blocks, below: below.name, legs: legs.name, head: head.name, overhead })
  return `Looked around within ${radius} blocks.`
}

/**
 * @param {Task} task
 * @param {{radius: number}} args
 */
async function entities(task, { radius }) {
  const seen = entitiesWithin(task, radius)
  task.progress = () => ({ entities: seen })
  return `Saw ${seen.length} entities within ${radius} blocks.`
}

module.exports = { entities, nearby }
