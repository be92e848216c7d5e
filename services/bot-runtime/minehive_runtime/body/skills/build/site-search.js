// Finding a way about a site. On top of the usual moves, a bot may build up, out and down with scaffolds.

const { shareTime } = require('../../core/time-slices')
const { USABLE } = require('../../hands/placing')
const { movesFrom, standingIn } = require('../../motion/moves')
const { Policy } = require('../../motion/policy')
const { spoilsGround } = require('../../world/structures/man-made')
const { SIDES, cellKey, keyOf } = require('../../world/terrain/terrain')

// @ts-expect-error: the package has no types for its heap on its own
const Heap = require('mineflayer-pathfinder/lib/heap')

/** Seconds, with the time that it takes to clear the block away again. */
const COSTS = { up: 1.6, out: 3, down: 0.3, downOntoNew: 1.5, indoors: 3 }
const SEARCH_MARGIN = 20
const MAX_CELLS = 40_000
/** Once a place is found, those that are this many seconds further are still considered. */
const LOOK_FURTHER = 1.8
const STOP_SECONDS = 0.8

/**
 * @typedef {import('../../world/terrain/terrain').Point} Point
 * @typedef {import('../../motion/moves').Move} Move
 * @typedef {'up' | 'out' | 'down'} Climb
 * @typedef {Move & {climb?: Climb, dirt: number, f: number, from?: Stride}} Stride
 *
 * @typedef {object} Aim
 * @property {(cell: Point) => number} worth how much can be done there; 0 rules the cell out
 * @property {(cell: Point) => number} [drawback] seconds
 * @property {number} [spare] scaffolds to keep for the way down
 */

/**
 * @param {Stride} from
 * @param {Policy} policy
 * @param {import('./site').Site} site
 * @param {number} spare
 * @returns {Stride[]} each with its own cost as `f`
 */
function climbsFrom(from, policy, site, spare) {
  const { x, y, z, dirt } = from
  const { terrain, scaffoldState } = policy
  /** @type {(x: number, y: number, z: number) => import('../../world/terrain/terrain').State} */
  const at = (x, y, z) => from.changes.find(({ key }) => key === cellKey(x, y, z))?.state ?? terrain.at(x, y, z)
  /** @param {Point} cell */
  const takesScaffold = (cell) => {
    const { air, plant } = at(cell.x, cell.y, cell.z)
    const isFree = (air || (plant && /grass|fern/.test(terrain.atPoint(cell).name))) && !spoilsGround(terrain, cell)
    return isFree && site.distanceTo(cell) <= 1 && cell.y <= site.high.y + 1 && !policy.rules.againstChanging(cell)
  }
  /** @type {Stride[]} */
  const strides = []
  /** @type {(climb: Climb, to: Point, seconds: number, spent: number, isBuilt?: boolean) => void} */
  const add = (climb, to, seconds, spent, isBuilt = true) => {
    const floor = { ...to, y: to.y - 1 }
    if ((isBuilt && !takesScaffold(floor)) || policy.shuns(to.x, to.y, to.z)) return
    const changes = [{ key: keyOf(to), state: terrain.air }]
    if (isBuilt) changes.push({ key: keyOf(floor), state: scaffoldState })
    const f = seconds + (isBuilt && site.covers(floor) ? COSTS.indoors : 0)
    strides.push({ ...standingIn(to, policy), scaffolds: 0, changes, climb, dirt: dirt - spent, f })
  }

  const footing = at(x, y - 1, z)
  if (dirt > spare && footing.floor && !USABLE.test(footing.name) && !at(x, y, z).door) {
    if (footing.top === 1 && at(x, y + 2, z).open) add('up', { x, y: y + 1, z }, COSTS.up, 1)
    for (const [dx, dz] of SIDES) {
      if (at(x + dx, y, z + dz).open && at(x + dx, y + 1, z + dz).open) {
        add('out', { x: x + dx, y, z: z + dz }, COSTS.out, 1)
      }
    }
  }
  const floorKey = cellKey(x, y - 1, z)
  if (site.isScaffold(terrain, { x, y: y - 1, z }) || from.changes.some(({ key }) => key === floorKey)) {
    if (at(x, y - 2, z).floor) add('down', { x, y: y - 1, z }, COSTS.down, -1, false)
    else if (dirt > 0) add('down', { x, y: y - 1, z }, COSTS.downOntoNew, 0)
  }
  return strides
}

/**
 * The way to the place that is worth most for the time that it takes to get there.
 * @param {import('../../core/task').Task} task one that may neither dig nor spend dirt on the usual moves
 * @param {import('./site').Site} site
 * @param {Point} start
 * @param {number} dirt
 * @param {Aim} aim
 * @returns {Promise<Stride[] | null>}
 */
async function findWay(task, site, start, dirt, { worth, drawback = () => 0, spare = 2 }) {
  const policy = new Policy(task)
  /** @param {Move} move a builder makes its own way, since its ladders may not be finished */
  const isOffLadders = ({ x, y, z, ladder }) => !ladder && ![y, y + 1].some((at) => task.terrain.at(x, at, z).ladder)
  const margin = Math.max(SEARCH_MARGIN, site.distanceTo(start) + 2)
  const open = new Heap()
  open.push({ ...standingIn(start, policy), dirt, f: 0 })
  /** @type {Map<number, number>} */
  const cheapest = new Map([[keyOf(start), 0]])
  /** @type {Stride | undefined} */
  let best
  let [bestRate, horizon] = [0, Infinity]
  while (!open.isEmpty() && cheapest.size < MAX_CELLS) {
    /** @type {Stride} */
    const here = open.pop()
    if (here.f > horizon) break
    if (here.f !== cheapest.get(here.hash)) continue
    const value = task.terrain.atPoint(here).door ? 0 : worth(here)
    if (value > 0) {
      const seconds = here.f + drawback(here)
      horizon = Math.min(horizon, seconds + LOOK_FURTHER)
      if (value / (seconds + STOP_SECONDS) > bestRate) [best, bestRate] = [here, value / (seconds + STOP_SECONDS)]
    }
    const walks = movesFrom(here, policy)
      .filter(isOffLadders)
      .map((move) => ({ ...move, changes: [], dirt: here.dirt, f: move.cost }))
    for (const next of [...walks, ...climbsFrom(here, policy, site, spare)]) {
      const f = here.f + next.f
      if (f >= (cheapest.get(next.hash) ?? Infinity) || site.distanceTo(next) > margin) continue
      cheapest.set(next.hash, f)
      open.push(Object.assign(next, { f, from: here }))
    }
    await shareTime(task)
  }
  if (!best) return null
  const way = []
  for (let stride = best; stride.from; stride = stride.from) way.unshift(stride)
  return way
}

module.exports = { findWay }
