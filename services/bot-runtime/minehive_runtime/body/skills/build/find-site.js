// Finding free, level and dry ground for a building, as near as can be to whoever asked for it.

const { SITE_GAP } = require('../../core/constants.json')
const { shareTime } = require('../../core/time-slices')
const { spot } = require('../../core/words')
const { Policy } = require('../../motion/policy')
const { overlap } = require('../../world/structures/probe')
const { Land } = require('./land')

/** How far from the speaker the nearest wall may be. */
const RADIUS = 32
/** The best site of all has its front wall this far south of the speaker. */
const IN_FRONT = 2
/** Ground that is this much higher than the floor is dug away. Only under a foundation may any be lower. */
const MAX_BUMP = 1
/** How far below a speaker who flies, or stands on a tower, the ground is looked for. */
const LOOK_DOWN = 96
/** As blocks of distance. A bump, a leaf and a ledge count by their share of the ground plan. */
const COSTS = { climb: 1.5, bumps: 24, footing: 10, leaves: 12, ledges: 10 }
const DRAWBACKS = {
  built: 'built on or too near something built',
  fenced: 'fenced in',
  goal: "another goal's site",
  player: 'where a player stands',
  wet: 'under water or lava',
  rough: 'too uneven',
  low: 'under trees or rock',
  doorway: 'without a way to the door',
  barred: 'protected or outside the work areas',
  unseen: "out of the bots' view",
}

/** @typedef {keyof typeof DRAWBACKS} Drawback */

/** @type {(point: Point) => Args.Box} */
function boxAt({ x, y, z }) {
  const cell = { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) }
  return { low: cell, high: cell }
}

/** @type {(task: Task, from: Point) => number} where the feet of someone on the ground below would be */
function groundLevel({ terrain }, { x, y, z }) {
  for (let down = 0; down < LOOK_DOWN; down++) {
    const state = terrain.at(x, y - down - 1, z)
    if (state.water || terrain.isGround(state, x, y - down - 1, z)) return y - down
  }
  return y
}

class SiteFinder {
  #task
  #search
  #policy
  #land
  #level
  #players

  /**
   * @param {Task} task
   * @param {Args.FindSite} search
   */
  constructor(task, search) {
    this.#task = task
    this.#search = search
    this.#policy = new Policy(task)
    this.#level = groundLevel(task, boxAt(search.near).low)
    this.#land = new Land(task, this.#policy.buildings, this.#level, search.size.y + 1)
    const people = Object.values(task.bot.players).filter(
      ({ entity, username }) => entity && !search.bots.includes(username),
    )
    this.#players = [search.near, ...people.map(({ entity }) => entity.position)].map(boxAt)
  }

