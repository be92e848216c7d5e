// Finds blocks by section palettes and state ids.

const { shareTime } = require('../../core/time-slices')
const { Cover } = require('./cover')
const { hasSeenFakeOres, isExposed } = require('./fake-ores')

// Rough seconds per block, to rank finds.
const ACROSS = 0.25
const UP = 0.4
const DOWN = 0.8
const THROUGH = 0.9
const OVER_GROUND = 0.9
const TOWER = 4
/** The highest block that a player reaches from the ground below it. */
const OVERHEAD = 5

/**
 * @typedef {Point & {cover: number, seconds: number}} Find
 * @typedef {Point & {section: import('./terrain').Section, seconds: number}} Cube a section, at its low corner
 */

/**
 * @param {number} dx
 * @param {number} dy
 * @param {number} dz
 */
function travelSeconds(dx, dy, dz) {
  return Math.sqrt(dx * dx + dz * dz) * ACROSS + (dy > 0 ? dy * UP : -dy * DOWN)
}

/**
 * @param {Terrain} terrain
 * @param {Point} origin whole numbers
 * @param {number} radius
 * @param {number} flattening of heights: 1 for a ball, 0 for a cylinder
 * @returns {Cube[]} the loaded sections that reach into it, nearest first
 */
function sectionsAround(terrain, origin, radius, flattening) {
  /** @type {(low: number, at: number) => number} */
  const gap = (low, at) => Math.min(Math.max(at, low), low + 15) - at
  const cubes = []
  for (let x = (origin.x - radius) & ~15; x <= origin.x + radius; x += 16) {
    for (let z = (origin.z - radius) & ~15; z <= origin.z + radius; z += 16) {
      const column = terrain.column(x >> 4, z >> 4)
      if (!column) continue
      for (const [index, section] of column.sections.entries()) {
        const y = column.minY + index * 16
        const [dx, dy, dz] = [gap(x, origin.x), gap(y, origin.y), gap(z, origin.z)]
        if (Math.hypot(dx, dy * flattening, dz) <= radius) {
          cubes.push({ x, y, z, section, seconds: travelSeconds(dx, dy, dz) })
        }
      }
    }
  }
  return cubes.sort((a, b) => a.seconds - b.seconds)
}

/**
 * Calls `visit` for each wanted block within the radius, section by section, nearest section first.
 * @param {Task} task
 * @param {Point} origin whole numbers
 * @param {number} radius
 * @param {(state: State, leastSeconds: number, cube: Point) => boolean} wants asked once per section and state
 * @param {(state: State, x: number, y: number, z: number) => void} visit
 * @param {boolean} anyHeight whether the radius only counts across
 */
async function scan(task, origin, radius, wants, visit, anyHeight = false) {
  const { terrain } = task
  const flattening = anyHeight ? 0 : 1
  for (const cube of sectionsAround(terrain, origin, radius, flattening)) {
    const { section, seconds } = cube
    if (!terrain.mayHold(section, (state) => wants(state, seconds, cube))) continue
    await shareTime(task)
    if (!terrain.column(cube.x >> 4, cube.z >> 4)) continue
    /** @type {Map<number, boolean>} */
    const answers = new Map()
    let lastId = -1
    let wanted = false
    for (let index = 4095; index >= 0; index--) {
      const id = section.data.get(index)
      if (id !== lastId) {
        wanted = answers.get(id) ?? wants(terrain.state(id), seconds, cube)
        answers.set(id, wanted)
      }
      lastId = id
      if (!wanted) continue
      const x = cube.x + (index & 15)
      const y = cube.y + (index >> 8)
      const z = cube.z + ((index >> 4) & 15)
      if ((x - origin.x) ** 2 + flattening * (y - origin.y) ** 2 + (z - origin.z) ** 2 <= radius ** 2) {
        visit(terrain.state(id), x, y, z)
      }
    }
  }
}

/**
 * @param {Terrain} terrain
 * @param {number} x
 * @param {number} y
 * @param {number} z
 * @returns {number} seconds for a block's height above the ground, so that a trunk is cheapest at its foot
 */
