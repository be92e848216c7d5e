// Whose structures lie around a block. The swarm's own tables, furnaces, chests and torches make no place anybody's.

const { cellKey } = require('../terrain/terrain')
const { isWorkplace } = require('../workplaces')
const { premisesOf } = require('./premises')
const { overlap } = require('./probe')

/** What stands this near to a structure or a path belongs to it. */
const YARD = 6
/** What the swarm keeps a record of, besides its workplaces. */
const RECORDED = /torch$|^chest$/

/**
 * @typedef {import('./premises').Mark} Mark
 * @typedef {{lot: import('./lot').Lot, mark: Mark}} Owner a structure, and the fitting that says most about it
 * @typedef {{owners: Owner[], marks: Mark[]}} Vicinity what lies in a section or within a yard of it
 *
 * @typedef {object} Standpoint
 * @property {(block: Point) => boolean} [isOurs] whether the swarm placed it
 * @property {(block: Point) => boolean} [isLaid] whether the swarm laid it as part of a building
 * @property {(block: Point) => boolean} [isSetUp] whether it is a chest that the hive put up for an order
 * @property {Point | null} [spawner] of the fortress that the bot has been sent into
 * @property {Point | null} [breakingOut] where the bot is shut in. A camp around that cell does not hold it.
 * @property {(cell: Point) => boolean} [isSelfDug] Bots dig in nobody's structure, so one around their hole is only the
 *   land that the hole has left thin. It does not hold a bot either.
 */

/** @param {Mark} mark a miner's things say least */
const rankOf = ({ state }) => (state.fitting === 'home' ? 0 : state.fitting === 'camp' ? 2 : 1)

/** Keeps what it has found, so it serves one decision. */
class Neighbourhood {
  /** @type {Map<number, Vicinity>} */
  #sections = new Map()
  #terrain
  #standpoint

  /**
   * @param {Terrain} terrain
   * @param {Standpoint} standpoint
   */
  constructor(terrain, standpoint) {
    this.#terrain = terrain
    this.#standpoint = standpoint
  }

  /** @param {Point} cell */
  ownerOf(cell) {
    return this.#vicinity(cell).owners.find(({ lot }) => lot.has(cell))
  }

  /** @type {(state: State, block: Point) => boolean} */
  isOurs({ name, fitting }, block) {
    return fitting !== null && (isWorkplace(name) || RECORDED.test(name)) && Boolean(this.#standpoint.isOurs?.(block))
  }

  /** @param {Point} block whether it is somebody else's fitting */
  isFitting(block) {
    const { x, y, z } = block
    const state = this.#terrain.at(x, y, z)
    return state.fitting !== null && !this.isOurs(state, block) && !this.#terrain.isWild(state, x, y, z)
  }

  /** @param {Point} block false if no structure, fitting, field or path is near; true if one may be */
  isInhabited(block) {
    const { owners, marks } = this.#vicinity(block)
    return owners.length + marks.length > 0
  }

  /** @param {Point} block */
  isByStructure(block) {
    return this.#vicinity(block).owners.some(({ lot }) => overlap(lot, { low: block, high: block }, YARD))
  }

  /** @param {Point} block whether anybody's structure, fitting, fence, field or path is within a yard of it */
  isInYard(block) {
    /** @param {Mark} mark */
    const isNear = (mark) =>
      overlap({ low: mark, high: mark }, { low: block, high: block }, YARD) && !this.#standpoint.isOurs?.(mark)
    return this.isByStructure(block) || this.#vicinity(block).marks.some(isNear)
  }

  /** @param {Point} block */
  isByPath(block) {
    const place = { low: block, high: block }
    return this.#vicinity(block).marks.some(
      (mark) => mark.state.name === 'dirt_path' && overlap({ low: mark, high: mark }, place, YARD),
    )
  }

  /** @type {(cell: Point, most: number) => Point | null} the first solid block above */
  ceilingOver({ x, y, z }, most) {
    for (let top = y + 1; top <= y + most; top++) if (this.#terrain.at(x, top, z).solid) return { x, y: top, z }
    return null
  }

  /** @param {Point} cell */
  #vicinity({ x, y, z }) {
    const key = cellKey(x & ~15, y & ~15, z & ~15)
    let vicinity = this.#sections.get(key)
    if (!vicinity) {
      vicinity = this.#survey({ x: x & ~15, y: y & ~15, z: z & ~15 })
      this.#sections.set(key, vicinity)
    }
    return vicinity
  }

  /** @type {(low: Point) => Vicinity} */
  #survey(low) {
    const premises = premisesOf(this.#terrain)
    const section = { low, high: { x: low.x + 15, y: low.y + 15, z: low.z + 15 } }
    /** @type {Map<Owner['lot'], Owner>} */
    const found = new Map()
    const marks = []
    for (const mark of premises.marksAround(low)) {
      if (this.isOurs(mark.state, mark)) continue
      if (overlap(section, { low: mark, high: mark }, YARD)) marks.push(mark)
      // Beside a cliff or a cave's mouth, it would make a home of the hill, and shut in the bots that mine there.
      if (this.#standpoint.isSetUp?.(mark)) continue
      for (const lot of premises.lotsOf(mark)) {
        const other = found.get(lot)
        if (other ? rankOf(mark) < rankOf(other.mark) : overlap(lot, section, YARD)) found.set(lot, { lot, mark })
      }
    }
    const { breakingOut, isSelfDug } = this.#standpoint
    const owners = [...found.values()].filter(
      ({ lot, mark }) =>
        !(breakingOut && lot.has(breakingOut) && (mark.state.fitting === 'camp' || isSelfDug?.(breakingOut))),
    )
    return { owners: owners.sort((a, b) => rankOf(a.mark) - rankOf(b.mark)), marks }
  }
}

exports.Neighbourhood = Neighbourhood
exports.YARD = YARD
