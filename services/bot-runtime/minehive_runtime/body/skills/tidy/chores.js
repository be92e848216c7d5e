// Which mark a bot sees to next, and how.

const { Policy } = require('../../motion/policy')
const { bringIntoView } = require('../../motion/travel')
const { isSlight } = require('../../world/mark-book')
const { feetIn } = require('../../world/terrain/sight')
const { fill, mayFill, measure } = require('./holes')
const { mayLower, mayPackUp, mayTake, packUp, takeDown } = require('./leftovers')
const { mayReplant, replant } = require('./replanting')
const { withoutPiles } = require('./walking-lightly')

/** All that is this near is done before the bot walks on. */
const SPOT_BLOCKS = 6
/** Dents and stumps are worth a walk of this many blocks, once all else is done. */
const SLIGHT_BLOCKS = 48
const AFTER_ALL_ELSE = 1000
/** A height counts for this much of a distance, which keeps a bot at one trunk until that is gone. */
const CLIMB_WEIGHT = 0.1
/** What the bot has walked to so often, and had to leave, waits until it passes by. */
const MOST_VISITS = 2
const VISITED_BLOCKS = 24

/**
 * @typedef {import('../../world/mark-book').Mark} Mark
 * @typedef {object} Chore
 * @property {(policy: Policy, mark: Mark) => boolean} isReady
 * @property {(task: Task, mark: Mark, drops: Entity[]) => Promise<boolean>} perform
 */

/** Each may make work for those after it: felling takes a pillar, whose dirt then fills a hole.
 * @type {Record<Mark['kind'], Chore>} */
const CHORES = {
  log: { isReady: mayTake, perform: takeDown },
  pillar: { isReady: mayLower, perform: takeDown },
  station: { isReady: mayPackUp, perform: packUp },
  hole: { isReady: mayFill, perform: fill },
  stump: { isReady: mayReplant, perform: replant },
}
const KINDS = /** @type {Mark['kind'][]} */ (Object.keys(CHORES))

/** @type {(feet: Vec3, mark: Mark) => boolean} */
const isAtHand = (feet, mark) => feet.xzDistanceTo(feetIn(mark)) < SPOT_BLOCKS

/** @type {(feet: Vec3, mark: Mark) => number} */
function effortOf(feet, mark) {
  const across = feet.xzDistanceTo(feetIn(mark))
  const rank = KINDS.indexOf(mark.kind)
  if (!isAtHand(feet, mark)) return across + rank * SPOT_BLOCKS + (isSlight(mark) ? AFTER_ALL_ELSE : 0)
  // Of two pillars the one underfoot comes down last, since the other is reached from it.
  const order = mark.kind === 'pillar' ? (feet.y - mark.y) * 3 - across : across + (mark.y - feet.y) * CLIMB_WEIGHT
  return (rank - KINDS.length) * 1000 + order
}

/** @type {(task: Task, mark: Mark) => boolean} */
const isInView = ({ terrain }, mark) => terrain.atPoint(mark).template !== null

/** @type {(task: Task, isOpen: (mark: Mark) => boolean) => Mark | undefined} */
function nextMark(task, isOpen) {
  const feet = task.bot.entity.position
  const policy = new Policy(task)
  const marks = KINDS.flatMap((kind) => task.body.marks.of(kind))
  for (const mark of marks) if (mark.kind === 'hole') measure(task, mark)
  return marks
    .filter((mark) => !isSlight(mark) || feet.xzDistanceTo(feetIn(mark)) < SLIGHT_BLOCKS)
    .sort((a, b) => effortOf(feet, a) - effortOf(feet, b))
    .find((mark) => {
      if (!isOpen(mark)) return false
      return isInView(task, mark)
        ? CHORES[mark.kind].isReady(policy, mark)
        : !isSlight(mark) && mark.visits < MOST_VISITS
    })
}

/** @type {(task: Task, mark: Mark) => Promise<void>} walks until it is seen what has become of it */
async function visit(task, mark) {
  const around = KINDS.flatMap((kind) => task.body.marks.of(kind)).filter(
    (other) => feetIn(other).xzDistanceTo(feetIn(mark)) < VISITED_BLOCKS,
  )
  try {
    await withoutPiles(task, () => bringIntoView(task, mark, VISITED_BLOCKS))
  } finally {
    task.check()
    for (const each of around) each.visits++
  }
}

module.exports = { CHORES, isAtHand, isInView, nextMark, visit }
