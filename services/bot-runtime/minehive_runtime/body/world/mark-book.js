// The list of one bot's marks, world by world.

const { MOST_MARKS, MOST_MARKED_WORLDS } = require('../core/constants.json')

/** A hole that is no deeper is a dent, and traps nobody. */
const SHALLOW = 2
const UNTRIED = { failures: 0, visits: 0, dueAt: 0 }

/**
 * `name` is the block that is or was there. A hole is a whole column, and its y is that of the land's top block.
 * @typedef {Required<Orders.LandMark> & {failures: number, visits: number, dueAt: number}} Mark
 */

/** @type {(cell: Point, kind?: Mark['kind']) => string} A stump shares its cell with the pillar that its tree is felled from. */
const idOf = ({ x, y, z }, kind) =>
  kind === 'hole' ? `${x} ${z}` : `${x} ${y} ${z}${kind === 'stump' ? ' stump' : ''}`

/** @param {Mark} mark whether it is worth no long walk */
const isSlight = ({ kind, depth }) => kind === 'stump' || (kind === 'hole' && depth <= SHALLOW)

/** All but `saved` speaks of the world that the bot is in. */
class MarkBook {
  /** Oldest first, both.
   * @type {Map<string, Map<string, Mark>>} */
  #worlds = new Map()
  #locator
  #onChange

  /**
   * @param {{world: string}} locator
   * @param {Record<string, Orders.LandMark[]>} saved
   * @param {() => void} onChange
   */
  constructor(locator, saved, onChange) {
    this.#locator = locator
    this.#onChange = onChange
    for (const [world, list] of Object.entries(saved)) {
      const marks = list.map((mark) => ({ ...mark, ...UNTRIED }))
      this.#worlds.set(world, new Map(marks.map((mark) => [idOf(mark, mark.kind), mark])))
    }
  }

  get #here() {
    return this.#worlds.get(this.#locator.world)
  }

  get size() {
    return this.#here?.size ?? 0
  }

  get all() {
    return [...(this.#here?.values() ?? [])]
  }

  /** @returns {Record<string, Orders.LandMark[]>} */
  get saved() {
    /** @param {Map<string, Mark>} marks */
    const lasting = (marks) =>
      [...marks.values()].map(({ kind, x, y, z, name, depth }) => ({ kind, x, y, z, name, depth }))
    return Object.fromEntries([...this.#worlds].map(([world, marks]) => [world, lasting(marks)]))
  }

  /** @param {Point} block */
  at(block) {
    return this.#here?.get(idOf(block))
  }

  /** @param {Point} column */
  holeAt(column) {
    return this.#here?.get(idOf(column, 'hole'))
  }

  /** @param {Mark} mark */
  has(mark) {
    return this.#here?.get(idOf(mark, mark.kind)) === mark
  }

  /** @type {(kind: Mark['kind'], cell: Point, name: string, depth?: number) => Mark} */
  add(kind, { x, y, z }, name, depth = 0) {
    const marks = this.#here ?? new Map()
    this.#worlds.delete(this.#locator.world)
    this.#worlds.set(this.#locator.world, marks)
    if (this.#worlds.size > MOST_MARKED_WORLDS) this.#worlds.delete([...this.#worlds.keys()][0])
    const mark = { kind, x, y, z, name, depth, ...UNTRIED }
    marks.set(idOf(mark, kind), mark)
    if (marks.size > MOST_MARKS) this.remove(this.all.find(isSlight) ?? this.all[0])
    this.#onChange()
    return mark
  }

  /** @type {(hole: Mark, depth: number) => void} */
  setDepth(hole, depth) {
    if (hole.depth === depth) return
    hole.depth = depth
    this.#onChange()
  }

  /** @param {Mark} mark */
  remove(mark) {
    if (!this.has(mark)) return
    this.#here?.delete(idOf(mark, mark.kind))
    this.#onChange()
  }
}

module.exports = { MarkBook, SHALLOW, isSlight }
