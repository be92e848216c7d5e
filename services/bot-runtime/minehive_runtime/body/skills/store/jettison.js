// Throwing things away where the bot stands, even in a shaft.

const { JUNK_WORTH } = require('../../core/constants.json')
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

const THROW_BLOCKS = 2.8
const DETOUR_SECONDS = 10
/** What lies at the bot's feet takes a freed slot at once, so making room may take several tosses. */
const ROUNDS = 4
const JUNK = Object.entries(JUNK_WORTH).map(([names, worth]) => ({ pattern: new RegExp(`^(${names})$`), worth }))

/** @param {Stack} stack 0 if it is no junk */
const worthOf = ({ name, count }) => count * (JUNK.find(({ pattern }) => pattern.test(name))?.worth ?? 0)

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
 * Turns to where a toss lands out of reach, after digging or walking if need be.
 * @param {Task} task
 * @param {Items} items
 */
async function faceAway(task, items) {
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
  await task.body.windows.confirm(task)
}

/**
 * @param {Task} task
 * @param {Items} items
 * @param {Stack[]} stacks to take them from
 * @returns {Promise<Items>} what left the inventory
 */
async function throwAway(task, items, stacks) {
  const before = countItems(task.bot)
  await task.body.windows.clickThrough(task, toss(stacks, items))
  return surplus(before, countItems(task.bot))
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
  if (Object.keys(items).some((name) => carried[name])) {
    await faceAway(task, items)
    // Taking from the smallest stack first empties a slot with the fewest items.
    const stacks = allStacks(task.bot).sort((a, b) => a.count - b.count)
    discarded = await throwAway(task, items, stacks)
    if (isEmpty(discarded)) throw new Failure('refused', 'The server did not allow the toss.')
  }
  return `Threw away ${amounts(discarded)}.`
}

/**
 * The junk of least worth that has to go for the items to fit: one stack for each slot.
 * @param {Task} task
 * @param {Items} items
 * @param {number} freed
 */
function junkInTheWay({ bot, needed, keep }, items, freed) {
  if (!needed) return []
  const empty = bot.inventory.emptySlotCount()
  let lacking = -empty - freed
  for (const [name, count] of Object.entries(items)) {
    const stackSize = bot.registry.itemsByName[name]?.stackSize ?? 1
    lacking += Math.max(0, empty + Math.ceil((count - roomFor(bot, name)) / stackSize))
  }
  if (lacking <= 0) return []
  const kept = keptItems(bot)
  const spare = bot.inventory
    .items()
    .filter(({ name }) => !needed.includes(name) && !keep.has(name) && !items[name] && !kept[name])
  const junk = spare.filter((stack) => worthOf(stack) > 0)
  return junk.sort((a, b) => worthOf(a) - worthOf(b)).slice(0, lacking)
}

/**
 * In a step of the hive, throws junk away if the items would not fit.
 * @param {Task} task
 * @param {Items} items
 * @param {number} freed slots that the work itself empties first
 */
async function makeRoom(task, items, freed = 0) {
  const junk = () => junkInTheWay(task, items, freed)
  const { thrownAway: before } = task
  for (let round = 1; round <= ROUNDS && junk().length > 0; round++) {
    await faceAway(task, tally(junk()))
    // Only now are the stacks known: what the bot dug up for a slot to throw into may have joined them.
    const thrown = await throwAway(task, tally(junk()), junk())
    task.thrownAway = sum(task.thrownAway, thrown)
    if (round === ROUNDS && isEmpty(surplus(task.thrownAway, before))) {
      throw new Failure('refused', 'The server did not allow the toss.')
    }
  }
}

module.exports = { makeRoom, skills: { jettison } }
