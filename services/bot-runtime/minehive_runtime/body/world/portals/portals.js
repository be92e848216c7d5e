// The portals that a bot knows of, and the one by which it has to go home.

const { againstFarEnd, againstWayBack } = require('./far-end')
const { isPortal, portalTouching, portalsInView, thresholdOf } = require('./sheets')

/** @typedef {import('./far-end').Side} Side */

/** As far as the hive plans for anything. */
const WORTH_THE_WALK = 200

/** Blocks of the lowest rows of portals, by server, save and dimension. All bots of a process share them.
 * @type {Map<string, Point[]>} */
const known = new Map()

class Portals {
  /** Set while the bot means to be in a portal.
   * @type {{stays: boolean} | null} */
  crossing = null
  /** @type {Point | null} */
  #wayHome = null
  /** After a change of dimension, the bot is told its place and then sent the land.
   * @type {'place' | 'land' | null} */
  #awaited = null
  #body

  /** @param {BotBody} body */
  constructor(body) {
    const { bot, locator } = body
    this.#body = body
    let world = ''
    bot.on('game', () => {
      if (world && locator.world !== world) [this.#awaited, this.#wayHome] = ['place', null]
      world = locator.world
    })
    bot.on('forcedMove', () => {
      this.#awaited &&= 'land'
    })
  }

  /** Whether it has its place and the land there, since the last change of dimension. */
  get hasArrived() {
    const { bot, terrain, locator } = this.#body
    if (this.#awaited === 'land' && terrain.atPoint(bot.entity.position).template) {
      this.#awaited = null
      const block = portalTouching(terrain, bot.entity.position)
      const threshold = block ? thresholdOf(terrain, block) : []
      this.note(threshold)
      if (locator.dimension === 'the_nether' && !this.crossing?.stays) this.#wayHome = threshold[0] ?? null
    }
    return this.#awaited === null
  }

  /** The portal by which it came to the Nether, unless its user wants it there. */
  get wayHome() {
    return this.hasArrived && this.#wayHome ? this.#body.locator.placeOf(this.#wayHome) : null
  }

  /** @param {string} dimension */
  knownIn(dimension) {
    return known.get(this.#keyOf(dimension)) ?? []
  }

  /** @param {Point[]} blocks of lowest rows. Those that are seen to be out are forgotten. */
  note(blocks) {
    const { terrain, locator } = this.#body
    const unseen = this.knownIn(locator.dimension).filter(
      (old) => !terrain.atPoint(old).template || isPortal(terrain, old),
    )
    const all = new Map([...unseen, ...blocks].map(({ x, y, z }) => [`${x} ${y} ${z}`, { x, y, z }]))
    known.set(this.#keyOf(locator.dimension), [...all.values()])
  }

  /** @type {(task: Task) => Promise<Point[]>} those in view or remembered, nearest first */
  async nearby(task) {
    const { bot, locator } = this.#body
    this.note(await portalsInView(task))
    const { position } = bot.entity
    const distance = (/** @type {Point} */ { x, y, z }) => Math.hypot(x - position.x, y - position.y, z - position.z)
    return this.knownIn(locator.dimension)
      .filter((block) => distance(block) <= WORTH_THE_WALK)
      .sort((a, b) => distance(a) - distance(b))
  }

  /** @returns {Side} */
  get farSide() {
    return this.#body.locator.dimension === 'the_nether' ? 'overworld' : 'the_nether'
  }

  /**
   * @param {Point} cell
   * @param {boolean} stays whether the bot is to stay at the far end. If not, it must be free to come back.
   * @returns {string | null} why the bot must not enter a portal there, as words that follow "it"
   */
  againstEntering(cell, stays = false) {
    const { rules, policy } = this.#body
    if (rules.keepsOut(cell.x, cell.y, cell.z)) return 'is in a keep-out area'
    const [areas, beyond] = [policy?.areas ?? [], this.knownIn(this.farSide)]
    if (stays) return againstFarEnd(areas, cell, this.farSide, beyond)
    if (this.farSide === 'the_nether')
      return againstFarEnd(areas, cell, 'the_nether', beyond) ?? againstWayBack(areas, cell, beyond)
    // The way back was judged before the bot came, by a process that knew the portal at home.
    const barring = areas.filter(({ kind }) => kind !== 'work' && beyond.length > 0)
    return againstFarEnd(barring, cell, 'overworld', beyond)
  }

  /** @param {string} dimension */
  #keyOf(dimension) {
    return `${this.#body.server}/${this.#body.locator.seed}/${dimension}`
  }
}

exports.Portals = Portals
