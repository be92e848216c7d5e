// Going through a portal. No path leads into one, so the last step is steered.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { persist, takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { useOn } = require('../../hands/placing')
const { isSameCell, nearest, towards } = require('../../motion/goals')
const { steer } = require('../../motion/steering')
const { bringIntoView, travel } = require('../../motion/travel')
const { countItems } = require('../../world/items/inventory')
const { farEnds } = require('../../world/portals/far-end')
const { isDoorstep, isPortal, portalTouching, thresholdOf } = require('../../world/portals/sheets')
const { TOP_FACE, feetIn, middleOfFace } = require('../../world/terrain/sight')
const { SIDES } = require('../../world/terrain/terrain')
const { reachStation } = require('../use/stations')

const LIGHTER = 'flint_and_steel'
/** Vanilla takes 80 ticks, and a server may lag or have to make the far end first. */
const WAIT_TICKS = 400
const STEP_TICKS = 40
/** A player who has just come through must be out of the portal for 10 of the server's ticks. */
const COOLDOWN_MS = 1000
const ARRIVAL_MS = 30_000
const NEIGHBOURS_MS = 3000
const CLEAR_BLOCKS = 2
const STEP_OUT_SECONDS = 60
const ATTEMPTS = 3

/** @type {(task: Task, cell: Point) => Promise<boolean>} lights the frame whose lowest row has this cell */
async function lightPortal(task, cell) {
  const { bot, terrain } = task
  const sill = { x: cell.x, y: cell.y - 1, z: cell.z }
  /** @param {Point} feet */
  const isBefore = (feet) =>
    isDoorstep(terrain, cell, feet) && terrain.at(feet.x, feet.y - 1, feet.z).name !== 'obsidian'
  /** @param {Point} feet a bot that stood in the frame would be burnt, or carried off */
  const isOutside = (feet) => feetIn(feet).xzDistanceTo(feetIn(cell)) > 1.2 || isBefore(feet)
  if (!(await reachStation(task, sill, (feet) => isOutside(feet) && feet.y >= sill.y))) return false
  await hold(task, LIGHTER)
  bot.lookAt(middleOfFace(sill, TOP_FACE), true)
  await task.tick()
  return persist(task, () => {
    useOn(bot, sill, TOP_FACE)
    return takesEffect(task, () => isPortal(terrain, cell))
  })
}

/** @type {(task: TaskOf<'cross'>, cell: Point) => Promise<void>} A ghast's blast puts a portal out. */
async function relight(task, cell) {
  const { bot, body, terrain } = task
  const hasFrame = terrain.at(cell.x, cell.y - 1, cell.z).name === 'obsidian' && terrain.atPoint(cell).open
  const lacks = !hasFrame ? 'is gone' : !countItems(bot)[LIGHTER] ? `has gone out, and the bot has no ${LIGHTER}` : null
  const obstacle = lacks ?? body.rules.againstChanging(cell)
  if (obstacle || !(await lightPortal(task, cell)))
    throw task.failure('unlit', `The portal at ${spot(cell)} ${obstacle ?? 'has gone out, and does not light again'}.`)
}

/**
 * The cells by which the bot may enter: those that are known to lead to a portal, if there are any.
 * @param {TaskOf<'cross'>} task
 * @param {Point} block
 * @param {boolean} stays
 */
async function entrancesAt(task, block, stays) {
  const { body, terrain } = task
  const { portals } = body
  await bringIntoView(task, block)
  // A portal that someone has put out at home is left out.
  if (!isPortal(terrain, block) && portals.farSide === 'overworld') await relight(task, block)
  if (!isPortal(terrain, block)) throw task.failure('unlit', `The portal at ${spot(block)} has gone out.`)
  const threshold = thresholdOf(terrain, block)
  portals.note(threshold)
  const allowed = threshold.filter((cell) => !portals.againstEntering(cell, stays))
  if (allowed.length === 0)
    throw new Failure('not_allowed', `The portal at ${spot(block)} ${portals.againstEntering(threshold[0], stays)}.`)
  const linked = allowed.filter((cell) => farEnds(cell, portals.farSide, portals.knownIn(portals.farSide)).length > 0)
  return linked.length > 0 ? linked : allowed
}

/**
 * Of the portal that is named or, if that has gone out, of the nearest other.
 * @param {TaskOf<'cross'>} task
 * @param {Point | undefined} named
 * @param {boolean} stays
 */
