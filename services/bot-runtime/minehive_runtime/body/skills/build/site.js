// The space that a building will take up, and what one bot has done to the land around it.

const { SCAFFOLD } = require('../../motion/policy')
const { SIDES, keyOf } = require('../../world/terrain/terrain')

/** How long after its last work there a bot's other jobs leave a site alone. */
const GUARD_MS = 60 * 60_000

/** @type {(box: Args.Box, cell: Point) => boolean} whether it is in the box, or in the ground that carries it */
const holds = ({ low, high }, { x, y, z }) =>
  x >= low.x && x <= high.x && z >= low.z && z <= high.z && y >= low.y - 1 && y <= high.y

class Site {
  /** The bot's temporary blocks.
   * @type {Map<number, Point>} */
  scaffolds = new Map()
  /** Where it has dug their dirt.
   * @type {Point[]} */
  holes = []
  visitedAt = performance.now()
  #tops
  #hasDirt
  #spared

  /** @param {Args.Site} outline */
  constructor({ low, high, tops, has_dirt = false, spared = [] }) {
    this.low = low
    this.high = high
    this.#tops = tops
    this.#hasDirt = has_dirt
    this.#spared = spared
  }

  /**
   * @param {BotBody} body
   * @param {Args.Site} outline
   */
  static visit(body, outline) {
    const { memory } = body
    const site = new Site(outline)
    if (memory.site && keyOf(memory.site.low) === keyOf(site.low)) {
      site.scaffolds = memory.site.scaffolds
      site.holes = memory.site.holes
    }
    memory.site = site
    return site
  }

  /** @param {Point} cell how far it lies outside the ground plan; 0 within */
  distanceTo({ x, z }) {
    return Math.max(0, this.low.x - x, x - this.high.x, this.low.z - z, z - this.high.z)
  }

  /** @param {Point} cell */
  nearestTo({ x, z }) {
    const { low, high } = this
    return { x: Math.min(Math.max(x, low.x), high.x), y: low.y, z: Math.min(Math.max(z, low.z), high.z) }
  }

  /** @param {Point} cell whether it is part of the site, of a doorstep or of a neighbouring site */
  guards(cell) {
    const isOnIt = holds(this, cell) || this.#spared.some((box) => holds(box, cell))
    return isOnIt && performance.now() - this.visitedAt < GUARD_MS
  }

  /** @param {Point} cell whether it is in or under a block of the building */
  covers({ x, y, z }) {
    return y >= this.low.y && y <= (this.#tops[z - this.low.z]?.[x - this.low.x] ?? -Infinity)
  }

  /** @param {Point} feet whether someone there will always have a straight way out */
  isClear({ x, y, z }) {
    return SIDES.some(([dx, dz]) => {
      for (const cell = { x, y, z }; this.distanceTo(cell) === 0; cell.x += dx, cell.z += dz) {
        if (this.covers(cell) || this.covers({ ...cell, y: y + 1 })) return false
      }
      return true
    })
  }

  /**
   * Whether a bot may dig its way down through a block: its own scaffold, or another's that plugs a stairwell.
   * @param {Terrain} terrain
   * @param {Point} cell
   */
  isScaffold(terrain, cell) {
    const isStray = !this.#hasDirt && this.covers(cell) && terrain.atPoint(cell).name === SCAFFOLD
    return isStray || this.scaffolds.has(keyOf(cell))
  }

  /** @param {Terrain} terrain */
  standingScaffolds(terrain) {
    for (const [key, cell] of this.scaffolds) {
      const { name, template } = terrain.atPoint(cell)
      if (template && name !== SCAFFOLD && name !== 'grass_block') this.scaffolds.delete(key)
    }
    return [...this.scaffolds.values()]
  }
}

exports.Site = Site
