// Cuts a long trip into legs that a search can manage: straight on over land, and along a rough route under it.

const { isUnderWater } = require('../world/breath')
const { Depths, OVERLAND_SECONDS, paceInRock } = require('./depth')
const { findPath } = require('./find-path')
const { towards } = require('./goals')
const { Policy } = require('./policy')
const { RoughMap, SIZE } = require('./rough-route')
const { search } = require('./search')

/** A goal further off than this may lie in chunks that are not loaded, so it is approached leg by leg. */
const FAR_BLOCKS = 64
const LEG_BLOCKS = 36
/** How many cubes of a rough route make a leg. */
const [FEWEST_CUBES, CUBES_IN_ROCK, CUBES_ON_FOOT] = [3, 5, 9]
const EAGERNESS = [1, 3, 9]
const LEG_CELLS = 1000
const MAX_FAILURES = 10
/** From the middle of a cube, on each axis, to the cells in it or beside it. */
const BY_THE_CUBE = SIZE / 2 + 0.5

/**
 * @typedef {import('./goals').Goal} Goal
 * @typedef {import('./rough-route').Cube} Cube
 * @typedef {{path: Stride[], isLast: boolean}} Leg
 */

/** @type {(cube: Point) => Point} */
const middleOf = ({ x, y, z }) => ({ x: x + SIZE / 2, y: y + SIZE / 2, z: z + SIZE / 2 })

/** @type {(cell: Point, point: Point, slack?: number) => number[]} how far it is on each axis, but for the slack */
const gaps = ({ x, y, z }, point, slack = 0) =>
  [x + 0.5 - point.x, y + 0.5 - point.y, z + 0.5 - point.z].map((gap) => Math.max(0, Math.abs(gap) - slack))

/** @type {(goal: Goal, start: Point) => Goal} the goal itself, or a place nearer to it that is surely in view */
function straightOn(goal, start) {
  const { point } = goal
  if (!point) return goal
  /** @param {Point} cell */
  const across = ({ x, z }) => Math.hypot(x - point.x, z - point.z)
  const distance = across(start)
  if (distance < FAR_BLOCKS) return goal
  return towards(
    { x: point.x, y: start.y, z: point.z },
    distance - LEG_BLOCKS,
    (cell) => across(cell) < distance - LEG_BLOCKS,
  )
}

class Legs {
  /** Keys of cells that the bot failed to get into.
   * @type {Set<number>} */
  stumbles = new Set()
  #map = new RoughMap()
  /** What is left of the rough route, while one is followed.
   * @type {Cube[]} */
  #route = []
  #hasSurfaced = false
  #failuresLeft
  #task
  #goal
  #detourSeconds

  /**
   * @param {Task} task
   * @param {Goal} goal
   * @param {number} detourSeconds how much more than the goal's estimate a path may take
   * @param {boolean} mayGoRound whether the trip is worth a rough route, which may be of any length
   */
  constructor(task, goal, detourSeconds, mayGoRound) {
    this.#task = task
    this.#goal = goal
    this.#detourSeconds = detourSeconds
    this.#failuresLeft = mayGoRound && task.mayDig && task.body.rules.dig ? MAX_FAILURES : 0
  }

  /** @type {(start: Point) => Promise<Leg | null>} */
  async from(start) {
    const [task, goal] = [this.#task, this.#goal]
    const { point } = goal
    const leg = straightOn(goal, start)
    const depths = new Depths(task.terrain)
    const isBelow = point && this.#failuresLeft > 0 && (depths.isDeep(start) || depths.isDeep(point))
    /** @param {boolean} givesUpInRock */
    const direct = async (givesUpInRock) => {
      const path = await findPath(task, start, leg, this.#detourSeconds, this.stumbles, givesUpInRock)
      return path && { path, isLast: leg === goal }
    }
    if (!isBelow) {
      this.#hasSurfaced ||= this.#route.length > 0
      this.#route = []
      return (await direct(false)) ?? null
    }
    // Straight on from a cave would be a tunnel all the way. A Nether is all cave, and has no surface to make for.
    const setsOutBelow = leg !== goal && depths.isDeep(start) && task.bot.game.dimension === 'overworld'
    if (this.#route.length === 0 && (this.#hasSurfaced || !setsOutBelow)) {
      const found = await direct(true)
      if (found !== undefined) return found
      this.#failuresLeft--
    }
    return (await this.#alongRoute(start, point)) ?? (await direct(false)) ?? null
  }

  /** @type {(start: Point, point: Point) => Promise<Leg | undefined>} */
  async #alongRoute(start, point) {
    for (; this.#failuresLeft > 0; this.#failuresLeft--) {
      const distances = this.#route.map((cube) => Math.hypot(...gaps(start, middleOf(cube))))
      let route = this.#route.slice(distances.lastIndexOf(Math.min(...distances)))
      if (route.length === 0 || (route.at(-1)?.kind === 'unseen' && route.length <= 2 * CUBES_ON_FOOT))
        route = await this.#map.route(this.#task, start, point)
      this.#route = route
      if (route.length < 2) break
      const isOnFoot = route.slice(0, FEWEST_CUBES + 1).every(({ kind }) => kind === 'walk')
      const endsAt = (/** @type {Cube} */ { kind }, /** @type {number} */ index) =>
        isOnFoot
          ? index === CUBES_ON_FOOT || route[index + 1]?.kind !== 'walk'
          : index >= CUBES_IN_ROCK && kind !== 'air'
      const end = route.findIndex((cube, index) => index === route.length - 1 || endsAt(cube, index))
      const isLast = end === route.length - 1 && route[end].kind !== 'unseen'
      const path = await this.#pathTo(start, isLast ? undefined : middleOf(route[end]), isOnFoot)
      if (path && (isLast || path.length > 0)) {
        return { path, isLast }
      }
      for (const cube of route.slice(1, end + 1)) this.#map.avoid(cube)
      this.#route = []
    }
    this.#failuresLeft = 0
    return undefined
  }

  /** @type {(start: Point, middle: Point | undefined, isOnFoot: boolean) => Promise<Stride[] | undefined>} to a cube, or else the goal */
  async #pathTo(start, middle, isOnFoot) {
    const [task, goal] = [this.#task, this.#goal]
    const [point, slack] = middle ? [middle, BY_THE_CUBE] : [goal.point ?? start, (goal.range ?? 0) / 2]
    const { tunnel, up, down } = paceInRock(task, start.y)
    /** @param {Point} cell */
    const estimate = (cell) => {
      const [dx, dy, dz] = gaps(cell, point, slack)
      return isOnFoot ? (dx + dy + dz) * OVERLAND_SECONDS : (dx + dz) * tunnel + dy * (point.y > cell.y ? up : down)
    }
    const policy = new Policy(task)
    for (const eagerness of EAGERNESS) {
      const path = await search(policy, start, {
        isEnd: (stop) => (middle ? estimate(stop) === 0 && !isUnderWater(task.terrain, stop) : goal.isEnd(stop)),
        heuristic: (cell) => estimate(cell) * eagerness,
        allows: () => true,
        cells: LEG_CELLS,
        stumbles: this.stumbles,
      })
      if (path !== undefined) return path ?? undefined
    }
    return undefined
  }
}

module.exports = { Legs, straightOn }
