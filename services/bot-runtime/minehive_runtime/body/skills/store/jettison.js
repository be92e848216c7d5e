// Throwing things away where the bot stands, even in a shaft.

const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { toss } = require('../../hands/clicks')
const { breakBlock } = require('../../hands/digging')
const { nearest } = require('../../motion/goals')
const { Policy } = require('../../motion/policy')
const { settle, travel } = require('../../motion/travel')
const {
  allStacks,
  countItems,
  isEmpty,
  keptItems,
  roomFor,
  sum,
  surplus,
  tally,
} = require('../../world/items/inventory')
const { otherPlayers } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { SIDES } = require('../../world/terrain/terrain')
const { aimToss } = require('../give/trajectory')
const { junkAmong } = require('./junk')

const THROW_BLOCKS = 2.8
const DETOUR_SECONDS = 10

/**
 * A toss that lands out of everyone's reach, behind the bot if possible.
 * @param {Task} task
 * @param {Vec3} feet
 */
function aimAway({ bot, terrain }, feet) {
  const { yaw } = bot.entity
  /** @param {[number, number]} side */
  const backwards = ([dx, dz]) => dx * Math.sin(yaw) + dz * Math.cos(yaw)
  const everyone = [feet, ...otherPlayers(bot)]
  for (const [dx, dz] of SIDES.toSorted((a, b) => backwards(b) - backwards(a))) {
    for (const height of [0, 1, -1]) {
      const aim = aimToss(terrain, feet, feet.offset(dx * THROW_BLOCKS, height, dz * THROW_BLOCKS), everyone)
      if (aim) return aim
    }
  }
  return undefined
}

/**
 * Digs a slot into the wall at the height of the eyes, deep enough to throw into.
 * @param {Task} task
 */
async function digSlot(task) {
  const { terrain } = task
  const cell = await settle(task)
  const policy = new Policy(task)
  const slots = SIDES.map(([dx, dz]) => [1, 2].map((depth) => cell.offset(dx * depth, 1, dz * depth)))
  /** @param {Vec3} block */
  const isDiggable = ({ x, y, z }) =>
    terrain.at(x, y - 1, z).floor &&
    !terrain.at(x, y + 1, z).falls &&
    policy.clearingSeconds(terrain.at(x, y, z), x, y, z) < Infinity
  for (const block of slots.find((slot) => slot.every(isDiggable)) ?? []) await breakBlock(task, block, true)
}

/**
 * @param {Task} task
 * @param {Items} items
 * @param {import('../../world/items/inventory').Stack[]} [stacks] to take them from
 * @returns {Promise<Items>} what left the inventory
 */
async function throwAway(task, items, stacks) {
  const { bot } = task
  await settle(task)
  if (!aimAway(task, bot.entity.position)) await digSlot(task)
  if (!aimAway(task, bot.entity.position)) {
    const goal = nearest((cell) => task.terrain.canStand(cell.x, cell.y, cell.z) && !!aimAway(task, feetIn(cell)))
    await travel(task, goal, { detourSeconds: DETOUR_SECONDS })
  }
  const aim = aimAway(task, bot.entity.position)
  if (!aim) throw new Failure('no_room', `There is no room to throw ${amounts(items)} out of reach.`)
  bot.look(aim.yaw, aim.pitch, true)
  await task.tick()
  const before = await task.body.windows.confirm(task)
  // Taking from the smallest stack first empties a slot with the fewest items.
  await task.body.windows.clickThrough(task, toss(stacks ?? allStacks(bot).sort((a, b) => a.count - b.count), items))
  const thrown = surplus(before, countItems(bot))
  if (isEmpty(thrown)) throw new Failure('refused', 'The server did not allow the toss.')
  return thrown
}

/** @type {Skill<'jettison'>} */
async function jettison(task, { items }) {
  /** @type {Items} */
  let discarded = {}
  task.report(
    () => ({ discarded }),
    () => (isEmpty(discarded) ? {} : { items: {} }),
  )
  const carried = await task.body.windows.confirm(task)
  if (Object.keys(items).some((name) => carried[name])) discarded = await throwAway(task, items)
  return `Threw away ${amounts(discarded)}.`
}

/**
 * In a step of the hive, throws away the junk of least worth if the items would not fit: one stack for each slot.
 * @param {Task} task
 * @param {Items} items
 * @param {number} freed slots that the work itself empties first
 */
async function makeRoom(task, items, freed = 0) {
  const { bot, needed, keep } = task
  if (!needed) return
  const empty = bot.inventory.emptySlotCount()
  let lacking = -empty - freed
  for (const [name, count] of Object.entries(items)) {
    const stackSize = bot.registry.itemsByName[name]?.stackSize ?? 1
    lacking += Math.max(0, empty + Math.ceil((count - roomFor(bot, name)) / stackSize))
  }
  if (lacking <= 0) return
  const kept = keptItems(bot)
  const spare = bot.inventory
    .items()
    .filter(({ name }) => !needed.includes(name) && !keep.has(name) && !items[name] && !kept[name])
  const stacks = junkAmong(spare).slice(0, lacking)
  if (stacks.length > 0) task.thrownAway = sum(task.thrownAway, await throwAway(task, tally(stacks), stacks))
}

module.exports = { makeRoom, skills: { jettison } }
