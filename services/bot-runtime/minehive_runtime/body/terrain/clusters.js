const { FACES } = require('./sight')
const { cellKey, keyOf } = require('./terrain')

const CLUSTER_LIMIT = 256
const STEPS = [-1, 0, 1]
/** Branches join their trunk by edges and corners. */
const ALL_AROUND = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => ({ x, y, z }))))

/**
 * @typedef {import('./terrain').Point} Point
 * @typedef {import('./terrain').Terrain} Terrain
 */

/**
 * The blocks of one kind that hang together with `seed`, nearest first, up to CLUSTER_LIMIT.
 * @param {Terrain} terrain
 * @param {Point} seed
 * @param {Set<number>} taken keys of blocks that belong to other clusters
 * @returns {Map<number, Point>} by key
 */
function clusterAt(terrain, seed, taken = new Set()) {
  const { name, log } = terrain.atPoint(seed)
  const members = new Map([[keyOf(seed), seed]])
  for (const member of members.values()) {
    for (const step of log ? ALL_AROUND : FACES) {
      const [x, y, z] = [member.x + step.x, member.y + step.y, member.z + step.z]
      const key = cellKey(x, y, z)
      if (members.has(key) || taken.has(key) || terrain.at(x, y, z).name !== name) continue
      if (members.set(key, { x, y, z }).size === CLUSTER_LIMIT) return members
    }
  }
  return members
}

/**
 * What a cluster of logs is, judged by what it touches.
 * @param {Terrain} terrain
 * @param {Iterable<Point>} logs
 * @returns {'tree' | 'building' | 'bare'}
 */
function judgeLogs(terrain, logs) {
  const touched = [...logs].flatMap(({ x, y, z }) =>
    FACES.map((face) => terrain.at(x + face.x, y + face.y, z + face.z)),
  )
  if (touched.some(({ name }) => /_(planks|door|stairs|slab)$|glass/.test(name))) return 'building'
  return touched.some((state) => state.foliage) ? 'tree' : 'bare'
}

module.exports = { CLUSTER_LIMIT, clusterAt, judgeLogs }
