// How far below the ground things lie, and what a way through rock takes.

const { bestTool, hasPickaxe } = require('../hands/tools')
const { WORLD_TOP, cellKey } = require('../world/terrain/terrain')
const drop = require('./moves/drop')
const pillar = require('./moves/pillar')
const stepUp = require('./moves/step-up')
const walk = require('./moves/walk')
const { DIG_SECONDS } = require('./policy')

/** From this far down, a bot is in a mine rather than in a pit. */
const DEEP = 6
const DEEPSLATE_TOP = 4
const OVERLAND_SECONDS = 0.3
/** Estimates lie a little above what rock costs, or a search would try every way through it. */
const MARGIN = 1.15

/** Keeps what it has measured, so it should not outlive a search. */
class Depths {
  /** @type {Map<number, number>} */
  #heights = new Map()
  #terrain

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.#terrain = terrain
  }

  /** @param {Point} point */
  of(point) {
    const [x, z] = [Math.floor(point.x), Math.floor(point.z)]
    // A shaft is open to the sky, but the ground on both sides of it is not.
    const rim = Math.min(this.#height(x + 1, z + 1), this.#height(x - 1, z - 1))
    return Math.max(0, Math.max(this.#height(x, z), rim) - Math.floor(point.y))
  }

  /** @param {Point} point */
  isDeep(point) {
    return this.of(point) >= DEEP
  }

  /** @param {Point} point how far above the ground it is, as on a tree or a roof */
  over({ x, y, z }) {
    return Math.floor(y) - this.#height(Math.floor(x), Math.floor(z))
  }

  /** @type {(x: number, z: number) => number} */
  #height(x, z) {
    let y = this.#heights.get(cellKey(x, 0, z))
    if (y === undefined) {
      let state = this.#terrain.at(x, WORLD_TOP, z)
      for (y = WORLD_TOP + 1; state.template && !this.#terrain.isGround(state, x, y - 1, z); )
        state = this.#terrain.at(x, --y - 1, z)
      if (!state.template) y = -Infinity
      this.#heights.set(cellKey(x, 0, z), y)
    }
    return y
  }
}

/** @type {(task: Task, y: number) => {tunnel: number, down: number, up: number}} seconds for each block, at that height */
function paceInRock({ bot, terrain }, y) {
  const rock = y < DEEPSLATE_TOP ? 'deepslate' : 'stone'
  const { defaultState } = bot.registry.blocksByName[rock] ?? bot.registry.blocksByName.stone
  const dig = DIG_SECONDS + bestTool(bot, terrain.state(defaultState), true).ms / 1000
  return {
    tunnel: (walk.SECONDS + 2 * dig) * MARGIN,
    down: (walk.SECONDS + drop.SECONDS_PER_BLOCK + dig) * MARGIN,
    up: (hasPickaxe(bot) ? pillar.SECONDS + dig : stepUp.SECONDS + 3 * dig) * MARGIN,
  }
}

/**
 * Seconds to a place if all between is rock: by a tunnel, or by way of the surface if that is quicker.
 * @param {Task} task
 * @param {Depths} depths
 * @param {Point} start
 * @param {Point} point
 * @param {number} range how near to it is near enough
 * @returns {(cell: Point) => number}
 */
function throughRock(task, depths, start, point, range) {
  const { tunnel, down, up } = paceInRock(task, Math.min(start.y, point.y))
  const descent = Math.max(0, depths.of(point) - range) * down
  return (cell) => {
    const [dx, dy, dz] = [Math.abs(cell.x + 0.5 - point.x), point.y - cell.y, Math.abs(cell.z + 0.5 - point.z)]
    const straight = Math.hypot(dx, dz)
    const across = Math.max(0, straight - range)
    const climb = Math.max(0, Math.abs(dy) - range) * (dy > 0 ? up : down)
    const direct = (across && (across * (dx + dz)) / straight) * tunnel + climb
    return Math.min(direct, depths.of(cell) * up + across * OVERLAND_SECONDS + descent)
  }
}

/**
 * About how many blocks a bot in a mine digs to get at another: by a tunnel, or by way of the surface.
 * @param {Depths} depths
 * @param {Point} origin
 * @returns {(block: Point, cover: number) => number}
 */
function digsFromMine(depths, origin) {
  return ({ x, y, z }, cover) => {
    const tunnel = 2 * (Math.abs(x - origin.x) + Math.abs(z - origin.z)) + Math.abs(y - origin.y)
    // What lies open may be in the bot's own mine.
    return Math.min(cover === 0 ? tunnel / 2 : tunnel, depths.of(origin) + depths.of({ x, y, z }))
  }
}

exports.Depths = Depths
exports.OVERLAND_SECONDS = OVERLAND_SECONDS
exports.digsFromMine = digsFromMine
exports.paceInRock = paceInRock
exports.throughRock = throughRock
