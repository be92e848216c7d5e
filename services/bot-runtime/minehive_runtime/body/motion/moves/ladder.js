// A whole ladder or vine is one move, from standing to standing, so that a bot never comes to rest on a rung.
// A trapdoor on a ladder is opened on the way, and put back as it was.

const { occupies, otherPlayers } = require('../../world/players')
const { SIDES } = require('../../world/terrain/terrain')
const { openDoor, shutDoors } = require('../doors')
const { TICKS_PER_MOVE, run } = require('../running')
const { steer } = require('../steering')
const walk = require('./walk')

/** Seconds for each block. */
const [UP, DOWN] = [0.43, 0.34]
const TICKS_PER_BLOCK = 12
/** From this far below its exit, a bot that leans that way is stopped by the floor there, and climbs on. */
const LEAN_FROM = 0.6
/** Further from the wall than this, a bot does not stand on a ladder's upper edge. */
const OFF_THE_EDGE = 0.15
/** With its feet this far under a trapdoor, a bot is clear of it and can reach it. */
const UNDER_HATCH = 2.1

/**
 * @typedef {import('.').Exits} Exits
 * @typedef {(exits: Exits, x: number, y: number, z: number) => boolean} CellTest
 */

/** @type {CellTest} whether it holds a trapdoor that carries on the ladder under it, once it is open */
function isHatch(exits, x, y, z) {
  const { trapdoor, facing } = exits.at(x, y, z)
  if (!trapdoor) return false
  const below = exits.at(x, y - 1, z)
  return below.ladder && below.facing === facing && exits.policy.mayUse({ x, y, z })
}

/** @type {CellTest} */
function isRung(exits, x, y, z) {
  const { ladder, vine, trapdoor } = exits.at(x, y, z)
  return ladder || vine || (trapdoor && isHatch(exits, x, y, z))
}

/** @type {CellTest} whether a body fits, beside what it climbs */
const fitsIn = (exits, x, y, z) =>
  [y, y + 1].every((y) => {
    const { open, scaffolding, trapdoor } = exits.at(x, y, z)
    return (open && !trapdoor) || scaffolding || isRung(exits, x, y, z)
  })

/**
 * Whether a trapdoor at the top of a ladder, once open, stands between the ladder and a column beside it.
 * @type {(exits: Exits, top: Point, dx: number, dz: number) => boolean}
 */
function isBehindHatch(exits, { x, y, z }, dx, dz) {
  const { leaf } = exits.at(x, y - 1, z)
  return [y, y + 1].some((y) => exits.at(x, y, z).trapdoor) && leaf.x * dx + leaf.z * dz > 0
}

/**
 * Into the foot of a ladder or of scaffolding, up and off to the side, or in from above. The lowest rung may be missing.
 * @type {import('.').Move['offer']}
 */
function offer(exits, x, z) {
  const { from } = exits
  const [dx, dz] = [x - from.x, z - from.z]
  const [feet, head] = [exits.at(x, from.y, z), exits.at(x, from.y + 1, z)]
  const isAtFoot = (feet.ladder || head.ladder || feet.scaffolding) && !head.trapdoor
  if (isAtFoot && exits.at(x, from.y - 1, z).floor && fitsIn(exits, x, from.y, z)) exits.add(x, from.y, z, walk.SECONDS)

  for (let y = from.y + 2; isRung(exits, from.x, y - 1, from.z) && fitsIn(exits, from.x, y, from.z); y++) {
    const canStepOff = exits.at(x, y - 1, z).floor && exits.at(x, y, z).open && exits.at(x, y + 1, z).open
    if (!canStepOff || isBehindHatch(exits, { x: from.x, y, z: from.z }, dx, dz)) continue
    if (exits.mayPass(from.x, from.z, y, from.y)) exits.add(x, y, z, walk.SECONDS + (y - from.y) * UP)
  }

  if (!isRung(exits, x, from.y - 1, z) || !fitsIn(exits, x, from.y, z)) return
  let y = from.y - 1
  while (isRung(exits, x, y - 1, z)) y--
  if (exits.at(x, y - 1, z).open) y--
  const { floor, name } = exits.at(x, y - 1, z)
  if (!floor || name === 'farmland' || isBehindHatch(exits, { x, y: from.y, z }, -dx, -dz)) return
  if (exits.mayPass(x, z, from.y, y)) exits.add(x, y, z, walk.SECONDS + (from.y - y) * DOWN)
}

