const { FACES } = require('./sight')
const { keyOf } = require('./terrain')

const CLUSTER_LIMIT = 256
const STEPS = [-1, 0, 1]
/** Branches join their trunk by edges and corners. */
const ALL_AROUND = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => ({ x, y, z }))))
/** Plants stand in rows or scattered, and a field or a meadow of them is one patch. */
const LEAPS = [-2, ...STEPS, 2]
const ACROSS_GAPS = LEAPS.flatMap((x) => STEPS.flatMap((y) => LEAPS.map((z) => ({ x, y, z }))))

/**
 * The blocks that hang together with `seed`, nearest first.
 * @param {Point} seed
 * @param {Point[]} steps
 * @param {(block: Point) => boolean} belongs
 * @returns {Map<number, Point>} by key
 */
function connected(seed, steps, belongs, limit = CLUSTER_LIMIT) {
  const members = new Map([[keyOf(seed), seed]])
  for (const member of members.values()) {
    for (const step of steps) {
      const block = { x: member.x + step.x, y: member.y + step.y, z: member.z + step.z }
      if (members.has(keyOf(block)) || !belongs(block)) continue
      if (members.set(keyOf(block), block).size === limit) return members
    }
  }
  return members
}

/**
 * A vein, a trunk or a patch: blocks of the seed's kind.
 * @param {Terrain} terrain
 * @param {Point} seed
 * @param {(block: Point) => boolean} counts
 */
function clusterAt(terrain, seed, counts) {
  const { name, log, crop, plant } = terrain.atPoint(seed)
  const steps = log ? ALL_AROUND : crop || (plant && name !== 'snow') ? ACROSS_GAPS : FACES
  return connected(seed, steps, (block) => terrain.atPoint(block).name === name && counts(block))
}

module.exports = { ALL_AROUND, CLUSTER_LIMIT, clusterAt, connected }
