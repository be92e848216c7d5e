const { SLICE_MS, nextTurn } = require('../turns')
const { movesFrom, standingIn } = require('./moves')
const { Policy } = require('./policy')

// @ts-expect-error: the package has no types for its search on its own
const AStar = require('mineflayer-pathfinder/lib/astar')

/** Bounds the time and memory of a search for a place that cannot be reached. */
const MAX_CELLS = 20_000
/** In solid rock every way is dear and a fair search drowns. The next ones head ever straighter for the goal. */
const EAGERNESS = [1, 4, 16]
/** Seconds that a second way to a cell must save; the library's heap is slow to reorder. */
const WORTH_UPDATING = 0.05
const STUMBLE_SECONDS = 5

/**
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {import('./moves').Move} Move
 *
 * @typedef {object} Goal
 * @property {(cell: Point) => boolean} isEnd
 * @property {(cell: Point) => number} heuristic seconds
 * @property {Point} [point] where it lies, if that is known
 */

/**
 * mineflayer-pathfinder's A* over our own moves, in slices that take turns with the other bots.
 * @param {import('../task').Task} task
 * @param {Point} start
 * @param {Goal} goal
 * @param {number} detourSeconds how much more than the goal's estimate a path may take
 * @param {Set<number>} stumbles keys of cells that the bot failed to get into
 * @returns {Promise<Move[] | null>}
 */
async function findPath(task, start, goal, detourSeconds, stumbles) {
  const policy = new Policy(task)
  const maxSeconds = goal.heuristic(start) + detourSeconds
  /** @param {Point} cell a bot that stayed in a doorway could not shut the door */
  const isEnd = (cell) => goal.isEnd(cell) && !task.terrain.atPoint(cell).door
  for (const eagerness of goal.point ? EAGERNESS : [1]) {
    /** @type {Goal} */
    const weighted = { isEnd, heuristic: (cell) => goal.heuristic(cell) * eagerness }
    /** @type {Map<Move, number>} */
    const spent = new Map()
    /** @type {(from: Move) => Move[]} */
    const getNeighbors = (from) =>
      movesFrom(from, policy).filter((move) => {
        if (stumbles.has(move.hash)) move.cost += STUMBLE_SECONDS
        const seconds = (spent.get(from) ?? 0) + move.cost
        const known = search.closedDataSet.has(move.hash) ? 0 : (search.openDataMap.get(move.hash)?.g ?? Infinity)
        if (seconds + WORTH_UPDATING >= known || seconds + goal.heuristic(move) > maxSeconds) return false
        spent.set(move, seconds)
        return true
      })
    const search = new AStar(standingIn(start, policy), { getNeighbors }, weighted, Infinity, SLICE_MS)
    while (search.closedDataSet.size < MAX_CELLS / Math.sqrt(eagerness)) {
      await task.wait(nextTurn())
      const { status, path } = search.compute()
      if (status !== 'partial') return status === 'success' ? path : null
    }
  }
  return null
}

module.exports = { findPath }
