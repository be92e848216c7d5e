// The fittings in a bot's view, and the structure around each. Tracing one takes a while, so each is kept until a block
// changes that it was traced from.

const { ALL_AROUND } = require('../terrain/clusters')
const { cellKey, keyOf } = require('../terrain/terrain')
const { blocksAround, isBuried, isMasonry, traceMasonry } = require('./masonry')
const { Probe, overlap } = require('./probe')
const { floorBelow, isPit, traceBox, traceRoom } = require('./rooms')

/** How far a fitting may stand from the walls that it faces. */
const SIGHT = 24
/** A structure is looked for this many chunks around a block, and this many blocks under and over it. */
const CHUNKS = 2
const BELOW = 64
const ABOVE = 48
/** What is laid by the hundred. Within a row of these, one in so many stands for the rest. */
const IN_ROWS = /(glass|_pane|_bars|_carpet|_fence|_wall|_wire|rail|shelf)$/
const ROW_SPACING = 4
const LEVEL = ALL_AROUND.filter(({ y }) => y === 0).sort((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z))

/**
 * @typedef {Args.Box} Box
 * @typedef {import('./lot').Lot} Lot
 *
 * @typedef {Point & {state: State, lots?: Lot[], read?: Box[]}} Mark a fitting, a fence, farmland or a path. Once its
 * `lots` are traced, `read` holds the blocks that they were traced from.
 */

/**
 * @template T
 * @typedef {T & {read: Box}} Traced
 */

/** @param {State} state */
const isMark = ({ fitting, fence, worked }) => fitting !== null || fence || worked

/** @type {(probe: Probe, mark: Mark) => boolean} */
function isWithinRow(probe, { x, y, z, state: { name } }) {
  /** @type {(along: number, dx: number, dy: number, dz: number) => boolean} */
  const liesBetween = (along, dx, dy, dz) =>
    along % ROW_SPACING !== 0 && [-1, 1].every((n) => probe.at(x + n * dx, y + n * dy, z + n * dz).name === name)
  return IN_ROWS.test(name) && (liesBetween(x, 1, 0, 0) || liesBetween(y, 0, 1, 0) || liesBetween(z, 0, 0, 1))
}

