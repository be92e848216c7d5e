// Walls, roofs and fences that stand free. Whatever they are made of, they are thin and flush, which hills are not.

const { ALL_AROUND } = require('../terrain/clusters')
const { SIDES, cellKey, keyOf } = require('../terrain/terrain')
const { Lot } = require('./lot')

const THICKEST_WALL = 3
const THICKEST_ROOF = 2
const WIDEST_DOORWAY = 4
/** How high a solid roof may be heaped on its walls. */
const HIGHEST_ROOF = 8
/** Bounds on what is traced from one block. */
const REACH = 48
const MOST_BLOCKS = 8192
/** The share of a structure's walls that must end under the sky. The rock between caves and tunnels does not. */
const FREE_SHARE = 1 / 3
const SKY = 64
/** With so many solid blocks above it, a place is underground. */
const BURIED = 16
/** Crags are thin here and there. Most blocks of a structure are flush with their neighbours, unless it is a dome. */
const NEAT_SHARE = 0.75
const LARGEST_DOME = 700
/** Of natural blocks. The rest may be lids on shafts. */
const SHELF_SHARE = 0.9
const UP = { x: 0, y: 1, z: 0 }
const EAST = { x: 1, y: 0, z: 0 }
const SOUTH = { x: 0, y: 0, z: 1 }

/**
 * @typedef {import('./probe').Probe} Probe
 * @typedef {Point & {thickness: number, dx: number, dz: number}} Upright a block of a wall that runs along (dx, dz)
 *
 * @typedef {object} Masonry
 * @property {Set<number>} blocks by key
 * @property {Lot | null} lot null if it does not stand free
 * @property {boolean} encloses whether there is ground between its walls
 */

/**
 * How a solid block lies in the run of solid blocks along an axis.
 * @type {(probe: Probe, block: Point, dx: number, dy: number, dz: number, most: number) => [number, number] | null}
 * the blocks before and behind it; null if the run is longer than `most`
 */
function runThrough(probe, { x, y, z }, dx, dy, dz, most) {
  let before = 0
  let behind = 0
  while (before < most && probe.isSolid(x - (before + 1) * dx, y - (before + 1) * dy, z - (before + 1) * dz)) before++
  while (before + behind < most && probe.isSolid(x + (behind + 1) * dx, y + (behind + 1) * dy, z + (behind + 1) * dz))
    behind++
  return before + behind < most ? [before, behind] : null
}

/** @type {(probe: Probe, block: Point) => Upright | null} */
function uprightAt(probe, block) {
  const { x, y, z } = block
  const { built, fitting } = probe.at(x, y, z)
  /** @type {Upright | null} */
  let thinnest = null
  for (const dx of [0, 1]) {
    const dz = 1 - dx
    const run = runThrough(probe, block, dz, 0, dx, THICKEST_WALL)
    if (!run) continue
    /** @param {number} level */
    const isFlush = (level) => {
      const other = probe.isSolid(x, level, z) && runThrough(probe, { x, y: level, z }, dz, 0, dx, THICKEST_WALL)
      return other && other[0] === run[0] && other[1] === run[1]
    }
    const thickness = run[0] + run[1] + 1
    if (thinnest && thinnest.thickness <= thickness) continue
    // A ridge of earth is thin too, but only one block high.
    if (built || fitting || isFlush(y + 1) || isFlush(y - 1)) thinnest = { x, y, z, thickness, dx, dz }
  }
  return thinnest
}

/** @type {(probe: Probe, block: Point) => boolean} whether it is a block of a thin wall or roof */
function isMasonry(probe, block) {
  if (!probe.at(block.x, block.y, block.z).mason) return false
  return Boolean(runThrough(probe, block, 0, 1, 0, THICKEST_ROOF) ?? uprightAt(probe, block))
}

/** @type {(probe: Probe, block: Point, wall: Upright | null) => boolean} whether it lies flush in a wall or a roof */
function isNeat(probe, block, wall) {
  const { x, y, z } = block
  if (!probe.at(x, y, z).ground) return true
  const [dx, dy, dz] = wall ? [wall.dz, 0, wall.dx] : [0, 1, 0]
  /** @param {Point} cell */
  const runAt = (cell) =>
    probe.isSolid(cell.x, cell.y, cell.z) && runThrough(probe, cell, dx, dy, dz, THICKEST_WALL)?.join()
  const own = runAt(block)
  const steps = wall ? [UP, { x: wall.dx, y: 0, z: wall.dz }] : [EAST, SOUTH]
  const [across, along] = steps.map(
    (step) => [-1, 1].filter((n) => runAt({ x: x + n * step.x, y: y + n * step.y, z: z + n * step.z }) === own).length,
  )
  return across + along >= 3 || (wall !== null && across === 2)
}

