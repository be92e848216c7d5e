// Working off the marks that a bot has left, one chore after another.

const { Failure } = require('../../core/task')
const { within } = require('../../motion/goals')
const { settle } = require('../../motion/travel')
const { RUBBLE } = require('../../world/items/spoil')
const { isSlight } = require('../../world/mark-book')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { CHORES, isAtHand, isInView, nextMark, visit } = require('./chores')
const { takeOverSpot } = require('./helping')
const { climbOut, isInHole } = require('./holes')
const { isInUse } = require('./people')
const { lightly, walkLightly } = require('./walking-lightly')

/** Before the bot looks again at what it had to leave, such as a stump whose sapling has yet to fall. */
const REST_MS = 5000
const TRAPPED_REST_MS = 120_000
const MOST_FAILURES = 4
const RETRY_MS = 45_000

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(task: Task, feet: Vec3) => boolean} on a pillar or in a treetop */
function isAloft({ body, terrain }, feet) {
  const footing = feet.floored().offset(0, -1, 0)
  return body.marks.at(footing) !== undefined || terrain.atPoint(footing).foliage
}

/**
 * @param {Task} task
 * @param {(mark: Mark) => boolean} isOpen
 * @param {boolean} leavesCover
 * @param {() => void} onUndone
 */
async function workOff(task, isOpen, leavesCover, onUndone) {
  const { bot, body } = task
  /** @type {Set<Mark>} */
  const failed = new Set()
  /** @type {Entity[]} */
  const drops = []
  const next = () => nextMark(task, (mark) => !failed.has(mark) && mark.dueAt < performance.now() && isOpen(mark))
  /** @param {Mark} mark Other modes cut in often, and each new round would begin with what has just failed. */
  const putOff = (mark) => {
    failed.add(mark)
    mark.dueAt = performance.now() + RETRY_MS * mark.failures
    if (++mark.failures >= MOST_FAILURES) body.marks.forget(mark)
  }
  for (let mark = next(); mark || drops.length > 0; mark = next()) {
    const isFelling = mark && ['log', 'pillar'].includes(mark.kind) && isAtHand(bot.entity.position, mark)
    if (!mark || (!isFelling && drops.length > 0)) {
      await lightly(task, () => fetchDrops(task, drops.splice(0))).catch((error) => asFalse(task, error))
    } else if (!isInView(task, mark)) {
      await visit(task, mark).catch((error) => asFalse(task, error))
      if (!isInView(task, mark)) failed.add(mark)
    } else {
      if (mark.kind === 'hole' && leavesCover) await climbOut(task)
      if (await CHORES[mark.kind].perform(task, mark, drops).catch((error) => asFalse(task, error))) onUndone()
      else putOff(mark)
    }
    await task.tick()
  }
}

/** @type {Skill<'tidy'>} */
async function tidy(task, { radius, leaves_cover, takes_stations, spared, helps }) {
  const { bot, body, terrain } = task
  const { marks } = body
  let undone = 0
  task.report(() => ({ undone }))
  await body.windows.confirm(task)
  const start = await settle(task)
  const isBelow = isInHole(task, start) || !new Daylight(terrain).reaches(start)
  marks.home ??= { cell: start, isOnGround: !isBelow && !isAloft(task, start) }
  const { home } = marks
  const staysPut =
    (marks.isPosted && !home.isOnGround) || (isBelow && !leaves_cover) || bot.game.gameMode !== 'survival'
  /** @param {Mark} mark */
  const isOpen = (mark) =>
    home.cell.xzDistanceTo(feetIn(mark)) <= radius &&
    (takes_stations || mark.kind !== 'station') &&
    !isInUse(body, mark)

  let rest = REST_MS
  const rocks = /** @type {string[]} */ (Object.values(RUBBLE))
  task.keep = new Set([...spared, ...rocks.filter((rock) => marks.isSpokenFor(rock))])
  try {
    if (!staysPut) {
      /** @param {Mark} mark */
      const isPressing = (mark) => isOpen(mark) && !isSlight(mark) && mark.kind !== 'station'
      if (isBelow && nextMark(task, isOpen)) await climbOut(task)
      if (helps) {
        // What is near is still done on the way, but nobody's shaft stays open for the sake of a far dent.
        const isFirst = (/** @type {Mark} */ mark) =>
          isPressing(mark) || (isOpen(mark) && isAtHand(bot.entity.position, mark))
        do await workOff(task, isFirst, leaves_cover, () => undone++)
        while (takeOverSpot(body, isPressing))
      }
      await workOff(task, isOpen, leaves_cover, () => undone++)
      const hasLeft = !(await settle(task)).equals(home.cell)
      if (hasLeft && leaves_cover) await climbOut(task)
      if (hasLeft && home.isOnGround) await walkLightly(task, within(feetIn(home.cell), marks.isPosted ? 0 : 3))
    }
  } catch (error) {
    asFalse(task, error)
    rest = TRAPPED_REST_MS
  } finally {
    task.keep = new Set() // or these would count as what a job was after
  }
  marks.home = null
  marks.restsUntil = performance.now() + rest
  return told(undone)
}

/** @param {number} undone */
const told = (undone) =>
  undone > 0 ? `Put ${undone} ${undone === 1 ? 'block' : 'blocks'} right.` : 'Nothing can be tidied now.'

/** @type {(task: Task, error: unknown) => false} for a chore that went wrong, unless the task itself has ended */
function asFalse(task, error) {
  task.check()
  if (!(error instanceof Failure)) throw error
  return false
}

module.exports = { asFalse, isAloft, told, workOff, skills: { tidy } }
