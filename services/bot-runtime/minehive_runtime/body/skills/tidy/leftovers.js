// Taking down what a bot has left standing: the rest of a tree, a pillar, a bridge, a table or a furnace.

const { stationSlots } = require('../../hands/moving-items')
const { harvestObstacle } = require('../../hands/tools')
const { towards, within } = require('../../motion/goals')
const { equipFor } = require('../../motion/last-resort')
const { Policy, SCAFFOLD } = require('../../motion/policy')
const { settle } = require('../../motion/travel')
const { blockTarget } = require('../../world/claims/claims')
const { roomFor } = require('../../world/items/inventory')
const { ALL_AROUND, connected } = require('../../world/terrain/clusters')
const { Daylight } = require('../../world/terrain/daylight')
const { FACES, feetIn } = require('../../world/terrain/sight')
const { SIDES } = require('../../world/terrain/terrain')
const { approach, canMineFrom, mine } = require('../gather/mining')
const { openAt } = require('../use/stations')
const { isPersonNear } = require('./people')
const { DETOUR_SECONDS, lightly, walkLightly } = require('./walking-lightly')

/** A person this near to a table or furnace may be using it, and one this near to a bridge may have crossed it. */
const [USER_BLOCKS, CROSSER_BLOCKS] = [6, 24]
const NEAR_BLOCKS = 6
const KEEPS_ITEMS = /furnace|smoker|brewing_stand/
/** What is no higher over the ground takes no climbing. */
const OVERHEAD_BLOCKS = 3

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(policy: Policy, block: Mark) => boolean} whether it is rock that passes for a wall, though the swarm laid it all */
function isOwnRubble({ task: { body }, terrain, buildings }, block) {
  if (block.kind !== 'pillar' || !terrain.atPoint(block).built || buildings.covers({ ...block, y: block.y + 1 }))
    return false
  const pile = [...connected(block, ALL_AROUND, (cell) => terrain.atPoint(cell).built).values()]
  const bearsFitting = FACES.some((face) => terrain.atPoint(face.offset(block.x, block.y, block.z)).fitting)
  return !bearsFitting && pile.every((cell) => body.marks.isLaidAt(cell))
}

/** @type {(policy: Policy, block: Mark) => boolean} */
function mayTake(policy, block) {
  const { body } = policy.task
  const { x, y, z, name } = block
  if (body.claims.rival(blockTarget(name, block)) || !policy.isFreeToBreak(x, y, z)) return false
  // Where the block took the place of air, whatever flows in would have done so anyway.
  if (block.kind !== 'pillar' && !policy.isSafeToBreak(x, y, z)) return false
  return isOwnRubble(policy, block) ? !body.rules.againstBreaking(name, block) : !policy.againstTaking(block)
}

/** @type {(task: Task, block: Mark) => {older: Mark[], newer: Mark[]}} the blocks of its bridge that it touches */
function neighboursOf({ body }, block) {
  const laid = body.marks.of('pillar')
  /** @param {Mark} other */
  const touches = ({ x, y, z }) => y === block.y && Math.abs(x - block.x) + Math.abs(z - block.z) === 1
  const age = laid.indexOf(block)
  return { older: laid.slice(0, age).filter(touches), newer: laid.slice(age + 1).filter(touches) }
}

/** @type {(terrain: Terrain, block: Point) => boolean} */
const isSpan = (terrain, { x, y, z }) => !terrain.at(x, y - 1, z).floor

/**
 * A pillar comes down from its top, and a bridge from the end that was laid last.
 * @type {(policy: Policy, block: Mark) => boolean}
 */