function heightSeconds(terrain, x, y, z) {
  for (let height = 0; ; height++) {
    const below = terrain.at(x, y - height - 1, z)
    if (!below.open && !below.foliage && !below.log)
      return height * OVER_GROUND + Math.max(0, height - OVERHEAD) * TOWER
  }
}

/**
 * For each name, the blocks that look quickest to get at and can be dug without letting a liquid in.
 * @param {Task} task
 * @param {object} search
 * @param {string[]} search.names
 * @param {Point} search.origin whole numbers
 * @param {number} search.radius
 * @param {number} search.limit finds per name
 * @param {(block: Point, cover: number) => number} [search.surcharge] seconds to add; Infinity leaves the block out
 * @param {(block: Point, cover: number) => number} [search.digs] blocks to dig through, if not those that cover it
 * @param {boolean} [search.anyHeight] whether the radius only counts across
 * @returns {Promise<Map<string, Find[]>>} cheapest first
 */
async function findCheapest(task, { names, origin, radius, limit, surcharge = () => 0, digs, anyHeight }) {
  const { terrain } = task
  const covers = new Cover(terrain)
  const doubtsOres = hasSeenFakeOres(task.body)
  const kinds = new Map(names.map((name) => [name, { finds: /** @type {Find[]} */ ([]), bar: Infinity }]))
  /** @param {Find[]} finds */
  const best = (finds) => finds.sort((a, b) => a.seconds - b.seconds).slice(0, limit)

  await scan(
    task,
    origin,
    radius,
    (state, leastSeconds, { x, y, z }) => {
      const kind = kinds.get(state.name)
      return kind !== undefined && leastSeconds + (digs ? 0 : covers.leastIn(x, y, z) * THROUGH) < kind.bar
    },
    (state, x, y, z) => {
      const kind = kinds.get(state.name)
      let seconds = travelSeconds(x - origin.x, y - origin.y, z - origin.z)
      if (!kind || seconds >= kind.bar) return
      if (doubtsOres && state.ore && !isExposed(terrain, x, y, z)) return
      const cover = covers.of(state, x, y, z)
      seconds += (digs && cover < Infinity ? digs({ x, y, z }, cover) : cover) * THROUGH
      if (seconds >= kind.bar || terrain.holdsBackLiquid(x, y, z)) return
      seconds += heightSeconds(terrain, x, y, z) + surcharge({ x, y, z }, cover)
      if (seconds >= kind.bar || kind.finds.push({ x, y, z, cover, seconds }) < 1.25 * limit) return
      kind.finds = best(kind.finds)
      kind.bar = kind.finds[limit - 1].seconds
    },
    anyHeight,
  )
  return new Map([...kinds].map(([name, { finds }]) => [name, best(finds)]))
}

/**
 * @param {Task} task
 * @param {object} search
 * @param {(state: State) => boolean} search.wants
 * @param {number} search.radius
 * @param {number} search.limit
 * @param {(block: Point) => boolean} [search.accepts]
 * @returns {Promise<Point[]>} nearest to the bot first
 */
async function findNearest(task, { wants, radius, limit, accepts = () => true }) {
  const origin = task.bot.entity.position.floored()
  /** @type {{block: Point, seconds: number}[]} */
  let found = []
  const bar = () => found[limit - 1]?.seconds ?? Infinity
  await scan(
    task,
    origin,
    Math.ceil(radius),
    (state, leastSeconds) => leastSeconds < bar() && wants(state),
    (_state, x, y, z) => {
      const seconds = travelSeconds(x - origin.x, y - origin.y, z - origin.z)
      if (seconds >= bar() || !accepts({ x, y, z })) return
      found = [...found, { block: { x, y, z }, seconds }].sort((a, b) => a.seconds - b.seconds).slice(0, limit)
    },
  )
  return found.map(({ block }) => block)
}

module.exports = { findCheapest, findNearest, scan }
