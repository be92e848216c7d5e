// Working off the marks that a bot has left, one chore after another.

const { Failure } = require('../../core/task')
const { within } = require('../../motion/goals')
const { settle } = require('../../motion/travel')
const { RUBBLE } = require('../../world/items/spoil')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn } = require('../../world/terrain/sight')
const { climbOut, fill, isInHole, toFill } = require('./holes')
const { packUp, takeDown, toFell, toLower, toPackUp } = require('./leftovers')
const { replant, toReplant } = require('./replanting')
const { walkLightly } = require('./walking-lightly')

/** Before the bot looks again at what it had to leave, such as a stump whose sapling has yet to fall. */
const REST_MS = 30_000
const TRAPPED_REST_MS = 600_000
const MOST_FAILURES = 3
/** A bot at work this near may still need the shaft, or be felling the tree. */
const WORKER_BLOCKS = 16
/** A height counts for this much of a distance, which keeps a bot at one trunk until that is gone. */
const CLIMB_WEIGHT = 0.1

/**
 * @typedef {import('../../world/marks').Mark} Mark
 * @typedef {object} Chore
 * @property {import('../../world/marks').Kind} kind
 * @property {(task: Task, marks: Mark[]) => Mark[]} ready those that can be seen to now
 * @property {(task: Task, mark: Mark) => Promise<boolean>} perform
 */

/** Each may make work for those after it: felling takes a pillar, whose dirt then fills a hole.
 * @type {Chore[]} */
const CHORES = [
  { kind: 'log', ready: toFell, perform: takeDown },
  { kind: 'pillar', ready: toLower, perform: takeDown },
  { kind: 'station', ready: toPackUp, perform: packUp },
  { kind: 'hole', ready: toFill, perform: fill },
  { kind: 'stump', ready: toReplant, perform: replant },
]

/**
 * @param {Task} task
 * @param {(mark: Mark) => boolean} isOpen
 */
function nextChore(task, isOpen) {
  const { x, y, z } = task.bot.entity.position
  /** @param {Mark} mark */
  const effort = (mark) => {
    // A pillar comes down from its top, and the one underfoot last, since the others are reached from it.
    const across = Math.hypot(mark.x + 0.5 - x, mark.z + 0.5 - z)
    return mark.kind === 'pillar' && across < 3 ? -mark.y * 3 - across - 1000 : across + (mark.y - y) * CLIMB_WEIGHT
  }
  for (const { kind, ready, perform } of CHORES) {
    const [mark] = ready(task, task.body.marks.of(kind).filter(isOpen)).sort((a, b) => effort(a) - effort(b))
    if (mark) return { mark, perform }
  }
}

/** @type {Skill<'tidy'>} */
async function tidy(task, { radius, leaves_cover }) {
  const { bot, body, terrain } = task
  const marks = body.marks
  let undone = 0
  task.report(() => ({ undone }))
  task.keep = new Set(/** @type {string[]} */ (Object.values(RUBBLE)))
  await body.windows.confirm(task)
  const start = await settle(task)
  const isBelow = isInHole(task, start) || !new Daylight(terrain).reaches(start)
  const isAloft = marks.at(start.offset(0, -1, 0))?.kind === 'pillar' || terrain.atPoint(start.offset(0, -1, 0)).foliage
  marks.home ??= { cell: start, isOnGround: !isBelow && !isAloft }
  const { home } = marks
  const staysPut =
    (marks.isPosted && !home.isOnGround) || (isBelow && !leaves_cover) || bot.game.gameMode !== 'survival'
  /** @type {Set<Mark>} */
  const tried = new Set()
  /** @param {Mark} mark */
  const isOpen = (mark) =>
    !tried.has(mark) &&
    start.xzDistanceTo(feetIn(mark)) <= radius &&
    !body.siblings.some(
      (other) => other.marks.isAtWork && other.bot.entity.position.xzDistanceTo(feetIn(mark)) < WORKER_BLOCKS,
    )
  const next = () => (staysPut ? undefined : nextChore(task, isOpen))

  let rest = REST_MS
  try {
    // The hole that the bot stands in can be closed only from outside.
    if (isBelow && !staysPut && (next() || marks.of('hole').some(isOpen))) await climbOut(task)
    for (let chore = next(); chore; chore = next()) {
      const { mark, perform } = chore
      tried.add(mark)
      if (mark.kind === 'hole' && leaves_cover) await climbOut(task)
      if (await perform(task, mark).catch((error) => asFalse(task, error))) undone++
      else if (++mark.failures >= MOST_FAILURES) marks.forget(mark)
    }
    // Those that are left lean on the land or lie under a lid, for good.
    if (tried.size === 0 && !staysPut) for (const laid of marks.of('pillar').filter(isOpen)) marks.forget(laid)
    if (tried.size > 0 && home.isOnGround) await walkLightly(task, within(feetIn(home.cell), marks.isPosted ? 0 : 3))
  } catch (error) {
    asFalse(task, error)
    rest = TRAPPED_REST_MS
  } finally {
    task.keep = new Set() // or the rock would count as what a job was after
  }
  marks.home = null
  marks.restsUntil = performance.now() + rest
  return undone > 0 ? `Put ${undone} ${undone === 1 ? 'block' : 'blocks'} right.` : 'Nothing can be tidied now.'
}

/** @type {(task: Task, error: unknown) => false} for a chore that went wrong, unless the task itself has ended */
function asFalse(task, error) {
  task.check()
  if (!(error instanceof Failure)) throw error
  return false
}

module.exports = { skills: { tidy } }
