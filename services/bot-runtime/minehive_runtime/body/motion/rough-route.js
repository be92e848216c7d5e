// A route through the land in cubes of 4 blocks. It sees round seas, flooded caves and caverns, in which a search of
// single cells drowns.

const { shareTime } = require('../core/time-slices')
const { FACES } = require('../world/terrain/sight')
const { keyOf } = require('../world/terrain/terrain')
const { OVERLAND_SECONDS, paceInRock } = require('./depth')
const { Policy } = require('./policy')

// @ts-expect-error: the package has no types for its heap on its own
const Heap = require('mineflayer-pathfinder/lib/heap')

const SIZE = 4
const MOST_CUBES = 20_000
/** A cube with fewer places to stand in is not walked through. */
const FEWEST_FLOORS = 3
/** Seconds on top: for each block that may not be opened, for a cube of air, and for one that a bot did not get into. */
const SURCHARGES = { blocked: 3, air: 40, failed: 60 }
/** Of the pace in rock, for a height that may be walked down or up. */
const SLOPE = 0.7

/**
 * @typedef {'walk' | 'rock' | 'air' | 'unseen'} Kind
 * @typedef {Point & {kind: Kind, surcharge: number}} Cube by its lowest corner
 * @typedef {{cube: Cube, seconds: number, from?: Link}} Link
 */

/** @type {(point: Point) => Point} */
const cornerOf = ({ x, y, z }) => ({ x: Math.floor(x) & -SIZE, y: Math.floor(y) & -SIZE, z: Math.floor(z) & -SIZE })

/** @type {(policy: Policy, corner: Point) => Cube} */
function survey({ terrain, buildings, rules }, corner) {
  if (!terrain.column(corner.x >> 4, corner.z >> 4)) return { ...corner, kind: 'unseen', surcharge: 0 }
  let [floors, rock, blocked, lava] = [0, 0, 0, 0]
  for (let x = corner.x; x < corner.x + SIZE; x++) {
    for (let z = corner.z; z < corner.z + SIZE; z++) {
      let [below, state] = [terrain.at(x, corner.y - 1, z), terrain.at(x, corner.y, z)]
      for (let y = corner.y; y < corner.y + SIZE; y++) {
        const above = terrain.at(x, y + 1, z)
        if (above.open && (state.water || (state.open && below.floor && !below.foliage))) floors++
        if (state.ground || state.banded) rock++
        else if (!state.open && !state.foliage) blocked++
        if (state.lava) lava++
        below = state
        state = above
      }
    }
  }
  if (floors >= FEWEST_FLOORS) return { ...corner, kind: 'walk', surcharge: lava * SURCHARGES.blocked }
  const middle = { x: corner.x + SIZE / 2, y: corner.y + SIZE / 2, z: corner.z + SIZE / 2 }
  if (rules.againstChanging(middle)) blocked = SIZE ** 3
  else if (buildings.covers(middle)) blocked += SIZE
  const kind = rock >= SIZE ** 3 / 2 ? 'rock' : 'air'
  return { ...corner, kind, surcharge: blocked * SURCHARGES.blocked + (kind === 'air' ? SURCHARGES.air : 0) }
}

/** Keeps what it has seen and what has failed, so it serves one trip. */
class RoughMap {
  /** @type {Map<number, Cube>} */
  #cubes = new Map()

  /** @param {Cube} cube */
  avoid(cube) {
    cube.surcharge += SURCHARGES.failed
  }

  /**
   * @param {Task} task
   * @param {Point} start
   * @param {Point} point
   * @returns {Promise<Cube[]>} up to the point, or to the first that is unseen. Empty if the search drowned.
   */
  async route(task, start, point) {
    const policy = new Policy(task)
    const { tunnel, up, down } = paceInRock(task, Math.min(start.y, point.y))
    const end = cornerOf(point)
    /** @param {Point} corner */
    const cubeAt = (corner) => {
      const cube = this.#cubes.get(keyOf(corner)) ?? survey(policy, corner)
      if (cube.kind !== 'unseen') this.#cubes.set(keyOf(corner), cube)
      return cube
    }
    /** @param {Point} cube */
    const estimate = ({ x, y, z }) =>
      (Math.abs(end.x - x) + Math.abs(end.z - z)) * OVERLAND_SECONDS + (end.y - y) * (end.y > y ? up : -down) * SLOPE
    /** @type {(from: Cube, to: Cube) => number} for each block */
    const pace = (from, to) => {
      const isWalked = from.kind === 'walk' && (to.kind === 'walk' || to.kind === 'unseen')
      if (to.y === from.y) return isWalked ? OVERLAND_SECONDS : tunnel
      return (to.y > from.y ? up : down) * (isWalked ? SLOPE : 1)
    }

    const open = new Heap()
    open.push({ link: { cube: cubeAt(cornerOf(start)), seconds: 0 }, f: 0 })
    /** @type {Set<number>} */
    const done = new Set()
    while (!open.isEmpty() && done.size < MOST_CUBES) {
      /** @type {Link} */
      const link = open.pop().link
      const { cube } = link
      if (done.has(keyOf(cube))) continue
      if (cube.kind === 'unseen' || keyOf(cube) === keyOf(end)) return cubesTo(link)
      if (done.add(keyOf(cube)).size % 16 === 0) await shareTime(task)
      for (const { x, y, z } of FACES) {
        const corner = { x: cube.x + x * SIZE, y: cube.y + y * SIZE, z: cube.z + z * SIZE }
        if (done.has(keyOf(corner))) continue
        const next = cubeAt(corner)
        const seconds = link.seconds + pace(cube, next) * SIZE + (keyOf(next) === keyOf(end) ? 0 : next.surcharge)
        open.push({ link: { cube: next, seconds, from: link }, f: seconds + estimate(next) })
      }
    }
    return []
  }
}

/** @param {Link} end */
function cubesTo(end) {
  const cubes = []
  for (let link = /** @type {Link | undefined} */ (end); link; link = link.from) cubes.push(link.cube)
  return cubes.reverse()
}

module.exports = { RoughMap, SIZE }
