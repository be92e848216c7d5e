// The land as a builder sees it from above: how high it is, and what it is used for.

const { TRODDEN, isHandiwork, isManMade } = require('../../world/structures/man-made')
const { SIDES, cellKey } = require('../../world/terrain/terrain')

/** Ground is looked for this far above and below the given level. */
const CLIMB = 12
/** Fenced land of more columns than this is an estate, on which there may be building. */
const LARGEST_PEN = 1024
/** The least share of a pen's edge that is built. Water or a cliff may close the rest. */
const FENCED_SHARE = 0.4
const UNSOUND = /^mangrove_roots$/
const BELONGINGS = /^(armor_stand|\w*item_frame|painting|\w*(boat|raft|minecart)|leash_knot)$/

/**
 * @typedef {object} Lot one column of blocks
 * @property {'free' | 'built' | 'wet' | 'rough' | 'unseen'} use
 * @property {number} y where the feet of someone on its ground would be
 * @property {number} ceiling the lowest block above that which is no plant or leaf
 * @property {number} leaves the lowest leaf above it
 * @property {boolean} bars whether what is built on it keeps animals in
 */

/** @type {(use: Lot['use'], y: number, bars?: boolean) => Lot} */
const unusable = (use, y, bars = false) => ({ use, y, ceiling: y, leaves: y, bars })

/** Keeps what it has seen, so it should not outlive a job. */
class Land {
  /** @type {Map<number, Lot>} */
  #lots = new Map()
  /** @type {Map<number, boolean>} */
  #pens = new Map()
  #terrain
  #buildings
  #level
  #headroom

  /**
   * @param {Task} task
   * @param {import('../../world/structures/buildings').Buildings} buildings
   * @param {number} level
   * @param {number} headroom how far above the ground things matter
   */
  constructor({ terrain, bot }, buildings, level, headroom) {
    this.#terrain = terrain
    this.#buildings = buildings
    this.#level = level
    this.#headroom = headroom
    for (const { name = '', position } of Object.values(bot.entities)) {
      const { x, y, z } = position.floored()
      if (BELONGINGS.test(name) && Math.abs(y - level) <= CLIMB) this.#lots.set(cellKey(x, 0, z), unusable('built', y))
    }
  }

  /** @type {(x: number, z: number) => Lot} */
  at(x, z) {
    const key = cellKey(x, 0, z)
    let lot = this.#lots.get(key)
    if (!lot) {
      lot = this.#lookDown(x, z)
      this.#lots.set(key, lot)
    }
    return lot
  }

  /** @type {(x: number, z: number, blocks: number) => boolean} */
  isNearBuilt(x, z, blocks) {
    for (let dx = -blocks; dx <= blocks; dx++) {
      for (let dz = -blocks; dz <= blocks; dz++) if (this.at(x + dx, z + dz).use === 'built') return true
    }
    return false
  }

  /** @type {(x: number, z: number) => boolean} whether it is in a pen, a garden or a yard */
  isFenced(x, z) {
    const known = this.#pens.get(cellKey(x, 0, z))
    if (known !== undefined) return known
    const inside = new Map([[cellKey(x, 0, z), { x, z }]])
    let [edges, fences, isOpen] = [0, 0, false]
    for (const here of inside.values()) {
      const { y } = this.at(here.x, here.z)
      for (const [dx, dz] of SIDES) {
        const next = { x: here.x + dx, z: here.z + dz }
        const [lot, key] = [this.at(next.x, next.z), cellKey(next.x, 0, next.z)]
        if (lot.bars || (lot.use !== 'free' && lot.use !== 'built') || Math.abs(lot.y - y) > 1) {
          edges++
          fences += Number(lot.bars)
        } else if (this.#pens.has(key)) isOpen = true
        else inside.set(key, next)
      }
      isOpen ||= inside.size > LARGEST_PEN
      if (isOpen) break
    }
    const isPen = !isOpen && fences >= FENCED_SHARE * edges
    for (const key of inside.keys()) this.#pens.set(key, isPen)
    return isPen
  }

  /** @type {(x: number, z: number) => Lot} */
  #lookDown(x, z) {
    const [terrain, highest] = [this.#terrain, this.#level + CLIMB]
    if (!terrain.column(x >> 4, z >> 4)) return unusable('unseen', this.#level)
    let [ceiling, leaves, isInRock, isBuiltOn, bars] = [Infinity, Infinity, false, false, false]
    for (let y = highest + this.#headroom; y >= this.#level - CLIMB; y--) {
      const state = terrain.at(x, y, z)
      const isGround = terrain.isGround(state, x, y, z)
      if (state.air || state.plant || state.foliage) {
        if (state.foliage) leaves = y
        isInRock = false
      } else if (isGround && (isInRock || y >= highest)) {
        ceiling = y
        isInRock = true
      } else if (isGround || TRODDEN.test(state.name)) {
        if (isBuiltOn || !isGround) return unusable('built', y + 1, bars)
        if (isHandiwork(terrain, this.#buildings, { x, y, z })) return unusable('built', y + 1, true)
        return { use: UNSOUND.test(state.name) ? 'rough' : 'free', y: y + 1, ceiling, leaves, bars: false }
      } else if (isInRock) {
        ceiling = y
      } else if (isManMade(terrain, this.#buildings, { x, y, z })) {
        isBuiltOn = true
        bars ||= state.top >= 1 || state.name.endsWith('_gate')
      } else if (state.water || state.lava || state.name.endsWith('ice')) {
        return unusable(isBuiltOn ? 'built' : 'wet', y + 1, bars)
      } else ceiling = y
    }
    return unusable(isBuiltOn ? 'built' : 'rough', this.#level, bars)
  }
}

exports.BELONGINGS = BELONGINGS
exports.Land = Land