/**
 * Whether there is land above a cell. Several columns are tried, since one may run up a wall.
 * @type {(probe: Probe, cell: Point) => boolean}
 */
function isBuried(probe, { x, y, z }) {
  return [-1, 0, 1].every((n) => {
    let solid = 0
    for (let dy = 1; dy <= SKY && solid < BURIED; dy++) solid += Number(probe.isSolid(x + 4 * n, y + dy, z + 5 * n))
    return solid === BURIED
  })
}

/**
 * Where a wall ends at a doorway and goes on beyond it.
 * @type {(probe: Probe, wall: Upright, sign: number) => Point[]} the doorway's cells, then the block beyond
 */
function acrossDoorway(probe, wall, sign) {
  const { x, y, z, dx, dz } = wall
  const steps = probe.stepsToSolid(wall, { x: sign * dx, y: 0, z: sign * dz }, WIDEST_DOORWAY + 1)
  if (steps < 2) return []
  const cells = Array.from({ length: steps }, (_, n) => ({ x: x + sign * dx * (n + 1), y, z: z + sign * dz * (n + 1) }))
  const far = cells[steps - 1]
  const { mason, log } = probe.at(far.x, y, far.z)
  // Trunks stand in rows by chance.
  return mason && !log && uprightAt(probe, far) ? cells : []
}

/**
 * The columns that have a wall on three sides or four.
 * @param {Point[]} walls
 */
function columnsBetween(walls) {
  /** @type {[Map<number, number[]>, Map<number, number[]>]} */
  const [rows, files] = [new Map(), new Map()]
  /** @type {(spans: Map<number, number[]>, line: number, at: number) => void} */
  const stretch = (spans, line, at) => {
    const [least, most] = spans.get(line) ?? [at, at]
    spans.set(line, [Math.min(least, at), Math.max(most, at)])
  }
  for (const { x, z } of walls) {
    stretch(rows, z, x)
    stretch(files, x, z)
  }
  const taken = new Set(walls.map(({ x, z }) => cellKey(x, 0, z)))
  const between = []
  for (const [z, [west, east]] of rows) {
    for (const [x, [north, south]] of files) {
      const sides = Number(west < x) + Number(east > x) + Number(north < z) + Number(south > z)
      if (sides >= 3 && !taken.has(cellKey(x, 0, z))) between.push({ x, z })
    }
  }
  return between
}

/** @type {(probe: Probe, block: Point) => number} the y of the top of the pile that it is in; Infinity under the land */
function topOver(probe, { x, y, z }) {
  for (let top = y; top <= y + HIGHEST_ROOF; top++) if (!probe.isSolid(x, top + 1, z)) return top
  return Infinity
}

/**
 * @param {Probe} probe
 * @param {Point[]} blocks
 * @param {Upright[]} uprights those of them that are in walls
 * @param {Point[]} doorways
 * @param {number} neat how many of them lie flush
 * @returns {Omit<Masonry, 'blocks'>}
 */
function measure(probe, blocks, uprights, doorways, neat) {
  /** @type {Map<number, Upright>} */
  const crowns = new Map()
  for (const wall of uprights) {
    const key = cellKey(wall.x, 0, wall.z)
    if (wall.y > (crowns.get(key)?.y ?? -Infinity)) crowns.set(key, wall)
  }
  const highest = crowns.size > 0 ? [...crowns.values()] : blocks
  const tops = highest
    .map((block) => ({ x: block.x, y: topOver(probe, block), z: block.z }))
    .filter((top) => top.y < Infinity && probe.stepsToSolid(top, UP, SKY) === 0)
  const inside = columnsBetween([...crowns.values(), ...doorways])
  const isShaped = neat >= blocks.length * NEAT_SHARE || (blocks.length <= LARGEST_DOME && inside.length > 0)
  if (tops.length < highest.length * FREE_SHARE || !isShaped) return { lot: null, encloses: false }

  const lot = new Lot(false)
  for (const { x, y, z } of blocks) {
    lot.widen(x, z, 0)
    lot.heighten(y - 1, y)
  }
  // The corners are too thick to be found, and lie as far from the walls as those are thick.
  for (const { x, z, thickness } of crowns.values()) lot.widen(x, z, thickness)
  const eaves = Math.max(lot.high.y - 1, ...tops.map(({ y }) => y))
  lot.heighten(eaves, eaves)
  for (const { x, z } of doorways) lot.widen(x, z, 1)
  for (const { x, z } of inside) {
    lot.widen(x, z, 1)
    const ridge = topOver(probe, { x, y: eaves, z })
    if (ridge < Infinity) lot.heighten(ridge, ridge)
  }
  return { lot, encloses: inside.length > 0 }
}

