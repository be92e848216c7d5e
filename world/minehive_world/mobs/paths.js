const { Vec3 } = require('vec3')

/** @typedef {{x: number, y: number, z: number, cost: number, left: number, from: Place | null}} Place */

const MOST_PLACES = 200
const LONGEST_DROP = 3
const WATER_COST = 8
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]
const HARMFUL = /^(lava|(soul_)?fire|cactus|magma_block|sweet_berry_bush)$/

/** @type {Map<number, 'open' | 'water' | 'solid' | 'barred'>} by block state */
const natures = new Map()

/**
 * A barred block can be neither entered nor stood on.
 * @param {BlockState} block
 */
function natureOf(block) {
  let nature = natures.get(block.id)
  if (!nature) {
    const top = Math.max(0, ...block.shapes.map((shape) => shape[4]))
    if (top > 1 || HARMFUL.test(block.name)) nature = 'barred'
    else if (block.name.endsWith('_door')) nature = block.properties.open === 'true' ? 'open' : 'barred'
    else if (top > 0.2) nature = 'solid'
    else nature = block.fluid ? 'water' : 'open'
    natures.set(block.id, nature)
  }
  return nature
}

/**
 * A walk towards a goal, one block up or three down at a time. Without a way there, it ends as near as it gets.
 * @param {Terrain} terrain
 * @param {Mob} mob
 * @param {Vec3} goal
 * @returns {Vec3[]} the middles of the blocks to walk through
 */
function findPath(terrain, mob, goal) {
  const height = Math.ceil(mob.size.height)
  const end = goal.floored()
  /** @type {(x: number, y: number, z: number) => string} */
  const at = (x, y, z) => natureOf(terrain.block(x, y, z))
  /** @type {(x: number, y: number, z: number) => boolean} */
  const isFree = (x, y, z) => ['open', 'water'].includes(at(x, y, z))
  /** @type {(x: number, y: number, z: number) => boolean} */
  const fits = (x, y, z) =>
    isFree(x, y, z) && (height < 2 || isFree(x, y + 1, z)) && (height < 3 || isFree(x, y + 2, z))

  /** @type {(from: Place, x: number, z: number) => number | null} where its feet end up after a step */
  function footing(from, x, z) {
    if (!fits(x, from.y, z)) {
      const canJump = at(x, from.y, z) === 'solid' && fits(x, from.y + 1, z) && fits(from.x, from.y + 1, from.z)
      return canJump ? from.y + 1 : null
    }
    for (let y = from.y; y >= from.y - LONGEST_DROP && at(x, y - 1, z) !== 'barred'; y--) {
      if (at(x, y - 1, z) === 'solid' || at(x, y, z) === 'water') return y
    }
    return null
  }

  /** @type {Place[]} */
  const open = []
  /** @type {Map<number, number>} */
  const costs = new Map()
  /** @type {(x: number, y: number, z: number, from: Place | null) => void} */
  function reach(x, y, z, from) {
    const cost = from ? from.cost + Math.hypot(x - from.x, z - from.z) + (at(x, y, z) === 'water' ? WATER_COST : 0) : 0
    const key = ((x & 1023) << 20) | ((z & 1023) << 10) | (y & 1023)
    if (cost >= (costs.get(key) ?? Infinity)) return
    costs.set(key, cost)
    open.push({ x, y, z, cost, left: Math.hypot(x - end.x, y - end.y, z - end.z), from })
  }

  const start = mob.position.offset(0, 0.5, 0).floored()
  reach(start.x, start.y, start.z, null)
  let [best] = open
  const promise = (/** @type {Place} */ { cost, left }) => cost + 1.5 * left
  for (let visited = 0; visited < MOST_PLACES && open.length > 0 && best.left > 0; visited++) {
    const next = open.reduce((least, other, i) => (promise(other) < promise(open[least]) ? i : least), 0)
    const [place] = open.splice(next, 1)
    if (place.left < best.left) best = place
    const levels = SIDES.map(([dx, dz]) => footing(place, place.x + dx, place.z + dz))
    for (const [i, [dx, dz]] of SIDES.entries()) {
      const level = levels[i]
      if (level !== null) reach(place.x + dx, level, place.z + dz, place)
      // A diagonal step needs level ground on both sides, so that it cuts no corner.
      if (level !== place.y || levels[(i + 1) % 4] !== place.y) continue
      const [x, z] = [place.x + dx - dz, place.z + dz + dx]
      if (footing(place, x, z) === place.y) reach(x, place.y, z, place)
    }
  }

  const path = []
  for (let place = best; place.from; place = place.from) path.unshift(new Vec3(place.x + 0.5, place.y, place.z + 0.5))
  return path
}

module.exports = { findPath }