class Premises {
  /** By chunk, then by cell.
   * @type {Map<string, Map<number, Mark>>} */
  #marks = new Map()
  /** @type {Set<Mark>} */
  #traced = new Set()
  /** @type {Traced<import('./masonry').Masonry>[]} */
  #masonry = []
  /** @type {Record<'home' | 'camp', Traced<import('./rooms').Room>[]>} */
  #rooms = { home: [], camp: [] }
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
    terrain.watch({
      block: (block, old) => this.#onBlock(block, old),
      chunk: ({ x, z }) => {
        this.#marks.delete(`${x >> 4} ${z >> 4}`)
        this.#forget({ low: { x, y: -Infinity, z }, high: { x: x + 15, y: Infinity, z: z + 15 } })
      },
      world: () => {
        this.#marks.clear()
        const far = (/** @type {number} */ n) => ({ x: n, y: n, z: n })
        this.#forget({ low: far(-Infinity), high: far(Infinity) })
      },
    })
  }

  /**
   * @param {Point} corner a section's lowest
   * @returns {Mark[]} those whose structures may reach into it
   */
  marksAround({ x, y, z }) {
    const found = []
    for (let chunkX = (x >> 4) - CHUNKS; chunkX <= (x >> 4) + CHUNKS; chunkX++) {
      for (let chunkZ = (z >> 4) - CHUNKS; chunkZ <= (z >> 4) + CHUNKS; chunkZ++) {
        for (const mark of this.#marksIn(chunkX, chunkZ).values()) {
          if (mark.y >= y - BELOW && mark.y < y + ABOVE) found.push(mark)
        }
      }
    }
    return found
  }

  /** @param {Mark} mark */
  lotsOf(mark) {
    if (mark.lots) return mark.lots
    if (mark.state.worked) return []
    const probe = new Probe(this.#terrain)
    const read = new Set(/** @type {Box[]} */ ([probe]))
    mark.lots = isWithinRow(probe, mark)
      ? []
      : [...this.#standingAround(mark, probe, read), ...this.#dugAround(mark, probe, read)]
    mark.read = [...read]
    this.#traced.add(mark)
    return mark.lots
  }

  /**
   * The free-standing structures that a mark is on, in or right beside.
   * @type {(mark: Mark, probe: Probe, read: Set<Box>) => Set<Lot>}
   */
  #standingAround(mark, probe, read) {
    const { x, y, z, state } = mark
    const mount = { x: x + state.mount.x, y: y + state.mount.y, z: z + state.mount.z }
    const lots = new Set()
    if (isBuried(probe, mark)) return lots
    for (const block of state.fitting ? blocksAround(probe, mark, SIGHT) : [mark]) {
      if (!probe.at(block.x, block.y, block.z).mason) continue
      const key = keyOf(block)
      const place = { low: block, high: block }
      let masonry = this.#masonry.find((known) => overlap(known.read, place) && known.blocks.has(key))
      if (!masonry) {
        if (!isMasonry(probe, block)) continue
        const own = new Probe(this.#terrain)
        masonry = { ...traceMasonry(own, block), read: own }
        this.#masonry.push(masonry)
      }
      read.add(masonry.read)
      const { lot, encloses, blocks } = masonry
      const isOnIt = state.fitting && (blocks.has(keyOf(mark)) || blocks.has(keyOf(mount)))
      if (lot && (isOnIt || (encloses && lot.has(mark)))) lots.add(lot)
    }
    return lots
  }

  /**
   * The rooms that a fitting is in, or in whose wall it is.
   * @type {(mark: Mark, probe: Probe, read: Set<Box>) => Set<Lot>}
   */
  #dugAround({ x, y, z, state }, probe, read) {
    const lots = new Set()
    const kind = state.fitting
    if (kind !== 'home' && kind !== 'camp') return lots
    // A box cannot be measured from a doorway's line, so the cells around are tried too.
    const steps = state.solid ? ALL_AROUND.filter((s) => s.x * s.x + s.y * s.y + s.z * s.z === 1) : LEVEL
    for (const step of steps) {
      const start = floorBelow(probe, { x: x + step.x, y: y + step.y, z: z + step.z })
      // Were a bot's shaft beside a chest a room, the bot could neither dig nor build its way out.
      if (!start || (start.y < y - 1 && isPit(probe, start))) continue
      const place = { low: start, high: start }
      let room = this.#rooms[kind].find((known) => overlap(known.read, place) && known.heart.has(keyOf(start)))
      if (!room) {
        const own = new Probe(this.#terrain)
        const found = (kind === 'home' ? traceRoom : traceBox)(own, start)
        read.add(own)
        if (!found) continue
        room = { ...found, read: own }
        this.#rooms[kind].push(room)
      }
      read.add(room.read)
      lots.add(room.lot)
      if (!state.solid) break
    }
    return lots
  }

  /** @type {(chunkX: number, chunkZ: number) => Map<number, Mark>} */
  #marksIn(chunkX, chunkZ) {
    const known = this.#marks.get(`${chunkX} ${chunkZ}`)
    if (known) return known
    const terrain = this.#terrain
    const marks = new Map()
    const column = terrain.column(chunkX, chunkZ)
    if (!column) return marks
    for (const [number, section] of column.sections.entries()) {
      if (!terrain.mayHold(section, isMark)) continue
      for (let index = 0; index < 4096; index++) {
        const state = terrain.state(section.data.get(index))
        if (!isMark(state)) continue
        const x = chunkX * 16 + (index & 15)
        const y = column.minY + number * 16 + (index >> 8)
        const z = chunkZ * 16 + ((index >> 4) & 15)
        if (!terrain.isWild(state, x, y, z)) marks.set(cellKey(x, y, z), { x, y, z, state })
      }
    }
    this.#marks.set(`${chunkX} ${chunkZ}`, marks)
    return marks
  }

  /** @type {(block: Point, old: State) => void} */
  #onBlock({ x, y, z }, old) {
    const state = this.#terrain.at(x, y, z)
    // A door swings, a furnace burns, a crop grows.
    if (state.name === old.name && state.solid === old.solid && keyOf(state.mount) === keyOf(old.mount)) return
    const marks = this.#marks.get(`${x >> 4} ${z >> 4}`)
    marks?.delete(cellKey(x, y, z))
    if (isMark(state) && !this.#terrain.isWild(state, x, y, z)) marks?.set(cellKey(x, y, z), { x, y, z, state })
    const matters = (/** @type {State} */ { solid, name }) => solid || IN_ROWS.test(name)
    if (matters(state) || matters(old)) this.#forget({ low: { x, y, z }, high: { x, y, z } })
  }

  /** @param {Box} changed */
  #forget(changed) {
    /** @param {{read: Box}} traced */
    const holds = ({ read }) => !overlap(read, changed)
    this.#masonry = this.#masonry.filter(holds)
    this.#rooms = { home: this.#rooms.home.filter(holds), camp: this.#rooms.camp.filter(holds) }
    for (const mark of this.#traced) {
      if (!mark.read?.some((box) => overlap(box, changed))) continue
      mark.lots = mark.read = undefined
      this.#traced.delete(mark)
    }
  }
}

/** @type {WeakMap<Terrain, Premises>} */
const known = new WeakMap()

/** @param {Terrain} terrain */
function premisesOf(terrain) {
  const premises = known.get(terrain) ?? new Premises(terrain)
  known.set(terrain, premises)
  return premises
}

exports.premisesOf = premisesOf
