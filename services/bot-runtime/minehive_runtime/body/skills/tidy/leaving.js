// Tidying a place in the middle of a goal, as far as that is quick.

const { bestTool } = require('../../hands/tools')
const { settle } = require('../../motion/travel')
const { isSlight } = require('../../world/mark-book')
const { ALL_AROUND, connected } = require('../../world/terrain/clusters')
const { Daylight } = require('../../world/terrain/daylight')
const { feetIn } = require('../../world/terrain/sight')
const { climbOut } = require('./holes')
const { isInUse } = require('./people')
const { asFalse, isAloft, told, workOff } = require('./tidy')

const RADIUS = 20
/** A place this far under the land around it is in a mine. */
const MINE_DEPTH = 4
/** For each log, on top of the time that it takes to break. */
const CLIMB_SECONDS = 0.7
/** With fewer, something might be thrown away to make room for a log. */
const FREE_SLOTS = 3

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(task: Task, place: Point) => boolean} What is out of view is a long way off, and is reached over land. */
function isOnSurface({ terrain }, place) {
  const cell = { x: Math.floor(place.x), y: Math.floor(place.y), z: Math.floor(place.z) }
  return !terrain.atPoint(cell).template || cell.y >= new Daylight(terrain).level(cell) - MINE_DEPTH
}

/** @type {(task: Task, log: Mark) => number} for the rest of its tree */
function fellingSeconds({ bot, body, terrain }, log) {
  const { size } = connected(log, ALL_AROUND, (cell) => body.marks.at(cell)?.kind === 'log')
  return size * (bestTool(bot, terrain.atPoint(log)).ms / 1000 + CLIMB_SECONDS)
}

/** @type {Skill<'tidyOnLeaving'>} */
async function tidyOnLeaving(task, { toward, seconds }) {
  const { bot, body } = task
  let undone = 0
  task.report(
    () => ({ undone }),
    () => null,
  )
  let start = await settle(task)
  /** @param {Mark} mark */
  const isNear = (mark) => mark.kind !== 'station' && !isSlight(mark) && start.xzDistanceTo(feetIn(mark)) <= RADIUS
  if (bot.game.gameMode !== 'survival' || bot.inventory.emptySlotCount() < FREE_SLOTS) return told(0)
  await body.windows.confirm(task)
  try {
    if (!isOnSurface(task, start)) {
      if (!isOnSurface(task, toward) || !body.marks.of('hole').some(isNear)) return told(0)
      await climbOut(task)
      start = await settle(task)
    }
    const endsAt = performance.now() + seconds * 1000
    /** @param {Mark} mark */
    const isOpen = (mark) => {
      if (!isNear(mark) || isInUse(body, mark)) return false
      const left = (endsAt - performance.now()) / 1000
      if (mark.kind === 'log') return fellingSeconds(task, mark) <= left
      if (mark.kind === 'hole') return left > 0 && isOnSurface(task, toward)
      return left > 0 || isAloft(task, bot.entity.position)
    }
    await workOff(task, isOpen, true, () => undone++)
  } catch (error) {
    asFalse(task, error)
  }
  return told(undone)
}

module.exports = { skills: { tidyOnLeaving } }
