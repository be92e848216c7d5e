const { isOfSwarm } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')

/** @type {(body: BotBody) => Vec3[]} where the players stand that are not of the swarm */
function peopleInView(body) {
  const people = Object.values(body.bot.players).filter(({ entity, username }) => entity && !isOfSwarm(body, username))
  return people.map(({ entity }) => entity.position)
}

/** @type {(body: BotBody, block: Point, blocks: number) => boolean} */
const isPersonNear = (body, block, blocks) => peopleInView(body).some((feet) => feet.distanceTo(feetIn(block)) < blocks)

/** @type {(body: BotBody, block: Point, blocks: number) => boolean} a bot with an order or a step, at any height */
const isWorkerNear = (body, block, blocks) =>
  body.siblings.some(({ marks, bot }) => marks.isAtWork && bot.entity.position.xzDistanceTo(feetIn(block)) < blocks)

module.exports = { isPersonNear, isWorkerNear, peopleInView }
