const { peopleInView } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')

/** A goal that others work on within this many blocks may count on a table or a furnace. */
const TEAM_BLOCKS = 128
/** A bot at work this near may need the shaft or the pillar for its way back, or be felling the tree. */
const WORKER_BLOCKS = 16
const ELBOW_BLOCKS = 3

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(body: BotBody, block: Point, blocks: number) => boolean} */
const isPersonNear = (body, block, blocks) => peopleInView(body).some((feet) => feet.distanceTo(feetIn(block)) < blocks)

/** @type {(worker: BotBody, mark: Mark) => number} how far from it the worker has to be */
function berthOf({ marks, bot }, { kind, name, y }) {
  if (kind === 'station') return TEAM_BLOCKS
  if (kind === 'log') return marks.isAfter(name) ? WORKER_BLOCKS : 0
  const feet = bot.entity.position.y
  const isBeyond = kind === 'hole' ? feet < y - 1 : kind === 'pillar' && feet > y
  return isBeyond ? WORKER_BLOCKS : ELBOW_BLOCKS
}

/** @type {(body: BotBody, mark: Mark) => boolean} by a bot with an order or a step */
const isInUse = (body, mark) =>
  body.siblings.some(
    (other) => other.marks.isAtWork && other.bot.entity.position.xzDistanceTo(feetIn(mark)) < berthOf(other, mark),
  )

module.exports = { isInUse, isPersonNear }