/**
 * Whether it is only the land's crust over a cave or a pond: earth that runs on into thicker ground for most of its rim.
 * Trees may stand on it.
 * @type {(probe: Probe, traced: Point[], uprights: Upright[], keys: Set<number>) => boolean}
 */
function isShelf(probe, traced, uprights, keys) {
  /** @param {Point} block */
  const isLog = ({ x, y, z }) => probe.at(x, y, z).log
  const [logs, blocks] = [traced.filter(isLog), traced.filter((block) => !isLog(block))]
  const hasCrown = logs.some(({ x, y, z }) => probe.at(x, y + 1, z).foliage || probe.at(x + 1, y, z).foliage)
  if (logs.length > (hasCrown ? blocks.length : 0)) return false
  if (columnsBetween(uprights.filter((wall) => !isLog(wall))).length > 0) return false
  if (blocks.filter(({ x, y, z }) => probe.at(x, y, z).ground).length < blocks.length * SHELF_SHARE) return false
  const rim = blocks
    .flatMap(({ x, y, z }) => SIDES.map(([dx, dz]) => ({ x: x + dx, y, z: z + dz })))
    .filter((cell) => !keys.has(keyOf(cell)))
  return rim.filter(({ x, y, z }) => probe.at(x, y, z).ground).length * 2 > rim.length
}

/**
 * Traces the walls and roofs that hang together with a block of one.
 * @param {Probe} probe
 * @param {Point} seed
 * @returns {Masonry}
 */
function traceMasonry(probe, seed) {
  const blocks = [seed]
  const seen = new Set([keyOf(seed)])
  const uprights = []
  const doorways = []
  let neat = 0
  /** @type {(x: number, y: number, z: number) => void} */
  const visit = (x, y, z) => {
    if (!probe.at(x, y, z).mason || seen.has(cellKey(x, y, z))) return
    seen.add(cellKey(x, y, z))
    const isInReach = Math.abs(x - seed.x) <= REACH && Math.abs(z - seed.z) <= REACH
    if (isInReach && blocks.length < MOST_BLOCKS && isMasonry(probe, { x, y, z })) blocks.push({ x, y, z })
  }
  for (const block of blocks) {
    for (const step of ALL_AROUND) visit(block.x + step.x, block.y + step.y, block.z + step.z)
    const wall = uprightAt(probe, block)
    neat += Number(isNeat(probe, block, wall))
    if (!wall) continue
    uprights.push(wall)
    for (const sign of [-1, 1]) {
      const cells = acrossDoorway(probe, wall, sign)
      const far = cells.pop()
      if (far) visit(far.x, far.y, far.z)
      doorways.push(...cells)
    }
  }
  const keys = new Set(blocks.map(keyOf))
  const shape = measure(probe, blocks, uprights, doorways, neat)
  const isLand = shape.lot && isShelf(probe, blocks, uprights, keys)
  return { blocks: keys, ...shape, lot: isLand ? null : shape.lot }
}

/**
 * The blocks that a fitting touches, and the first that it faces on each side.
 * @param {Probe} probe
 * @param {Point} fitting
 * @param {number} sight how far it faces
 * @returns {Point[]}
 */
function blocksAround(probe, { x, y, z }, sight) {
  const touched = ALL_AROUND.map((step) => ({ x: x + step.x, y: y + step.y, z: z + step.z }))
  const faced = [y, y + 1].flatMap((level) =>
    SIDES.flatMap(([dx, dz]) => {
      const steps = probe.stepsToSolid({ x, y: level, z }, { x: dx, y: 0, z: dz }, sight)
      return steps > 1 ? { x: x + steps * dx, y: level, z: z + steps * dz } : []
    }),
  )
  return [...touched, ...faced]
}

module.exports = { blocksAround, isBuried, isMasonry, traceMasonry }
