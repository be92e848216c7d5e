const { scan } = require('../world/terrain/scan')
const { careerOf, isMerchant } = require('../world/villagers')

const OVERHEAD_RANGE = 32

/** @type {Query<'nearby'>} */
async function nearby(task, { radius }) {
  const { bot, terrain } = task
  const { x, y, z } = bot.entity.position.floored()
  /** @type {Record<string, number>} */
  const blocks = {}
  /** @param {State} state */
  const count = ({ name }) => {
    blocks[name] = (blocks[name] ?? 0) + 1
  }
  await scan(task, { x, y, z }, Math.ceil(radius), (state) => !state.air, count)
  const [below, legs, head, ...higher] = Array.from({ length: OVERHEAD_RANGE }, (_, up) => terrain.at(x, y + up - 1, z))
  const overhead = higher.find((state) => !state.air)?.name ?? null
  return { blocks, below: below.name, legs: legs.name, head: head.name, overhead }
}

/** @type {Query<'entities'>} */
async function entities({ bot }, { radius }) {
  const seen = Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && entity.name)
    .map((entity) => ({
      id: entity.id,
      profession: isMerchant(entity) ? careerOf(bot, entity).profession : null,
      name: entity.username ?? String(entity.name),
      player: entity.type === 'player',
      distance: Math.round(entity.position.distanceTo(bot.entity.position) * 10) / 10,
      position: { ...entity.position },
    }))
    .filter(({ distance }) => distance <= radius)
    .sort((a, b) => a.distance - b.distance)
  return { entities: seen }
}

module.exports = { queries: { entities, nearby } }
