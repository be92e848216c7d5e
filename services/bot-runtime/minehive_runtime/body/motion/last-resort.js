// For a trip that has no path: the bot may bridge and open trapdoors, and digs the dirt or netherrack that it lacks.

const { Vec3 } = require('vec3')
const { breakBlock } = require('../hands/digging')
const { countItems, roomFor } = require('../world/items/inventory')
const { SOIL } = require('../world/marks')
const { cellOf } = require('../world/terrain/standing')
const { SIDES, cellKey } = require('../world/terrain/terrain')
const { Depths } = require('./depth')
const trapdoor = require('./moves/trapdoor')
const { NETHERRACK, Policy, SCAFFOLD } = require('./policy')
const { search } = require('./search')
const { Walker } = require('./walker')

const MOST_DIRT = 32
/** The path that is found afterwards starts elsewhere, and may take a little more. */
const SPARE_DIRT = 2
const EAGERNESS = 4
const [PATH_CELLS, SOIL_CELLS] = [3000, 1500]
const SOIL_SECONDS = 40
const PICKUP_MS = 2500
/** The ground at the goal is left whole, for the pillar and for a sapling. */
const CLEARANCE = 3
const GRASS = /^(short_grass|fern|snow|leaf_litter)$/
/** Higher than anyone jumps. */
const ALOFT = 2

/** @typedef {import('./goals').Goal} Goal */

/**
 * Whether digging the block under this cell gives dirt, and leaves only a dip that anyone can step out of.
 * @param {Policy} policy
 * @param {Point} cell
 */
function standsOnSoil(policy, { x, y, z }) {
  const { terrain } = policy
  const [feet, soil] = [terrain.at(x, y, z), terrain.at(x, y - 1, z)]
  const isSoil = policy.isInNether ? policy.spoilOf(soil) : SOIL.test(soil.name)
  if (!isSoil || !(feet.air || GRASS.test(feet.name)) || !terrain.at(x, y - 2, z).floor) return false
  if (SIDES.some(([dx, dz]) => !terrain.at(x + dx, y, z + dz).open)) return false
  return policy.clearingSeconds(soil, x, y - 1, z) < Infinity && !policy.buildings.surrounds({ x, y, z })
}

/**
 * Digs the top block of the soil nearby, from under the bot's own feet, so that it falls where the dirt does.
 * @param {Task} task
 * @param {number} wanted how much the bot should have to build with
 * @param {Point} goal
 * @param {() => boolean} shouldStop
 */
async function digDirt(task, wanted, goal, shouldStop) {
  const { bot, terrain } = task
  const item = new Policy(task).isInNether ? NETHERRACK : SCAFFOLD
  const carried = () => countItems(bot)[item] ?? 0
  /** @type {Set<number>} */
  const dug = new Set()
  for (let policy = new Policy(task); policy.scaffolds < wanted; policy = new Policy(task)) {
    if (roomFor(bot, item) === 0 || dug.size >= wanted + SPARE_DIRT || shouldStop()) return
    const start = cellOf(terrain, bot.entity.position)
    const path = await search(policy, start, {
      isEnd: (cell) =>
        Math.hypot(cell.x - goal.x, cell.z - goal.z) > CLEARANCE &&
        !dug.has(cellKey(cell.x, 0, cell.z)) &&
        standsOnSoil(policy, cell),
      heuristic: () => 0,
      allows: ({ seconds, pile }) => seconds < SOIL_SECONDS && !pile,
      cells: SOIL_CELLS,
    })
    if (!path || (await new Walker(() => new Policy(task), start, path, shouldStop).walk()) !== 'arrived') return
    const { x, y, z } = path.at(-1) ?? start
    dug.add(cellKey(x, 0, z))
    // Somebody may have built there meanwhile.
    if (!standsOnSoil(new Policy(task), { x, y, z })) continue
    const had = carried()
    if (!(await breakBlock(task, { x, y: y - 1, z }, true, item))) return
    if (item === NETHERRACK) task.body.memory.spoil.add(item)
    if (!(await task.until(() => carried() > had && bot.entity.onGround, PICKUP_MS))) return
  }
}

/** @type {(policy: Policy, start: Point, goal: Goal) => ReturnType<typeof search>} one that heads straight for it */
function quickSearch(policy, start, goal) {
  return search(policy, start, {
    isEnd: (cell) => goal.isEnd(cell),
    heuristic: (cell) => goal.heuristic(cell) * EAGERNESS,
    allows: () => true,
    cells: PATH_CELLS,
  })
}

/**
 * Whether the goal is higher up a tree than the bot can pile up, with no way there in sight. Making sure that there is
 * none at all takes ten times as long.
 * @type {(task: Task, start: Point, goal: Goal) => Promise<boolean>}
 */
async function isOutOfReachAloft(task, start, goal) {
  const { point, range = 0 } = goal
  const { terrain } = task
  const blocks = point ? [point, { ...point, y: point.y - 1 }] : []
  const wood = blocks.find((block) => terrain.atPoint(block).log || terrain.atPoint(block).foliage)
  const height = point && wood ? new Depths(terrain).over(point) - range : 0
  if (!wood || height < ALOFT) return false
  const policy = new Policy(task)
  if (policy.scaffolds >= height || policy.buildings.includes(new Vec3(wood.x, wood.y, wood.z).floor())) return false
  return !(await quickSearch(policy, start, goal))
}

/**
 * Nothing is dug unless dirt would get the bot there.
 * @param {Task} task
 * @param {Point} start
 * @param {Goal} goal
 * @param {() => boolean} shouldStop
 * @returns {Promise<boolean>} whether another search is worth it
 */
async function equipFor(task, start, goal, shouldStop) {
  const { leeway } = task
  const policy = new Policy(task, { ...leeway, mayBridge: task.mayDig, mayOpenTrapdoors: true })
  const had = policy.scaffolds
  const mayDig =
    task.mayDig && policy.rules.dig && (policy.isInNether || !policy.keepsDirt) && task.bot.game.gameMode === 'survival'
  if (mayDig && goal.point) policy.scaffolds = Math.max(had, MOST_DIRT)
  const path = (await quickSearch(policy, start, goal)) ?? []
  const laid = path.filter(({ pile }) => pile === 'dirt')
  if (goal.point && laid.length > had) await digDirt(task, laid.length + SPARE_DIRT, goal.point, shouldStop)
  const startsBridging = !leeway.mayBridge && laid.some(({ y, from }) => y === from.y)
  const startsOpening = !leeway.mayOpenTrapdoors && path.some(({ move }) => move === trapdoor)
  leeway.mayBridge ||= startsBridging
  leeway.mayOpenTrapdoors ||= startsOpening
  return shouldStop() || startsBridging || startsOpening || new Policy(task).scaffolds > had
}

module.exports = { digDirt, equipFor, isOutOfReachAloft }
