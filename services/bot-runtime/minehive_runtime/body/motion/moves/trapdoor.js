// One block on, up or down, past trapdoors: through a hatch over stairs or a short drop, or one that serves as a gate.
// Most trapdoors are ornaments, so this is a last resort. The ladder move deals with the one on its ladder.

const { BEHIND } = require('../../world/terrain/fittings')
const { SIDES } = require('../../world/terrain/terrain')
const { openDoor } = require('../doors')
const { TICKS_PER_MOVE } = require('../running')
const { steerExactly } = require('../steering')

const SECONDS = 1.5
/** The middle of what an open trapdoor leaves of its cell lies this far off the cell's own. */
const SWERVE = 0.094
const STEP_HEIGHT = 0.6

/**
 * @typedef {object} Passed a cell that the body goes through
 * @property {Point} cell
 * @property {number[]} crossed the [dx, dz] of the side by which it comes or goes there, if it does
 * @property {string} [half] that in which a shut trapdoor is under its feet or over its head all the while
 */

/** @type {(from: Point, to: Point) => Passed[]} */
function cellsPassed(from, to) {
  const level = Math.max(from.y, to.y)
  return [
    [from, to],
    [to, from],
  ].flatMap(([{ x, y, z }, other]) =>
    Array.from({ length: level + 2 - y }, (_, up) => ({
      cell: { x, y: y + up, z },
      crossed: y + up >= level ? [other.x - x, other.z - z] : [0, 0],
      half: from.y !== to.y ? undefined : up === 0 ? 'bottom' : 'top',
    })),
  )
}

/** @type {(state: State, passed: Passed, isOpen: boolean) => boolean} whether a trapdoor in that position lets it by */
function letsBy({ facing, text }, { crossed: [dx, dz], half }, isOpen) {
  const hinge = BEHIND[String(facing)]
  return isOpen ? hinge.x * dx + hinge.z * dz <= 0 : text.includes(`half=${half}`)
}

/** @type {import('.').Move['isPossible']} */
const isPossible = (policy) => policy.leeway.mayOpenTrapdoors === true

/** @type {import('.').Move['offer']} */
function offer(exits, x, z) {
  const { from, policy } = exits
  if (!exits.footing.floor || exits.feet.water) return
  for (let y = from.y + 1; y >= from.y - policy.maxDrop; y--) {
    const { floor, name } = exits.at(x, y - 1, z)
    if (!floor || name === 'farmland' || !exits.mayPass(x, z, from.y, y)) continue
    let trapdoors = 0
    const isFree = cellsPassed(from, { x, y, z }).every((passed) => {
      const state = exits.at(passed.cell.x, passed.cell.y, passed.cell.z)
      if (!state.trapdoor) return state.open
      trapdoors++
      return letsBy(state, passed, state.opened) || (letsBy(state, passed, !state.opened) && policy.mayUse(passed.cell))
    })
    if (isFree && trapdoors > 0) exits.add(x, y, z, SECONDS)
  }
}

/** @type {import('.').Move['perform']} */
async function perform({ task, from }, to) {
  const { bot, terrain } = task
  const isInTheWay = (/** @type {Passed} */ passed) => {
    const state = terrain.atPoint(passed.cell)
    return state.trapdoor && !letsBy(state, passed, state.opened)
  }
  const cells = cellsPassed(from, to)
  for (const passed of cells.filter(isInTheWay)) await openDoor(task, passed.cell)
  if (cells.some(isInTheWay)) return 'changed'

  const leaves = cells.filter(({ cell }) => cell.x === to.x && cell.z === to.z).map(({ cell }) => terrain.atPoint(cell))
  const { x, z } = leaves.find(({ trapdoor, opened }) => trapdoor && opened)?.leaf ?? { x: 0, z: 0 }
  const aim = { x: to.x + 0.5 - x * SWERVE, z: to.z + 0.5 - z * SWERVE }
  const ground = to.y - 1 + terrain.at(to.x, to.y - 1, to.z).top
  let ticksLeft = 2 * TICKS_PER_MOVE
  return task.eachTick(() => {
    const { position, onGround } = bot.entity
    const rise = ground - position.y
    if (onGround && Math.abs(rise) < 0.3 && Math.hypot(aim.x - position.x, aim.z - position.z) < 0.15) return 'arrived'
    steerExactly(bot, aim)
    bot.setControlState('jump', onGround && rise > STEP_HEIGHT)
    return --ticksLeft > 0 ? undefined : 'stumbled'
  })
}

module.exports = { directions: SIDES, isPossible, offer, perform, swingsTrapdoors: true }