  /**
   * @param {number} west
   * @param {number} north
   * @returns {Drawback | {corner: Point, cost: number}}
   */
  rate(west, north) {
    const { size, taken, is_cleared: isCleared } = this.#search
    const [east, south] = [west + size.x - 1, north + size.z - 1]
    const plan = { low: { x: west, y: -Infinity, z: north }, high: { x: east, y: Infinity, z: south } }
    if (taken.some((box) => overlap(plan, box, SITE_GAP))) return 'goal'
    if (this.#players.some((box) => overlap(plan, box, 1))) return 'player'
    const floor = this.#floorOf(plan)
    if (typeof floor === 'string') return floor
    const corner = { x: west, y: floor, z: north }
    let cost = COSTS.climb * Math.abs(floor - this.#level)
    for (let x = west - SITE_GAP; x <= east + SITE_GAP; x++) {
      for (let z = north - SITE_GAP; z <= south + SITE_GAP; z++) {
        const { use, y, ceiling, leaves } = this.#land.at(x, z)
        if (use === 'built' || use === 'unseen') return use
        const outside = Math.max(0, west - x, x - east, north - z, z - south)
        // Digging beside water would let it in.
        if (outside === 1 && use === 'wet' && y > floor) return 'wet'
        if (outside === 1 && (use !== 'free' || Math.abs(y - floor) > 1)) cost += COSTS.ledges / (size.x + size.z + 2)
        if (outside > 0) continue
        if (ceiling <= floor + size.y || (!isCleared && leaves < floor + size.y)) return 'low'
        if (!isCleared && y > floor) return 'rough'
        const earthwork = y < floor ? COSTS.footing * (floor - y) : COSTS.bumps * (y - floor)
        cost += (earthwork + COSTS.leaves * Number(leaves <= floor + size.y)) / (size.x * size.z)
      }
    }
    if (this.#land.isFenced(west, north) || this.#land.isFenced(east, south)) return 'fenced'
    if (!this.#canBeEntered(corner)) return 'doorway'
    return this.#isAllowed(corner) ? { corner, cost } : 'barred'
  }

  /** @type {(plan: Args.Box) => Drawback | number} */
  #floorOf({ low, high }) {
    const { drop = 0 } = this.#search
    let [lowest, highest, sum] = [Infinity, -Infinity, 0]
    for (let x = low.x; x <= high.x; x++) {
      for (let z = low.z; z <= high.z; z++) {
        const { use, y } = this.#land.at(x, z)
        if (use !== 'free') return use
        lowest = Math.min(lowest, y)
        highest = Math.max(highest, y)
        sum += y
        if (highest - lowest > MAX_BUMP + drop) return 'rough'
      }
    }
    const mean = Math.round(sum / (high.x - low.x + 1) / (high.z - low.z + 1))
    return Math.min(lowest + drop, Math.max(highest - MAX_BUMP, mean))
  }

  /** @param {Point} corner a doorway has no headroom for a step up, so the ground before it must be level with it */
  #canBeEntered(corner) {
    return this.#search.doorways.every(({ x, z, outward }) =>
      [1, 2].every((steps) => {
        const cell = { x: corner.x + x, z: corner.z + z + steps * outward }
        const { use, y, ceiling, leaves } = this.#land.at(cell.x, cell.z)
        const isClear = use === 'free' && Math.min(ceiling, leaves) > y + 2
        return isClear && Math.abs(y - corner.y) < steps && !this.#policy.shuns(cell.x, y, cell.z)
      }),
    )
  }

  /** @param {Point} corner */
  #isAllowed(corner) {
    const [{ size }, { rules, terrain }] = [this.#search, this.#policy]
    if (this.#task.body.memory.refusedDigs.has(corner)) return false
    for (let y = corner.y; y < corner.y + size.y; y++) {
      for (let x = corner.x; x < corner.x + size.x; x++) {
        for (let z = corner.z; z < corner.z + size.z; z++) {
          if (rules.againstBreaking(terrain.at(x, y, z).name, { x, y, z })) return false
        }
      }
    }
    return true
  }
}

/** @type {(search: Args.FindSite) => {x: number, z: number, distance: number}[]} north-west corners, best first */
function cornersAround({ near, size, best }) {
  const { x: nearX, z: nearZ } = boxAt(near).low
  const ideal = best ?? { x: nearX - Math.floor(size.x / 2), z: nearZ + IN_FRONT }
  const corners = []
  for (let x = nearX - RADIUS - size.x + 1; x <= nearX + RADIUS; x++) {
    for (let z = nearZ - RADIUS - size.z + 1; z <= nearZ + RADIUS; z++) {
      const [dx, dz] = [x - nearX, z - nearZ]
      const toWall = Math.hypot(Math.max(0, dx, 1 - size.x - dx), Math.max(0, dz, 1 - size.z - dz))
      const toIdeal = Math.hypot(x - ideal.x, z - ideal.z)
      if (toWall <= RADIUS) corners.push({ x, z, distance: best ? toIdeal : (toWall + toIdeal) / 2 })
    }
  }
  return corners.sort((a, b) => a.distance - b.distance)
}

/** @type {(search: Args.FindSite, counts: Map<Drawback, number>) => string} */
function whyNone({ near, size }, counts) {
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 3)
  return (
    `There is no free, level and dry ground of ${size.x} by ${size.z} blocks within ${RADIUS} blocks of ` +
    `${spot(near)}. The land there is ${commonest.map(([drawback]) => DRAWBACKS[drawback]).join(', or ')}.`
  )
}

/** @type {Query<'findSite'>} */
async function findSite(task, search) {
  const { x, z } = boxAt(search.near).low
  const isInView = [-8, 8].every((dx) => [-8, 8].every((dz) => task.terrain.column((x + dx) >> 4, (z + dz) >> 4)))
  if (!isInView) return { corner: null, is_in_view: false }
  const finder = new SiteFinder(task, search)
  /** @type {Map<Drawback, number>} */
  const counts = new Map()
  /** @type {Point | null} */
  let best = null
  let lowest = Infinity
  for (const { x, z, distance } of cornersAround(search)) {
    if (distance >= lowest) break
    const rating = finder.rate(x, z)
    if (typeof rating === 'string') counts.set(rating, (counts.get(rating) ?? 0) + 1)
    else if (distance + rating.cost < lowest) [best, lowest] = [rating.corner, distance + rating.cost]
    await shareTime(task)
  }
  return { corner: best, is_in_view: true, reason: best ? '' : whyNone(search, counts) }
}

module.exports = { queries: { findSite } }
