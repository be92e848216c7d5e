const { Vec3 } = require('vec3')
const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { persist, takesEffect } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { USABLE, useOn } = require('../../hands/placing')
const { nearest, towards } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const { isOccupied, occupies } = require('../../world/players')
const { FACES, feetIn, lineTo, middleOfFace } = require('../../world/terrain/sight')
const { SIDES, keyOf } = require('../../world/terrain/terrain')
const { aimBucket } = require('../use/buckets')

const ATTEMPTS = 3
/** Ground with this many cells to walk on is no pit. */
const OPEN_GROUND_CELLS = 24
const CLIMB_OUT_SECONDS = 20
/** A bot with rock all around this far above its feet is in a mine, and does not leave it for a place to build. */
const MINE_DEPTH = 4
const NEXT_DOOR_SECONDS = 2
const IN_THE_WAY = 1000
/** The faces to place against, by the side of the new block on which they lie. */
const SUPPORTS = { bottom: [1], top: [0], north: [3], south: [2], west: [5], east: [4], side: [2, 3, 4, 5] }

/**
 * @param {Terrain} terrain
 * @param {Vec3} cell
 * @param {keyof typeof SUPPORTS} side
 * @returns {{block: Vec3, face: number} | undefined} a face to place against, on that side if possible
 */
function supportFor(terrain, cell, side = 'bottom') {
  return [...SUPPORTS[side], 1, 2, 3, 4, 5, 0]
    .map((face) => ({ block: cell.minus(FACES[face]), face }))
    .find(({ block }) => terrain.atPoint(block).floor && !USABLE.test(terrain.atPoint(block).name))
}

/**
 * @param {Policy} policy
 * @param {Point} cell
 * @returns {Vec3[]} the cells beside it that have ground under them and nobody in them
 */
function spotsBeside(policy, { x, y, z }) {
  return SIDES.map(([dx, dz]) => new Vec3(x + dx, y, z + dz)).filter((beside) => {
    const support = supportFor(policy.terrain, beside)
    return support?.face === 1 && policy.mayLeaveBlockIn(beside)
  })
}

/**
 * A spot on open ground where a block is in nobody's way.
 * @param {Policy} policy
 * @param {Point} cell
 */
function openSpot(policy, cell) {
  const { terrain } = policy
  if (!terrain.canStand(cell.x, cell.y, cell.z)) return undefined
  const found = spotsBeside(policy, cell).find(({ x, y, z }) => {
    const { air, plant } = terrain.at(x, y, z)
    const openSides = SIDES.filter(([dx, dz]) => terrain.at(x + dx, y + 1, z + dz).open).length
    return (air || plant) && terrain.at(x, y + 1, z).open && openSides >= 3
  })
  return found && terrain.hasRoom(cell, OPEN_GROUND_CELLS) ? found : undefined
}

/**
 * A spot in close quarters. A niche in the wall, dug if need be, comes before the passage itself.
 * @param {Policy} policy
 * @param {Point} cell
 */
function tightSpot(policy, cell, worst = Infinity) {
  const { terrain } = policy
  /** @param {Point} beside */
  const drawback = ({ x, y, z }) => {
    const state = terrain.at(x, y, z)
    if (state.air || state.plant) return terrain.canStand(x, y, z) ? IN_THE_WAY : 0
    return terrain.at(x, y + 1, z).falls ? Infinity : policy.clearingSeconds(state, x, y, z)
  }
  return spotsBeside(policy, cell)
    .filter((beside) => drawback(beside) < worst)
    .sort((a, b) => drawback(a) - drawback(b))
    .at(0)
}

/** @type {(policy: Policy, cell: Point) => Vec3 | undefined} */
const niche = (policy, cell) => tightSpot(policy, cell, IN_THE_WAY)

/**
 * Goes to good ground, out of a pit if that is quick, and clears a spot.
 * @param {Task} task
 */
