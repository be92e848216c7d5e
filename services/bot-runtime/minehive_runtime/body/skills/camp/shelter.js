// Digging in for the night, and coming out again with the hole filled.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { setAgainstAny } = require('../../hands/set-block')
const { within } = require('../../motion/goals')
const pillar = require('../../motion/moves/pillar')
const { PICKUP_MS, Policy } = require('../../motion/policy')
const { steer } = require('../../motion/steering')
const { settle } = require('../../motion/travel')
const { burrowAround, isWall, isWalled } = require('../../world/burrow')
const { countItems } = require('../../world/items/inventory')
const { connected } = require('../../world/terrain/clusters')
const { FACES, feetIn } = require('../../world/terrain/sight')
const { walkLightly } = require('../tidy/walking-lightly')
const { LEVELS, goToSite } = require('./burrow-sites')
const { LIDS, fillingAmong, lidAmong, spoilOf } = require('./earth')
const { makeLid } = require('./sandstone-lid')

const MOST_REFUSALS = 8
/** A bot that dug in further than this from where it set out was teleported on the way. */
const LONGEST_WALK = 200
const FALL_TICKS = 40
const LOOK_MS = 250
/** For somebody to step off the lid. */
const PATIENCE_MS = 3000
const ROOM_CELLS = 600
const CEILING_HEIGHT = 8

/** @typedef {import('../../world/burrow').Burrow} Burrow */

/** @param {Task} task whether the bot is in a shut room, or under the roof of somebody's building */
function isIndoors(task) {
  const { bot, terrain } = task
  const cell = bot.entity.position.offset(0, 0.5, 0).floor()
  /** @param {Point} other */
  const isGap = (other) => terrain.atPoint(other).top <= 0.2 || terrain.atPoint(other).opened
  if (!terrain.atPoint(cell).template) return false
  if (connected(cell, FACES, isGap, ROOM_CELLS).size < ROOM_CELLS) return true
  const above = Array.from({ length: CEILING_HEIGHT }, (_, up) => cell.offset(0, up + 2, 0))
  const ceiling = above.find((block) => terrain.atPoint(block).solid)
  const { buildings } = new Policy(task)
  return ceiling !== undefined && buildings.includes(ceiling) && buildings.holds(cell) && !buildings.isCamp(cell)
}

/** @type {(task: TaskOf<'shelter'>, origin: Vec3) => Promise<Burrow>} with the bot on it, and able to shut it */
async function prepare(task, origin) {
  const { bot, terrain } = task
  const burrow = await goToSite(task, origin)
  burrow.spoil = LEVELS.map((down) => spoilOf(bot, terrain.atPoint(burrow.lid.offset(0, -down, 0))))
  if (lidAmong(bot) || burrow.spoil.some((item) => item && LIDS.includes(item))) return burrow
  await makeLid(task, String(burrow.spoil[0]))
  return prepare(task, origin)
}

/**
 * A server says only by refusing which land it protects, as vanilla does around the spawn.
 * @type {(task: TaskOf<'shelter'>, origin: Vec3) => Promise<Burrow>} with its first block dug
 */
async function breakGround(task, origin) {
  for (let refusals = 0; refusals < MOST_REFUSALS; refusals++) {
    const burrow = await prepare(task, origin)
    burrow.isBegun = true
    if (await breakBlock(task, burrow.lid, true)) return burrow
    task.body.memory.burrow = null
  }
  throw new Failure('refused', `The server does not let the bot dig in near ${spot(origin)}.`)
}

/** @type {(task: Task, burrow: Burrow) => Promise<void>} goes on from wherever it was interrupted */
async function digIn(task, burrow) {
  const { bot, body, terrain } = task
  const { lid } = burrow
  for (const block of LEVELS.map((down) => lid.offset(0, -down, 0))) {
    const isDown = () => bot.entity.position.y < block.y + 0.5
    if (isDown()) continue
    if (!terrain.atPoint(block).open && !(await breakBlock(task, block, true))) {
      throw new Failure('refused', `The bot could not dig in at ${spot(lid)}.`)
    }
    let ticks = 0
    await task.eachTick(() => (isDown() || ++ticks > FALL_TICKS ? true : steer(bot, block, true)))
    if (!isDown()) throw new Failure('stuck', `The bot did not get into its hole at ${spot(lid)}.`)
  }
  if (isWall(terrain.atPoint(lid))) return
  await task.until(() => lidAmong(bot, burrow.spoil), 2 * PICKUP_MS)
  const item = lidAmong(bot, burrow.spoil)
  if (!item) throw new Failure('missing_items', `There is nothing to shut the hole at ${spot(lid)} with.`)
  // A creature on the rim is in the way, and soon moves on.
  for (const end = performance.now() + PATIENCE_MS; !(await setAgainstAny(task, item, lid)); ) {
    if (performance.now() > end) throw new Failure('refused', `The bot could not shut its hole at ${spot(lid)}.`)
  }
  body.marks.spend(item)
}

