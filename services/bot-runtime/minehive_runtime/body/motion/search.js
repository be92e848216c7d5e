const { SLICE_MS, nextTurn } = require('../core/time-slices')
const { FACES } = require('../world/terrain/sight')
const { Depths, throughRock } = require('./depth')
const { movesFrom, standingIn } = require('./moves')
const { COSTS, Policy } = require('./policy')

// @ts-expect-error: the package has no types for its search on its own
const AStar = require('mineflayer-pathfinder/lib/astar')

/** Bounds the time and memory of a search for a place that cannot be reached. */
const MAX_CELLS = 20_000
/** In solid rock every way is dear and a fair search drowns. The next ones head ever straighter for the goal. */
const EAGERNESS = [1, 4, 16]
/** For a long way into or out of a mine. */
const MINE_CELLS = 4000
const MINE_EAGERNESS = 3
const NEXT_DOOR = 4
/** Seconds that a second way to a cell must save; the library's heap is slow to reorder. */
const WORTH_UPDATING = 0.05
const STUMBLE_SECONDS = 5

/**
 * @typedef {import('../world/terrain/terrain').Point} Point
 * @typedef {import('./moves').Move} Move
 *
 * @typedef {object} Goal
 * @property {(cell: Point) => boolean} isEnd
 * @property {(cell: Point) => number} heuristic seconds
 * @property {Point} [point] where it lies, if that is known
 * @property {number} [range] about how far from the point its cells lie
 *
 * @typedef {object} Attempt
 * @property {(cell: Point) => number} heuristic
 * @property {number} cells how many it may look at
 * @property {number} [seconds] how long its path may take
 * @property {(move: Move) => boolean} [allows]
 * @property {(cell: Point) => boolean} [ends] if not at the goal
 */

/** @param {Move[]} path */
const secondsOf = (path) => path.reduce((seconds, { cost }) => seconds + cost, 0)

/**
 * mineflayer-pathfinder's A* over our own moves, in slices that take turns with the other bots.
 * @param {import('../core/task').Task} task
 * @param {Point} start
 * @param {Goal} goal
 * @param {number} detourSeconds how much more than the goal's estimate a path may take
 * @param {Set<number>} stumbles keys of cells that the bot failed to get into
 * @returns {Promise<Move[] | null>}
 */
async function findPath(task, start, goal, detourSeconds, stumbles) {
  const policy = new Policy(task)
  const { point, range = 0 } = goal
  const maxSeconds = goal.heuristic(start) + detourSeconds
  /** @param {Point} cell a bot that stayed in a doorway could not shut the door */
  const isEnd = (cell) => goal.isEnd(cell) && !task.terrain.atPoint(cell).door

  /**
   * @param {Attempt} attempt
   * @returns {Promise<Move[] | null | undefined>} null if there is no such path; undefined if the search drowned
   */
  async function tryWith({ heuristic, cells, seconds: limit = maxSeconds, allows = () => true, ends = isEnd }) {
    /** @type {Map<Move, number>} */
    const spent = new Map()
    /** @type {(from: Move) => Move[]} */
    const getNeighbors = (from) =>
      movesFrom(from, policy).filter((move) => {
        if (stumbles.has(move.hash)) move.cost += STUMBLE_SECONDS
        const seconds = (spent.get(from) ?? 0) + move.cost
        const known = search.closedDataSet.has(move.hash) ? 0 : (search.openDataMap.get(move.hash)?.g ?? Infinity)
        if (seconds + WORTH_UPDATING >= known || seconds + goal.heuristic(move) > limit || !allows(move)) return false
        spent.set(move, seconds)
        return true
      })
    const search = new AStar(
      standingIn(start, policy),
      { getNeighbors },
      { isEnd: ends, heuristic },
      Infinity,
      SLICE_MS,
    )
    while (search.closedDataSet.size < cells) {
      await task.wait(nextTurn())
      const { status, path } = search.compute()
      if (status !== 'partial') return status === 'success' ? path : null
    }
    return undefined
  }

  /**
   * The first search is blind to the shafts, tunnels and caves that lie off its line, so others look for those.
   * @param {Depths} depths
   * @param {Point} point
   */
  async function throughMine(depths, point) {
    const estimate = throughRock(task, depths, start, point, range)
    const dug =
      (await tryWith({ heuristic: estimate, cells: MINE_CELLS })) ??
      (await tryWith({ heuristic: (cell) => estimate(cell) * MINE_EAGERNESS, cells: MINE_CELLS }))
    const isSealed = FACES.every((face) => !task.terrain.atPoint(face.offset(point.x, point.y, point.z)).open)
    if (!dug?.some((move) => move.dug > NEXT_DOOR) || (isSealed && !depths.isDeep(start))) return dug
    const seconds = secondsOf(dug)
    /** @type {Omit<Attempt, 'heuristic'>} */
    const barelyDigging = { cells: MINE_CELLS / 2, seconds, allows: (move) => move.dug <= NEXT_DOOR }
    const open = !isSealed && (await tryWith({ ...barelyDigging, heuristic: (cell) => goal.heuristic(cell) * 2 }))
    if (open || !depths.isDeep(start) || !depths.isDeep(point)) return open || dug

    /** @param {Point} cell */
    const byDaylight = (cell) => depths.of(cell) * COSTS.tower
    if (byDaylight(start) + depths.of(point) >= seconds) return dug
    const exit = await tryWith({ ...barelyDigging, heuristic: byDaylight, ends: (cell) => depths.of(cell) === 0 })
    const top = exit?.at(-1)
    const rest = top && (await findPath(task, top, goal, detourSeconds, stumbles))
    return exit && rest && secondsOf([...exit, ...rest]) < seconds ? [...exit, ...rest] : dug
  }

  const depths = new Depths(task.terrain)
  const isFar = point && Math.hypot(point.x - start.x, point.y - start.y, point.z - start.z) > range + NEXT_DOOR
  if (isFar && (depths.isDeep(start) || depths.isDeep(point))) {
    const path = await throughMine(depths, point)
    if (path !== undefined) return path
  }
  for (const eagerness of point ? EAGERNESS : [1]) {
    const heuristic = (/** @type {Point} */ cell) => goal.heuristic(cell) * eagerness
    const path = await tryWith({ heuristic, cells: MAX_CELLS / Math.sqrt(eagerness) })
    if (path !== undefined) return path
  }
  return null
}

module.exports = { findPath }