async function chooseSpot(task) {
  const { x, y, z } = await settle(task)
  const isInMine = SIDES.filter(([dx, dz]) => task.terrain.at(x + dx, y + MINE_DEPTH, z + dz).ground).length >= 3
  for (const find of [openSpot, niche, tightSpot]) {
    const detourSeconds = isInMine && find === openSpot ? NEXT_DOOR_SECONDS : CLIMB_OUT_SECONDS
    const policy = new Policy(task)
    const goal = nearest((cell) => find(policy, cell) !== undefined)
    if ((await travel(task, goal, { detourSeconds })) !== 'arrived') continue
    const cell = await settle(task)
    const now = new Policy(task)
    const found = find(now, cell) ?? tightSpot(now, cell)
    if (!found) continue
    if (!task.terrain.atPoint(found).air) await breakBlock(task, found, true)
    return found
  }
  throw new Failure('no_room', 'There is no free ground nearby to place a block on.')
}

/**
 * Goes to where the given cell can be built in.
 * @param {Task} task
 * @param {Vec3} target
 */
async function reachSpot(task, target) {
  const { terrain } = task
  const goal = towards(feetIn(target), 3, (cell) => {
    return !occupies(feetIn(cell), target) && lineTo(terrain, cell, target)?.length === 0
  })
  const requireFree = () => {
    const { name, template, air, plant, water } = terrain.atPoint(target)
    if (template && !air && !plant && !water)
      throw new Failure('no_room', `There is already ${name} at ${spot(target)}.`)
  }
  const rule = task.body.rules.againstChanging(target)
  if (rule) throw new Failure('not_allowed', `The block at ${spot(target)} ${rule}.`)
  requireFree()
  if ((await travel(task, goal)) !== 'arrived') throw new Failure('no_path', `There is no way to ${spot(target)}.`)
  requireFree()
  if (isOccupied(task.bot, target)) throw new Failure('no_room', `A player stands at ${spot(target)}.`)
  if (terrain.atPoint(target).plant) await breakBlock(task, target)
  return target
}

/** @type {Skill<'place', {clicked: {at: Point, had: number}}>} A click before an interruption may have worked. */
async function place(task, { item, position, here, side, is_for_user: isForUser, clicked }) {
  const { bot, body, terrain } = task
  task.keep.add(item)
  if (here) position ??= await settle(task)
  task.report(
    () => ({}),
    () => ({ position, clicked }),
  )
  /** @param {Point} cell */
  const placedAt = ({ x, y, z }) => {
    if (!isForUser) body.belongings.notePlaced({ x, y, z })
    else if (task.needed && item === 'chest') body.belongings.note({ x, y, z }, { set_up: true })
    if (!position) body.marks.notePlaced({ x, y, z }, item)
    task.report(() => ({ position: { x, y, z } }))
    return `Placed the ${item} at ${spot({ x, y, z })}.`
  }
  const carried = (await body.windows.confirm(task))[item] ?? 0
  if (clicked && carried < clicked.had) return placedAt(clicked.at)
  if (carried === 0) throw new Failure('missing_items', `There is no ${item} in the inventory.`)
  for (let attempt = 0; attempt < (position ? 1 : ATTEMPTS); attempt++) {
    const target = await (position
      ? reachSpot(task, new Vec3(position.x, position.y, position.z).floor())
      : chooseSpot(task))
    const support = supportFor(terrain, target, side)
    if (!support) throw task.failure('no_support', `There is no block beside ${spot(target)} to place against.`)
    const point = middleOfFace(support.block, support.face)
    const pours = item.endsWith('_bucket')
    if (pours && !(await aimBucket(task, point, item)))
      throw new Failure('no_path', `There is no view of ${spot(target)}.`)
    await hold(task, item)
    bot.lookAt(point, true)
    await task.tick()

    const before = terrain.atPoint(target)
    clicked = { at: target, had: carried }
    const click = () => {
      if (pours) bot.activateItem()
      else useOn(bot, support.block, support.face)
      return takesEffect(task, () => terrain.atPoint(target) !== before)
    }
    // A bucket that was emptied elsewhere would fill again at a second click.
    await (pours ? click() : persist(task, click))
    const left = (await body.windows.confirm(task))[item] ?? 0
    // Some items become a block of another name, such as a wall torch. Then the spent item tells whose block it is.
    const now = terrain.atPoint(target)
    if (now !== before && (now.name === item || left < carried)) return placedAt(target)
    task.refused.add(keyOf(target))
  }
  throw new Failure('refused', `The server did not allow placing the ${item} here.`)
}

module.exports = { chooseSpot, place, skills: { place } }
