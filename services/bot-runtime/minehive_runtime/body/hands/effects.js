// Waiting for the effect of a dig or a click. A server refuses without a word, and a slow one looks just the same, so
// a bot goes by the server's answers and the server's clock, never by its own.

const { lastSequence } = require('../client/mends/sequence-numbers')
const { Failure } = require('../core/task')
const { EYE_HEIGHT, middleOf } = require('../world/terrain/sight')
const { PATIENT_MS, SILENCE_MS } = require('./server-answers')

const USUAL_ANSWER_MS = 500
/** The server tells the time this often. */
const CLOCK_TICKS = 20
const CLOCK_MS = 1000
/** A clock that runs slower than this, as under `/tick freeze`, is not waited for. */
const SLOWEST = 5
const ATTEMPTS = 3
const LATE_MS = 2000
/** The server's limit, which is measured to the nearest point of a block and so is never stricter. */
const REACH_TO_MIDDLE = 5.5

/**
 * Waits until the server has dealt with all that the bot has sent.
 * @param {Task} task
 * @param {{windowId: number, clicks: number}} [sent]
 */
async function catchUp(task, sent) {
  const ms = task.isPatient ? PATIENT_MS : SILENCE_MS
  if (await task.wait(task.body.answers.roundTrip(sent, ms))) return
  throw new Failure('no_answer', `The server did not answer within ${ms / 1000} s.`)
}

/**
 * @param {Task} task
 * @param {() => unknown} condition
 * @param {number} ticks
 * @returns {Promise<boolean>} whether it came true before the server had run for at least so many ticks
 */
async function withinTicks(task, condition, ticks) {
  const { time } = task.bot
  const due = time.age + CLOCK_TICKS + ticks
  const isOver = () => condition() || time.age >= due
  for (let rounds = SLOWEST * (1 + ticks / CLOCK_TICKS); rounds > 0; rounds--) {
    if (await task.until(isOver, CLOCK_MS)) break
    await catchUp(task)
  }
  return Boolean(condition())
}

/**
 * Waits for the effect of the dig, placement or use that was just sent. The server acknowledges that after the blocks
 * that it changed, so an acknowledgement without them is a refusal.
 * @param {Task} task
 * @param {() => unknown} hasWorked
 * @param {number} ticks how much later than the acknowledgement the effect may come
 * @returns {Promise<boolean>}
 */
async function takesEffect(task, hasWorked, ticks = 0) {
  const sequence = lastSequence(task.bot)
  const isAnswered = () => hasWorked() || task.body.answers.acknowledged >= sequence
  if (!(await task.until(isAnswered, USUAL_ANSWER_MS))) await catchUp(task)
  // Some servers acknowledge nothing, and a plugin may have swallowed the packet.
  return isAnswered() && ticks === 0 ? Boolean(hasWorked()) : withinTicks(task, hasWorked, Math.max(ticks, 1))
}

/**
 * Tries again after a failure that a stall may have caused, or a teleport, during which the server ignores clicks.
 * @param {Task} task
 * @param {() => Promise<boolean>} attempt
 */
async function persist(task, attempt) {
  const { answers } = task.body
  for (let left = ATTEMPTS; left > 0; left--) {
    const { upsets } = answers
    task.check()
    if (await attempt()) return true
    if (answers.upsets === upsets) break
  }
  return false
}

/**
 * An act may be stopped between a click and the server's answer. What that click does has to be noted all the same.
 * @param {Promise<boolean>} click true if it has worked
 * @param {() => boolean} hasWorked
 * @param {() => void} note
 */
async function noteEffect(click, hasWorked, note) {
  const worked = await click.catch((error) => {
    setTimeout(() => hasWorked() && note(), LATE_MS).unref()
    throw error
  })
  if (worked) note()
  return worked
}

/**
 * A bot that was pushed or put out of reach of a block is ignored, which says nothing about the block.
 * @param {Bot} bot
 * @param {Point} block
 */
const isInReach = (bot, block) =>
  middleOf(block).distanceTo(bot.entity.position.offset(0, EYE_HEIGHT, 0)) < REACH_TO_MIDDLE

module.exports = { catchUp, isInReach, noteEffect, persist, takesEffect, withinTicks }
