const { SLICE_MS, nextTurn } = require('../turns')
const { movesFrom, standingIn } = require('./moves')
const { Policy } = require('./policy')

// @ts-expect-error: the package has no types for its search on its own
const AStar = require('mineflayer-pathfinder/lib/astar')

/** Bounds the time and memory of a search for a place that cannot be reached. */
const MAX_CELLS = 30_000
/** Seconds that a second way to a cell must save; the library's heap is slow to reorder. */
const WORTH_UPDATING = 0.05
const STUMBLE_SECONDS = 5

/**
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {import('./moves').Move} Move
 * @typedef {{isEnd(cell: Point): boolean, heuristic(cell: Point): number}} Goal the heuristic is in seconds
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
  /** @type {Map<Move, number>} */
  const spent = new Map()
  const movements = {
    /** @param {Move} from */
    getNeighbors(from) {
      const before = spent.get(from) ?? 0
      return movesFrom(from, policy).filter((move) => {
        if (stumbles.has(move.hash)) move.cost += STUMBLE_SECONDS
        const known = search.closedDataSet.has(move.hash) ? 0 : (search.openDataMap.get(move.hash)?.g ?? Infinity)
        return before + move.cost + WORTH_UPDATING < known && spent.set(move, before + move.cost)
      })
    },
  }
  const search = new AStar(standingIn(start, policy), movements, goal, Infinity, SLICE_MS, detourSeconds)
  while (search.closedDataSet.size < MAX_CELLS) {
    await task.wait(nextTurn())
    const { status, path } = search.compute()
    if (status !== 'partial') return status === 'success' ? path : null
  }
  return null
}

module.exports = { findPath }