/**
 * @param {import('.').Walker} walker
 * @param {() => boolean} hasPaused ends the climb halfway
 * @returns {Promise<'arrived' | 'stumbled' | 'paused'>}
 */
function climb({ task, from, to }, hasPaused = () => false) {
  const { bot, terrain } = task
  const isUp = to.y > from.y
  const { x, z } = isUp ? from : to
  const ground = to.y - 1 + terrain.at(to.x, to.y - 1, to.z).top
  const [lowest, highest] = isUp ? [from.y + 1, to.y - 1] : [to.y + 1, from.y - 1]
  let ticksLeft = TICKS_PER_MOVE + Math.abs(to.y - from.y) * TICKS_PER_BLOCK
  return task.eachTick(() => {
    const { position, onGround } = bot.entity
    if (hasPaused()) return 'paused'
    const isOver = Math.hypot(to.x + 0.5 - position.x, to.z + 0.5 - position.z) < 0.4
    if (onGround && isOver && Math.abs(position.y - ground) < 0.3) return 'arrived'
    const { leaf, vine } = terrain.at(x, Math.min(highest, Math.max(lowest, Math.floor(position.y))), z)
    // Whoever jumps or pushes against anything on a ladder climbs, and whoever does not slides down.
    if (!isUp) steer(bot, { x: x - leaf.x * OFF_THE_EDGE, y: to.y, z: z - leaf.z * OFF_THE_EDGE }, true)
    else steer(bot, position.y > ground - LEAN_FROM ? to : { x: x + leaf.x, y: to.y, z: z + leaf.z }, true)
    bot.setControlState('jump', isUp && position.y < (vine ? ground : from.y + 1))
    return --ticksLeft > 0 ? undefined : 'stumbled'
  })
}

/**
 * Works a trapdoor without sliding away from it. Sneaking would hold the bot too, but a click would then place a block.
 * @type {(task: Task, work: Promise<void>) => Promise<void>}
 */
async function holdingOn(task, work) {
  const { bot } = task
  const { y } = bot.entity.position
  let isDone = false
  const hanging = task.eachTick(() => {
    bot.setControlState('jump', !bot.entity.onGround && bot.entity.position.y < y - 0.1)
    return isDone || undefined
  })
  await Promise.all([hanging, work.finally(() => (isDone = true))])
}

/** @type {import('.').Move['perform']} */
async function perform(walker, to) {
  const { task, from } = walker
  const { bot, terrain } = task
  if (to.y === from.y) return run(walker)
  const isUp = to.y > from.y
  const { x, z } = isUp ? from : to
  const levels = Array.from({ length: Math.abs(to.y - from.y) + 2 }, (_, n) => Math.min(from.y, to.y) + n)
  const shut = levels.filter((y) => terrain.at(x, y, z).trapdoor && !terrain.at(x, y, z).opened)
  for (const y of isUp ? shut : shut.reverse()) {
    const hatch = { x, y, z }
    const height = () => y - bot.entity.position.y
    const isNear = () => (isUp ? height() < UNDER_HATCH : height() > -2.1)
    if (!isNear() && (await climb(walker, isNear)) !== 'paused') return 'stumbled'
    if (otherPlayers(bot).some((feet) => occupies(feet, { x, y: y + 1, z }))) return 'stumbled'
    await holdingOn(task, openDoor(task, hatch))
    if (!terrain.atPoint(hatch).opened) return 'changed'
    // The end of the ladder may be out of the trapdoor's reach.
    const isPast = () => (isUp ? height() < -1.4 : height() > UNDER_HATCH)
    if (isUp && to.y <= y + 2) continue
    const progress = await climb(walker, isPast)
    if (progress !== 'paused') return progress
    await holdingOn(task, shutDoors(task, []))
  }
  return (await climb(walker)) === 'arrived' ? 'arrived' : 'stumbled'
}

module.exports = { directions: SIDES, offer, perform }