/** Has a bot climb on one given item. */
class Refilling extends Policy {
  item = ''

  /** @type {Policy['build']} */
  build(_cell, _pile, put) {
    return put(this.item)
  }
}

/** @type {(task: Task, burrow: Burrow) => Promise<void>} */
async function takeOffLid(task, { lid }) {
  const { bot, terrain } = task
  const item = spoilOf(bot, terrain.atPoint(lid))
  const count = () => (item ? (countItems(bot)[item] ?? 0) : Infinity)
  const isFree = () =>
    !terrain.holdsBackLiquid(lid.x, lid.y, lid.z) && new Policy(task).isFreeToBreak(lid.x, lid.y, lid.z)
  const had = item ? count() : 0
  const isOurs = (await task.until(isFree, PATIENCE_MS)) && !new Policy(task).againstTaking(lid)
  if (!isOurs || !(await breakBlock(task, lid, true))) {
    throw new Failure('no_path', `Somebody or something is on the lid of the bot's shelter at ${spot(lid)}.`)
  }
  await task.until(() => count() > had, 2 * PICKUP_MS)
}

/** @type {(task: Task, burrow: Burrow) => Promise<void>} puts back each block that it dug, as it climbs on it */
async function climbOut(task, burrow) {
  const { bot, body, terrain } = task
  const { lid, spoil } = burrow
  if (!terrain.atPoint(lid).open && bot.entity.position.y < lid.y) await takeOffLid(task, burrow)
  for (const down of LEVELS.toReversed()) {
    const from = lid.offset(0, -down, 0)
    await settle(task)
    if (terrain.atPoint(from).floor) continue
    const item = fillingAmong(bot, [spoil[down], ...spoil])
    if (!item || bot.entity.position.y > from.y + 0.5) break
    const policy = Object.assign(new Refilling(task), { item })
    const climber = /** @type {import('../../motion/walker').Walker} */ (
      /** @type {unknown} */ ({ task, from, policy })
    )
    await pillar.perform(climber, /** @type {Stride} */ ({}))
    if (!terrain.atPoint(from).floor) throw new Failure('stuck', `The bot could not climb out at ${spot(lid)}.`)
    body.marks.spend(item)
  }
  body.memory.burrow = null
}

/**
 * Before any work that needs room. If the bot cannot leave as it came, that work has to dig its own way.
 * @param {Task} task
 */
async function vacate(task) {
  const burrow = burrowAround(task.body)
  try {
    if (burrow) await climbOut(task, burrow)
  } catch (error) {
    task.check()
    if (!(error instanceof Failure)) throw error
  }
  task.body.memory.burrow &&= null
}

/** @type {Skill<'shelter'>} */
async function shelter(task, { seconds }) {
  const { body, terrain } = task
  let burrow = burrowAround(body)
  if (!burrow && isIndoors(task)) {
    await task.sleep(seconds * 1000)
    return 'Stayed indoors.'
  }
  burrow ??= await breakGround(task, await settle(task))
  const { lid } = burrow
  try {
    await digIn(task, burrow)
    for (let ms = 0; ms < seconds * 1000 && burrowAround(body); ms += LOOK_MS) {
      if (!isWalled(terrain, lid)) throw new Failure('gone', `The shelter at ${spot(lid)} has been broken open.`)
      await digIn(task, burrow)
      await task.sleep(LOOK_MS)
    }
  } catch (error) {
    task.check()
    await vacate(task)
    throw error
  }
  return `Sheltered under the ground at ${spot(lid)}.`
}

/** @type {Skill<'leaveShelter'>} */
async function leaveShelter(task) {
  const burrow = burrowAround(task.body)
  if (!burrow) return 'The bot is in no shelter.'
  await climbOut(task, burrow)
  const hasWalked = burrow.origin.distanceTo(burrow.lid) <= LONGEST_WALK
  if (hasWalked) await walkLightly(task, within(feetIn(burrow.origin), task.body.marks.isPosted ? 0 : 3))
  return `Left the shelter at ${spot(burrow.lid)}.`
}

module.exports = { skills: { leaveShelter, shelter }, vacate }
