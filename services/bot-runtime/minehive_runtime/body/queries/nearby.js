const { scan } = require('../terrain/scan')

/**
 * Counts the blocks and lists the entities around the bot.
 * @param {import('../task').Task} task
 * @param {{radius: number}} args
 */
async function nearby(task, { radius }) {
  const { bot } = task
  /** @type {Record<string, number>} */
  const blocks = {}
  await scan(
    task,
    bot.entity.position.floored(),
    Math.ceil(radius),
    (state) => !state.air,
    ({ name }) => {
      blocks[name] = (blocks[name] ?? 0) + 1
    },
  )
  const entities = Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && entity.name)
    .map((entity) => ({
      name: entity.username ?? entity.name,
      player: entity.type === 'player',
      distance: Math.round(entity.position.distanceTo(bot.entity.position) * 10) / 10,
    }))
    .filter(({ distance }) => distance <= radius)
    .sort((a, b) => a.distance - b.distance)
  task.progress = () => ({ blocks, entities })
  return `Looked around within ${radius} blocks.`
}

module.exports = { nearby }
