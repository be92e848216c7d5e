// The one movement policy: what a walking bot may break and build with, and what each move costs.

const { bestTool } = require('../hands/tools')
const { occupies, otherPlayers } = require('../players')
const { cellKey } = require('../terrain/terrain')

/** Seconds, with a surcharge on what is risky or marks the land. */
const COSTS = { walk: 0.2, swim: 0.9, dive: 3, jump: 0.45, fall: 0.15, tower: 1.1, dig: 0.45, besideLava: 3 }
/** The deepest drop that does no harm. */
const MAX_DROP = 3
/** Sprinting stops at this food level. */
const SPRINT_FOOD = 6
const SCAFFOLD = 'dirt'

/** @typedef {import('../terrain/terrain').State} State */

/** The policy as it applies to one bot at one moment. */
class Policy {
  /** @type {Map<State, number>} */
  #digSeconds = new Map()
  #task
  #others

  /** @param {import('../task').Task} task */
  constructor(task) {
    this.#task = task
    this.#others = otherPlayers(task.bot)
    this.terrain = task.terrain
    const stacks = task.keep.has(SCAFFOLD) ? [] : task.bot.inventory.items().filter(({ name }) => name === SCAFFOLD)
    this.scaffolds = stacks.reduce((sum, { count }) => sum + count, 0)
    this.scaffoldState = task.terrain.state(task.bot.registry.blocksByName[SCAFFOLD].defaultState)
  }

  /**
   * Whether any block here may be broken: nothing flows in, and nobody else stands on it.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  isSafeToBreak(x, y, z) {
    if (this.#task.refused.has(cellKey(x, y, z)) || this.terrain.holdsBackLiquid(x, y, z)) return false
    const above = { x, y: y + 1, z }
    return !this.#others.some((feet) => feet.y > y + 0.5 && occupies(feet, above))
  }

  /**
   * @param {State} state
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @returns {number} seconds to get a block out of the way; Infinity for all but natural ground and growth
   */
  clearingSeconds(state, x, y, z) {
    if (!(state.ground || state.foliage) || !this.isSafeToBreak(x, y, z)) return Infinity
    let seconds = this.#digSeconds.get(state)
    if (seconds === undefined) {
      seconds = COSTS.dig + bestTool(this.#task.bot, state).ms / 1000
      this.#digSeconds.set(state, seconds)
    }
    return seconds
  }

  /** @param {import('../terrain/terrain').Point} cell */
  mayBuildIn(cell) {
    if (this.#task.refused.has(cellKey(cell.x, cell.y, cell.z))) return false
    return !this.#others.some((feet) => occupies(feet, cell))
  }
}

exports.COSTS = COSTS
exports.MAX_DROP = MAX_DROP
exports.Policy = Policy
exports.SCAFFOLD = SCAFFOLD
exports.SPRINT_FOOD = SPRINT_FOOD
