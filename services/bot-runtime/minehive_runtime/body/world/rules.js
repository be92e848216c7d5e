// What users have set for a bot: its movement settings and the areas. The sites that others have claimed count too.

const { DEFAULT_MOVEMENT } = require('../core/constants.json')

const HOLDS_ITEMS = /(chest|barrel|shulker_box|furnace|smoker|campfire|brewing_stand)$/

/** @type {(areas: Orders.Area[], x: number, y: number, z: number) => boolean} */
function isInAny(areas, x, y, z) {
  // A corner may lie anywhere within its block.
  return areas.some(
    ({ low, high }) => x + 1 > low.x && x <= high.x && y + 1 > low.y && y <= high.y && z + 1 > low.z && z <= high.z,
  )
}

class Rules {
  /** Null unless there is a work area, in whichever dimension. The same goes for `#chests`. */
  #work
  #keepOut
  #protected
  #chests
  #neverBreak
  #claims
  #belongings

  /** @param {BotBody} body as it is set, and in the dimension where it is, just now */
  constructor({ policy, claims, belongings, locator }) {
    const { movement, areas = [] } = policy ?? {}
    this.madeFor = { policy, dimension: locator.dimension }
    this.#claims = claims
    this.#belongings = belongings
    const { dig, sprint, never_break, avoid, liquid_cost, max_drop } = { ...DEFAULT_MOVEMENT, ...movement }
    this.dig = dig
    this.sprint = sprint
    this.avoid = new Set(avoid)
    this.liquidCost = liquid_cost
    this.maxDrop = max_drop
    this.#neverBreak = new Set(never_break)
    /** @param {Orders.Area['kind'][]} kinds */
    const here = (...kinds) => areas.filter((area) => kinds.includes(area.kind) && locator.holdsHere(area))
    /** @param {Orders.Area['kind']} kind */
    const confining = (kind) => (areas.some((area) => area.kind === kind) ? here(kind) : null)
    this.#work = confining('work')
    this.#chests = confining('chests')
    this.#keepOut = here('keep_out')
    this.#protected = here('protected')
    /** The areas whose chests and furnaces goals may use. */
    this.grants = here('chests', 'shared')
  }

  /** @param {Point} block whether the swarm placed the table, furnace, chest or torch there */
  isOurs(block) {
    return this.#belongings.at(block)?.placed === true
  }

  /** @param {Point} block whether it is a chest that the hive put up for an order */
  isSetUp(block) {
    return this.#belongings.at(block)?.set_up === true
  }

  /** @param {Point} block whether the swarm laid it as part of a building */
  isLaid(block) {
    return this.#belongings.at(block)?.laid === true
  }

  /** @param {Point} block whether the owner lets goals use what it holds */
  isShared({ x, y, z }) {
    return isInAny(this.grants, x, y, z)
  }

  /** @type {(x: number, y: number, z: number) => boolean} */
  keepsOut(x, y, z) {
    return isInAny(this.#keepOut, x, y, z)
  }

  /** @param {Point} cell */
  protects({ x, y, z }) {
    return isInAny(this.#protected, x, y, z)
  }

  /**
   * @param {string} name
   * @param {Point} block
   * @returns {string | null} why a block that a bot works at is closed to it, as words that follow "it"
   */
  againstEmptying(name, block) {
    const isClosed = HOLDS_ITEMS.test(name) && this.protects(block) && !this.isShared(block)
    return isClosed ? 'is in a protected area (an operator can look at it and type !shareChest)' : null
  }

  /**
   * @param {Point} cell
   * @returns {string | null} why no block may be changed there, as words that follow "it"
   */
  againstChanging({ x, y, z }) {
    if (this.keepsOut(x, y, z)) return 'is in a keep-out area'
    if (this.protects({ x, y, z })) return 'is in a protected area'
    const holder = this.#claims.siteHolder({ x, y, z })
    if (holder) return `is in a site that ${holder} has claimed`
    return this.#work && !isInAny(this.#work, x, y, z) ? 'is outside the work areas' : null
  }

  /**
   * @param {string} name
   * @param {Point} block
   */
  againstBreaking(name, block) {
    return this.#neverBreak.has(name) ? "is on the bot's never_break list" : this.againstChanging(block)
  }

  /** @param {Point} chest */
  againstOpening({ x, y, z }) {
    if (this.keepsOut(x, y, z)) return 'is in a keep-out area'
    return this.#chests && !this.isShared({ x, y, z }) ? 'is outside the chest areas' : null
  }
}

exports.Rules = Rules
