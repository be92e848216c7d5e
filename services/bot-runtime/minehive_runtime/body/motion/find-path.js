// The path for a trip: which searches are tried, in which order.

const { FACES } = require('../world/terrain/sight')
const { Depths, throughRock } = require('./depth')
const pillar = require('./moves/pillar')
const { Policy } = require('./policy')
const { search } = require('./search')

/** Bounds the time and memory of a search for a place that cannot be reached. */
const MAX_CELLS = 20_000
/** In solid rock every way is dear and a fair search drowns. The next ones head ever straighter for the goal. */
const EAGERNESS = [1, 4, 16]
/** For a long way into or out of a mine. */
const MINE_CELLS = 4000
const MINE_EAGERNESS = 3
const NEXT_DOOR = 4

/** @typedef {import('./search').Quest} Quest */

/** @param {Stride[]} path */
const secondsOf = (path) => path.at(-1)?.seconds ?? 0

/**
 * @param {Task} task
 * @param {Point} start
 * @param {import('./goals').Goal} goal
 * @param {number} detourSeconds how much more than the goal's estimate a path may take
 * @param {Set<number>} stumbles keys of cells that the bot failed to get into
 * @param {boolean} [givesUpInRock] whether to spare the long searches that follow when those for a mine have drowned
 * @returns {Promise<Stride[] | null | undefined>} undefined if it gave up in that way
 */
async function findPath(task, start, goal, detourSeconds, stumbles, givesUpInRock = false) {
  const policy = new Policy(task)
  const { point, range = 0 } = goal
  const maxSeconds = goal.heuristic(start) + detourSeconds
  /** @type {(stride: Stride, seconds: number) => boolean} */
  const isWithin = (stride, seconds) => stride.seconds + goal.heuristic(stride) <= seconds

  /** @param {Pick<Quest, 'heuristic' | 'cells'> & Partial<Quest>} quest */
  const tryWith = (quest) =>
    search(policy, start, {
      isEnd: (cell) => goal.isEnd(cell),
      stumbles,
      allows: (stride) => isWithin(stride, maxSeconds),
      ...quest,
    })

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
    if (!dug?.some((stride) => stride.dug > NEXT_DOOR) || (isSealed && !depths.isDeep(start))) return dug
    const seconds = secondsOf(dug)
    /** @param {Stride} stride */
    const allows = (stride) => stride.dug <= NEXT_DOOR && isWithin(stride, seconds)
    const barelyDigging = { cells: MINE_CELLS / 2, allows }
    const open = !isSealed && (await tryWith({ ...barelyDigging, heuristic: (cell) => goal.heuristic(cell) * 2 }))
    if (open || !depths.isDeep(start) || !depths.isDeep(point)) return open || dug

    /** @param {Point} cell */
    const byDaylight = (cell) => depths.of(cell) * pillar.SECONDS
    if (byDaylight(start) + depths.of(point) >= seconds) return dug
    const exit = await tryWith({ ...barelyDigging, heuristic: byDaylight, isEnd: (cell) => depths.of(cell) === 0 })
    const top = exit?.at(-1)
    const rest = top && (await findPath(task, top, goal, detourSeconds, stumbles))
    return exit && rest && secondsOf(exit) + secondsOf(rest) < seconds ? [...exit, ...rest] : dug
  }

  const depths = new Depths(task.terrain)
  const isFar = point && Math.hypot(point.x - start.x, point.y - start.y, point.z - start.z) > range + NEXT_DOOR
  if (isFar && (depths.isDeep(start) || depths.isDeep(point))) {
    const path = await throughMine(depths, point)
    if (path !== undefined || givesUpInRock) return path
  }
  for (const eagerness of point ? EAGERNESS : [1]) {
    const heuristic = (/** @type {Point} */ cell) => goal.heuristic(cell) * eagerness
    const path = await tryWith({ heuristic, cells: MAX_CELLS / Math.sqrt(eagerness) })
    if (path !== undefined) return path
  }
  return null
}

module.exports = { findPath }