function mayLower(policy, block) {
  const { task, terrain } = policy
  const { body } = task
  const { x, y, z } = block
  const above = terrain.at(x, y + 1, z)
  if (above.floor && !above.foliage && !above.log) return false
  if (FACES.some((face) => terrain.atPoint(face.offset(x, y, z)).lava)) return false
  const leans = SIDES.some(
    ([dx, dz]) => terrain.at(x + dx, y, z + dz).ground && !body.marks.at({ x: x + dx, y, z: z + dz }),
  )
  // It may be the only way back to where the bot was sent.
  if (body.marks.isPosted && (leans || isSpan(terrain, block))) return false
  const { older, newer } = neighboursOf(task, block)
  if (newer.some((other) => isSpan(terrain, other))) return false
  const isBridge = isSpan(terrain, block) && (leans || older.length > 0)
  return !(isBridge && isPersonNear(body, block, CROSSER_BLOCKS)) && mayTake(policy, block)
}

/** @type {(policy: Policy, block: Mark) => boolean} if nobody is using it, as far as can be seen from outside */
function mayPackUp(policy, block) {
  const { bot, body, terrain } = policy.task
  return (
    body.rules.isOurs(block) &&
    !body.belongings.at(block)?.load &&
    !terrain.atPoint(block).template?.getProperties().lit &&
    !isPersonNear(body, block, USER_BLOCKS) &&
    !harvestObstacle(bot, block.name) &&
    roomFor(bot, block.name) > 0 &&
    mayTake(policy, block)
  )
}

/** @type {(task: Task, block: Mark) => Promise<void>} A trip would dig dirt too, but only after a long search in vain. */
async function prepareClimb(task, block) {
  const { bot, terrain } = task
  const ground = { x: block.x, y: new Daylight(terrain).skyline(block.x, block.z), z: block.z }
  const isNear = (/** @type {Point} */ cell) => Math.hypot(cell.x - block.x, cell.z - block.z) < NEAR_BLOCKS
  const height = block.y - Math.max(ground.y, isNear(bot.entity.position) ? bot.entity.position.y : ground.y)
  if (height <= OVERHEAD_BLOCKS + new Policy(task).scaffolds) return
  await walkLightly(task, towards(feetIn(ground), NEAR_BLOCKS, isNear))
  const goal = towards(feetIn(block), 1, (cell) => canMineFrom(terrain, cell, block))
  await equipFor(task, await settle(task), goal, () => false)
}

/** @type {(task: Task, block: Mark) => Promise<boolean>} */
async function getAt(task, block) {
  const [footing] = block.kind === 'pillar' && isSpan(task.terrain, block) ? neighboursOf(task, block).older : []
  if (footing) return walkLightly(task, within(feetIn(footing).offset(0, 1, 0), 0))
  if (block.kind === 'station') return (await approach(task, block, { detourSeconds: DETOUR_SECONDS })) === 'arrived'
  const { keep } = task
  // The dirt that a goal has a use for comes back with the pillar.
  task.keep = new Set([...keep].filter((item) => item !== SCAFFOLD))
  try {
    await prepareClimb(task, block)
    return (await approach(task, block)) === 'arrived'
  } finally {
    task.keep = keep
  }
}

/** @type {(task: Task, block: Mark, drops: Entity[]) => Promise<boolean>} adds to `drops` */
async function takeDown(task, block, drops) {
  if (!(await getAt(task, block))) return false
  if (!task.body.marks.holds(block)) return true
  const dropped = mayTake(new Policy(task), block) && (await mine(task, block))
  if (dropped) drops.push(...dropped)
  return Boolean(dropped)
}

/** @type {(task: Task, block: Mark, drops: Entity[]) => Promise<boolean>} */
function packUp(task, block, drops) {
  return lightly(task, async () => {
    if (KEEPS_ITEMS.test(block.name)) {
      const window = await openAt(task, { label: block.name, wants: ({ name }) => name === block.name }, block)
      const isEmpty = stationSlots(window).every((slot) => !window.slots[slot])
      await task.body.windows.tidy()
      if (!isEmpty) return false
    }
    return mayPackUp(new Policy(task), block) && takeDown(task, block, drops)
  })
}

module.exports = { mayLower, mayPackUp, mayTake, packUp, takeDown }
