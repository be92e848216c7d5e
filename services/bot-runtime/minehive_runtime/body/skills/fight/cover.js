// Walls that a bot puts round itself to heal in, and takes down again. A blaze shoots only at whom it sees.

const { breakBlock } = require('../../hands/digging')
const { holdOf, reaches, setAgainstAny } = require('../../hands/set-block')
const { Policy } = require('../../motion/policy')
const { steer } = require('../../motion/steering')
const { hazardOf } = require('../../senses/hazards')
const { creaturesWithin } = require('../../world/creatures')
const { countItems } = require('../../world/items/inventory')
const { occupies } = require('../../world/players')
const { feetIn } = require('../../world/terrain/sight')
const { cellOf } = require('../../world/terrain/standing')
const { SIDES } = require('../../world/terrain/terrain')

/** The quickest to take down first. */
const MATERIALS = ['netherrack', 'dirt', 'granite', 'diorite', 'andesite', 'tuff', 'cobblestone', 'cobbled_deepslate']
/** A bot that is further than this from the middle of its cell reaches into the next. */
const OFF_MIDDLE = 0.2
const CENTRING_TICKS = 20

/** @type {(state: State) => boolean} */
const isGap = ({ air, name }) => air || name.endsWith('fire')

/** @type {(terrain: Terrain, cell: Point) => Point[]} those that are open, each after the one that it rests on */
function gapsAround(terrain, { x, y, z }) {
  const walls = SIDES.flatMap(([dx, dz]) => [0, 1].map((up) => ({ x: x + dx, y: y + up, z: z + dz })))
  const roof = { x, y: y + 2, z }
  const eaves = isGap(terrain.atPoint(roof)) && !holdOf(terrain, roof) ? [{ x: x + 1, y: y + 2, z }] : []
  return [...walls, ...eaves, roof].filter((cell) => isGap(terrain.atPoint(cell)))
}

/** @type {(task: Task) => string[]} one entry for each block. What a goal needs comes back, so it will do too. */
function materialsOf({ bot }) {
  const carried = countItems(bot)
  return MATERIALS.flatMap((item) => Array(carried[item] ?? 0).fill(item))
}

/** @type {(task: Task) => (cell: Point) => boolean} whether the bot can wall itself in there */
function coverSites(task) {
  const { bot, terrain } = task
  const [policy, stock, others] = [new Policy(task), materialsOf(task).length, creaturesWithin(bot, 16)]
  return (cell) => {
    if (!terrain.canStand(cell.x, cell.y, cell.z) || terrain.at(cell.x, cell.y - 1, cell.z).top < 1) return false
    const gaps = gapsAround(terrain, cell)
    /** @param {Point} block */
    const isFree = (block) => !others.some(({ position }) => occupies(position, block))
    return (
      gaps.length <= stock &&
      isFree(cell) &&
      gaps.every((gap) => policy.mayBuildIn(gap) && isFree(gap) && (gap.y > cell.y || holdOf(terrain, gap)))
    )
  }
}

/** @type {(task: Task) => boolean} */
const isCovered = ({ bot, terrain }) => gapsAround(terrain, cellOf(terrain, bot.entity.position)).length === 0

/** @type {(task: Task) => Promise<boolean>} puts up one more block around the bot, if it can */
async function addCover(task) {
  const { bot, body, terrain } = task
  const cell = cellOf(terrain, bot.entity.position)
  const isCentred = () => bot.entity.position.xzDistanceTo(feetIn(cell)) < OFF_MIDDLE
  let ticks = 0
  if (!isCentred()) await task.eachTick(() => (isCentred() || ++ticks > CENTRING_TICKS ? true : steer(bot, cell, true)))
  const [[gap], [item]] = [gapsAround(terrain, cell), materialsOf(task)]
  if (!gap || !item) return false
  // Noted first, since the task may be stopped between the click and its effect.
  body.memory.cover.push({ block: gap, item })
  return setAgainstAny(task, item, gap)
}

/** @type {(task: Task) => Point[]} the blocks that the bot has put up and that still stand */
function ownCover({ body: { memory }, terrain }) {
  memory.cover = memory.cover.filter(({ block, item }) => terrain.atPoint(block).name === item)
  return memory.cover.map(({ block }) => block)
}

/** @type {(task: Task, block: Point) => Promise<void>} one that the server keeps is not tried again */
async function takeDown(task, block) {
  await breakBlock(task, block)
  task.body.memory.cover = task.body.memory.cover.filter((each) => each.block !== block)
}

/**
 * Takes down what is within reach. No path would lead through walls of cobblestone, so all other work begins with it.
 * @param {Task} task
 * @param {() => boolean} [shouldStop] is heeded once there is a way out
 */
async function leaveCover(task, shouldStop = () => hazardOf(task.bot, task.terrain) !== null) {
  const { bot, terrain } = task
  for (const block of ownCover(task)) {
    const cell = cellOf(terrain, bot.entity.position)
    if (SIDES.some(([dx, dz]) => terrain.canStand(cell.x + dx, cell.y, cell.z + dz)) && shouldStop()) return
    if (reaches(cell, block)) await takeDown(task, block)
  }
}

module.exports = { addCover, coverSites, isCovered, leaveCover, ownCover, takeDown }
