// Rooms whose walls are too thick to tell from the land, as in a hillside or a cellar. They are known by their floors.

const { SIDES, cellKey, keyOf } = require('../terrain/terrain')
const { Lot } = require('./lot')

const UP = { x: 0, y: 1, z: 0 }
const DOWN = { x: 0, y: -1, z: 0 }
const HIGHEST_CEILING = 16
const WIDEST_ROOM = 24
/** So much of the land around a room is its wall. */
const WALL = 2
/** A room ends this far from its fitting. Tunnels and the uneven floors of caves use that up quickly. */
const REACH = 40
const STEP = { level: 1, narrow: 3, uneven: 10 }
/** A passage is narrower than this. */
const NARROWEST_ROOM = 3
/** The share of a box's sides that must be wall, which leaves some for doorways and niches. */
const WALLED_SHARE = 0.75

/**
 * @typedef {import('./probe').Probe} Probe
 *
 * @typedef {object} Room
 * @property {Lot} lot
 * @property {Set<number>} heart keys of the cells on its floor from which no more of it would be found
 */

/** @type {(probe: Probe, cell: Point, most?: number) => Point | null} the cell on the floor, at or below this one */
function floorBelow(probe, cell, most = HIGHEST_CEILING) {
  const steps = probe.isSolid(cell.x, cell.y, cell.z) ? 0 : probe.stepsToSolid(cell, DOWN, most)
  return steps > 0 ? { x: cell.x, y: cell.y - steps + 1, z: cell.z } : null
}

/** @type {(probe: Probe, cell: Point, dx: number, dz: number) => boolean} whether a level floor leads to a sheer wall */
function facesWall(probe, { x, y, z }, dx, dz) {
  for (let steps = 0; steps < WIDEST_ROOM && probe.isSolid(x, y - 1, z); steps++) {
    x += dx
    z += dz
    const { solid, log } = probe.at(x, y, z)
    if (solid) return !log && probe.isSolid(x, y + 1, z)
  }
  return false
}

/** @type {(probe: Probe, cell: Point) => number} its height; 0 if the cell on the floor is out of doors */
function headroom(probe, cell) {
  const ceiling = probe.stepsToSolid(cell, UP, HIGHEST_CEILING)
  if (ceiling > 0) return ceiling
  let open = 0
  for (const [dx, dz] of SIDES) if (!facesWall(probe, cell, dx, dz) && ++open > 1) return 0
  return NARROWEST_ROOM
}

/** @type {(probe: Probe, cell: Point) => boolean} whether it is the floor of a shaft or trench under the sky */
function isPit(probe, cell) {
  const { x, y, z } = cell
  const isNarrow = SIDES.some(([dx, dz]) => [1, -1].every((n) => probe.isSolid(x + n * dx, y + 1, z + n * dz)))
  return isNarrow && probe.stepsToSolid(cell, UP, HIGHEST_CEILING) === 0
}

/** @type {(probe: Probe, from: Point, dx: number, dz: number) => Point | null} the next cell on the floor */
function stepFrom(probe, { x, y, z }, dx, dz) {
  const next = { x: x + dx, y, z: z + dz }
  if (!probe.isSolid(next.x, y, next.z)) return floorBelow(probe, next, 3)
  return probe.isSolid(next.x, y + 1, next.z) || probe.isSolid(x, y + 1, z) ? null : { ...next, y: y + 1 }
}

/**
 * The floor that lies under one roof, or between the same walls, with a cell on it.
 * @param {Probe} probe
 * @param {Point} start
 * @returns {Room | null}
 */
function traceRoom(probe, start) {
  const lot = new Lot(true)
  /** @type {Map<number, number>} */
  const distances = new Map()
  /** @type {Point[][]} by distance */
  const queues = Array.from({ length: REACH + 1 }, (_, distance) => (distance === 0 ? [start] : []))
  let isWhole = true
  for (const [distance, queue] of queues.entries()) {
    for (const cell of queue) {
      if (distances.has(keyOf(cell))) continue
      const height = headroom(probe, cell)
      distances.set(keyOf(cell), height > 0 ? distance : Infinity)
      if (height === 0) continue
      const { x, y, z } = cell
      lot.widen(x, z, WALL)
      lot.heighten(y - 1, y + height + WALL - 1)
      for (const [dx, dz] of SIDES) {
        const next = stepFrom(probe, cell, dx, dz)
        if (!next || distances.has(keyOf(next))) continue
        const isNarrow = probe.isSolid(x + dz, y, z + dx) && probe.isSolid(x - dz, y, z - dx)
        const further = distance + (next.y !== y ? STEP.uneven : isNarrow ? STEP.narrow : STEP.level)
        if (further > REACH) isWhole = false
        else queues[further].push(next)
      }
    }
  }
  const heart = [...distances].filter(([, distance]) => distance <= (isWhole ? REACH : REACH / 8)).map(([key]) => key)
  return heart.length > 0 ? { lot, heart: new Set(heart) } : null
}

/**
 * A room with a level floor, a roof and four straight walls, as no cave has them.
 * @param {Probe} probe
 * @param {Point} start a cell on its floor
 * @returns {Room | null}
 */
function traceBox(probe, start) {
  const { x, y, z } = start
  const [east, west, south, north] = SIDES.map(([dx, dz]) =>
    probe.stepsToSolid(start, { x: dx, y: 0, z: dz }, WIDEST_ROOM),
  )
  if (!(east && west && south && north) || Math.min(east + west, south + north) <= NARROWEST_ROOM) return null
  const lot = new Lot(true)
  const heart = new Set()
  const isCorridor = Math.min(east + west, south + north) === NARROWEST_ROOM + 1
  const tally = { sides: 0, walls: 0, cells: 0, flaws: 0 }
  for (let dx = -west; dx <= east; dx++) {
    for (let dz = -north; dz <= south; dz++) {
      const cell = { x: x + dx, y, z: z + dz }
      const edges = Number(dx === -west || dx === east) + Number(dz === -north || dz === south)
      // The props of a mineshaft.
      if (isCorridor && probe.at(cell.x, y, cell.z).fence) return null
      if (edges === 1) {
        tally.sides++
        tally.walls += Number(probe.isSolid(cell.x, y, cell.z) && probe.isSolid(cell.x, y + 1, cell.z))
      }
      if (edges > 0) continue
      const height = probe.stepsToSolid(cell, UP, HIGHEST_CEILING)
      tally.cells++
      tally.flaws += Number(height < 2 || probe.isSolid(cell.x, y, cell.z) || !probe.isSolid(cell.x, y - 1, cell.z))
      heart.add(cellKey(cell.x, y, cell.z))
      lot.widen(cell.x, cell.z, WALL)
      lot.heighten(y - 1, y + height + WALL - 1)
    }
  }
  // A pillar or a shaft is no reason for doubt.
  return tally.walls >= tally.sides * WALLED_SHARE && tally.flaws <= tally.cells / 8 ? { lot, heart } : null
}

module.exports = { floorBelow, isPit, traceBox, traceRoom }