async function findEntrances(task, named, stays) {
  const { portals } = task.body
  let failure = new Failure('none_nearby', 'There is no lit portal in view. !buildPortal makes one.')
  try {
    if (named) return await entrancesAt(task, feetIn(named).floor(), stays)
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'unlit') throw error
    failure = error
  }
  const nearby = await portals.nearby(task)
  // Where another portal leads was not judged before the bot came.
  const isFree = (/** @type {Point} */ block) =>
    !portals.againstEntering(block, stays || portals.farSide === 'overworld')
  const chosen = nearby.find(isFree) ?? (named ? undefined : nearby[0])
  if (!chosen) throw failure
  return entrancesAt(task, chosen, stays)
}

/** @type {(task: Task, entrances: Point[]) => Promise<boolean>} whether it is in another dimension now */
async function enter(task, entrances) {
  const { bot, body, terrain } = task
  const { dimension } = body.locator
  /** @param {Point} feet */
  const entranceFrom = (feet) => entrances.find((cell) => isDoorstep(terrain, cell, feet))
  const doorsteps = towards(
    feetIn(entrances[0]),
    1,
    (feet) => !!entranceFrom(feet) && terrain.canStand(feet.x, feet.y, feet.z),
  )
  const hasLeft = () => body.locator.dimension !== dimension
  let trip = await travel(task, doorsteps, { shouldStop: hasLeft })
  // The land before the portal may still be on its way, or another bot may have stood in it.
  for (let tries = 1; tries < ATTEMPTS && trip !== 'arrived' && !hasLeft(); tries++) {
    await task.sleep(NEIGHBOURS_MS)
    trip = await travel(task, doorsteps, { shouldStop: hasLeft })
  }
  if (hasLeft()) return true
  if (trip !== 'arrived') throw new Failure('no_path', `There is no way to the portal at ${spot(entrances[0])}.`)
  await task.sleep(COOLDOWN_MS)
  const entrance = entranceFrom(bot.entity.position.offset(0, 0.2, 0).floor())
  if (!entrance) return false
  let [outside, inside] = [0, 0]
  return task.eachTick(() => {
    if (hasLeft()) return true
    const { position } = bot.entity
    steer(bot, entrance, true)
    bot.setControlState('jump', position.y < entrance.y - 0.1)
    const isLate = isSameCell(position.floored(), entrance) ? ++inside > WAIT_TICKS : ++outside > STEP_TICKS
    return isLate || !isPortal(terrain, entrance) ? false : undefined
  })
}

/** @type {(task: Task) => Promise<void>} far enough to leave room for those who follow, if there is such room */
async function stepOut(task) {
  const { bot, terrain } = task
  const block = portalTouching(terrain, bot.entity.position)
  if (!block) return
  const threshold = thresholdOf(terrain, block)
  for (const blocks of [CLEAR_BLOCKS, 1]) {
    /** @param {Point} feet */
    const isClear = ({ x, y, z }) =>
      terrain.canStand(x, y, z) && threshold.every((cell) => Math.hypot(cell.x - x, cell.z - z) >= blocks)
    if ((await travel(task, nearest(isClear), { detourSeconds: STEP_OUT_SECONDS })) === 'arrived') return
  }
  throw new Failure('no_path', `Found no way out of the portal at ${spot(block)}.`)
}

/** @type {Skill<'cross'>} */
async function cross(task, { to, portal, stays }) {
  const { bot, body, terrain } = task
  const { portals, locator } = body
  const hasLand = () =>
    SIDES.every(([dx, dz]) => terrain.atPoint(bot.entity.position.offset(8 * dx, 0, 8 * dz)).template)
  portals.crossing = { stays }
  try {
    for (let attempt = 0; locator.dimension !== to; attempt++) {
      if (attempt === ATTEMPTS)
        throw task.failure('not_carried', `The portal did not take the bot to ${to}. The server may not allow that.`)
      await enter(task, await findEntrances(task, portal, stays))
    }
    if (!(await task.until(() => portals.hasArrived && bot.health > 0, ARRIVAL_MS)))
      throw new Failure('no_answer', `The server did not send the land of ${to}.`)
    const arrival = portalTouching(terrain, bot.entity.position)
    if (arrival) task.report(() => ({ portal: { ...thresholdOf(terrain, arrival)[0] } }))
    await task.until(hasLand, NEIGHBOURS_MS)
    await stepOut(task)
  } finally {
    portals.crossing = null
  }
  return `Came out at ${spot(bot.entity.position)} in ${to}.`
}

module.exports = { LIGHTER, lightPortal, skills: { cross } }
