// How a builder gets about its site. It digs nothing, and builds up, out and down with scaffolds that it keeps track of.

const { Policy, SCAFFOLD } = require('../../motion/policy')
const { countItems } = require('../../world/items/inventory')
const { spoilsGround } = require('../../world/structures/man-made')
const { keyOf } = require('../../world/terrain/terrain')

/** Not ladders, since the building's may not be finished. */
const SITE_MOVES = [
  require('../../motion/moves/walk'),
  require('../../motion/moves/cut-corner'),
  require('../../motion/moves/step-up'),
  require('../../motion/moves/drop'),
  require('../../motion/moves/swim-up'),
  require('../../motion/moves/pillar'),
  require('../../motion/moves/bridge'),
  require('../../motion/moves/lower'),
]
/** Seconds that it takes to clear a scaffold away again. */
const CLEARING = { outdoors: 0.5, indoors: 3.5 }

class SitePolicy extends Policy {
  #spare

  /**
   * @param {Task} task
   * @param {Site} site
   * @param {number} spare scaffolds to keep for the way down
   */
  constructor(task, site, spare = 2) {
    super(task)
    this.site = site
    this.#spare = spare
    this.moves = SITE_MOVES
    this.scaffolds = countItems(task.bot)[SCAFFOLD] ?? 0
  }

  clearingSeconds() {
    return Infinity
  }

  /** @type {Policy['layingIn']} */
  layingIn(exits, x, y, z) {
    const [site, cell, { from }] = [this.site, { x, y, z }, exits]
    if (from.scaffolds <= (y < from.y - 1 ? 0 : this.#spare) || site.distanceTo(cell) > 1 || y > site.high.y + 1) return
    const { air, plant, name } = exits.at(x, y, z)
    const isFree = (air || (plant && /grass|fern/.test(name))) && !spoilsGround(this.terrain, cell)
    if (!isFree || this.rules.againstChanging(cell)) return
    return { cell, pile: 'dirt', seconds: site.covers(cell) ? CLEARING.indoors : CLEARING.outdoors }
  }

  /** @type {Policy['build']} */
  build({ x, y, z }, _pile, put) {
    this.site.scaffolds.set(keyOf({ x, y, z }), { x, y, z })
    return put(SCAFFOLD)
  }

  /** @type {Policy['isScaffold']} */
  isScaffold(exits, x, y, z) {
    const isPlanned = exits.at(x, y, z) === this.scaffoldState && this.scaffoldState !== this.terrain.at(x, y, z)
    return isPlanned || this.site.isScaffold(this.terrain, { x, y, z })
  }
}

exports.SitePolicy = SitePolicy
