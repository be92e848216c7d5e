const { peopleInView } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')

/** @type {(body: BotBody, block: Point, blocks: number) => boolean} */
const isPersonNear = (body, block, blocks) => peopleInView(body).some((feet) => feet.distanceTo(feetIn(block)) < blocks)

/** @type {(body: BotBody, block: Point, blocks: number) => boolean} a bot with an order or a step, at any height */
const isWorkerNear = (body, block, blocks) =>
  body.siblings.some(({ marks, bot }) => marks.isAtWork && bot.entity.position.xzDistanceTo(feetIn(block)) < blocks)

module.exports = { isPersonNear, isWorkerNear }
