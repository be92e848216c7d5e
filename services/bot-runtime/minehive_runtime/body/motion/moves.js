// The moves that lead out of a cell. They are few and plain, so that each can be carried out every time.

const { USABLE } = require('../hands/placing')
const { SIDES, cellKey } = require('../world/terrain/terrain')
const { fitsIn, waysDown, waysUp } = require('./ladders')
const { COSTS, MAX_DROP } = require('./policy')

const JUMP_HEIGHT = 1.2
/** Digging is this much slower without ground underfoot. */
const AFLOAT_SLOWDOWN = 5
/** A path can only run into the blocks that it changed a moment ago. */
const CHANGES_REMEMBERED = 9
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
]
const WAYS = [...SIDES, ...CORNERS, [0, 0]]

/**
 * @typedef {import('../world/terrain/terrain').Point} Point
 * @typedef {import('../world/terrain/terrain').State} State
 * @typedef {import('./policy').Policy} Policy
 *
 * @typedef {object} Move a step to the cell (x, y, z), where the feet will be
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} hash
 * @property {number} cost seconds
 * @property {Point[]} digs blocks to break first, in order
 * @property {Point} [door] a door or gate to open first
 * @property {boolean} ladder whether the bot climbs one, up or down
 * @property {boolean} tower whether the bot jumps and puts a block under itself
 * @property {'dirt' | 'rock'} [pile] what it puts there
 * @property {number} scaffolds dirt left to build with
 * @property {number} rubble spare rock left to build with; below 0 once the reserve is broken into
 * @property {number} dug blocks that the path so far has dug
 * @property {{key: number, state: State}[]} changes what the path so far has dug and built, newest first
 */

/**
 * @param {Point} cell
 * @param {Policy} policy
 * @returns {Move} the start of a path
 */
function standingIn({ x, y, z }, { scaffolds, rubble }) {
  return {
    x,
    y,
    z,
    hash: cellKey(x, y, z),
    cost: 0,
    digs: [],
    tower: false,
    ladder: false,
    scaffolds,
    rubble,
    dug: 0,
    changes: [],
  }
}

class Exits {
  /** @type {Move[]} */
  moves = []
  /** @type {Point[]} */
  #digs = []
  #from
  #policy
  #afloat
  #submerged
  #danger
  #trespassing

  /**
   * @param {Move} from
   * @param {Policy} policy
   */
  constructor(from, policy) {
    const { x, y, z } = from
    this.#from = from
    this.#policy = policy
    this.#afloat = this.#at(x, y, z).water && !this.#at(x, y - 1, z).floor
    this.#submerged = this.#at(x, y + 1, z).water
    const besideLava = SIDES.some(
      ([dx, dz]) => this.#at(x + dx, y, z + dz).lava || this.#at(x + dx, y - 1, z + dz).lava,
    )
    this.#danger = (besideLava ? COSTS.besideLava : 0) + (this.#submerged ? COSTS.dive : 0)
    this.#trespassing = policy.shuns(x, y, z)
  }

  /**
   * Adds the moves into this column, which is the bot's own or a neighbour.
   * @type {(x: number, z: number) => this}
   */
  into(x, z) {
    const from = this.#from
    if (x !== from.x && z !== from.z) {
      this.#cutCorner(x, z)
    } else if (x !== from.x || z !== from.z) {
      this.#walk(x, z)
      this.#climb(x, z)
      this.#descend(x, z, from.y + 1)
      this.#useLadder(x, z)
    } else {
      this.#descend(x, z, from.y - 1)
      this.#rise()
    }
    return this
  }

  /** @type {(x: number, y: number, z: number) => State} */
  #at(x, y, z) {
    for (const change of this.#from.changes) if (change.key === cellKey(x, y, z)) return change.state
    return this.#policy.terrain.at(x, y, z)
  }

  /**
   * Notes the digs that empty a column from `top` down to `bottom`, where water may stay.
   * @type {(x: number, z: number, top: number, bottom: number) => number} seconds; Infinity if it cannot be done
   */
  #clear(x, z, top, bottom) {
    let seconds = 0
    for (let y = top; y >= bottom && seconds < Infinity; y--) {
      const state = this.#at(x, y, z)
      if (state.open || (state.water && (y === bottom || this.#submerged))) continue
      if (state.door && y <= bottom + 1) continue
      let times = 1
      while (y === top && this.#at(x, y + times, z).falls) times++
      if (times > 1 && x === this.#from.x && z === this.#from.z) return Infinity
      seconds += this.#policy.clearingSeconds(state, x, y, z) * times
      this.#digs.push({ x, y, z })
    }
    return this.#afloat ? seconds * AFLOAT_SLOWDOWN : seconds
  }

  /** @type {(x: number, y: number, z: number, seconds: number, pile?: Move['pile'], ladder?: boolean) => void} */
  #add(x, y, z, seconds, pile, ladder = false) {
    const tower = pile !== undefined
    const digs = this.#digs
    this.#digs = []
    if (seconds === Infinity) return
    const from = this.#from
    const policy = this.#policy
    // A bot that finds itself where it should not be may still walk out.
    const shunned = policy.shuns(x, y, z)
    if (shunned && !this.#trespassing) return
    const door = this.#doorBefore(x, y, z)
    if (door && !policy.mayUse(door)) return
    let { changes } = from
    if (tower || digs.length > 0) {
      const dug = digs.map((dig) => ({ key: cellKey(dig.x, dig.y, dig.z), state: this.#policy.terrain.air }))
      const built = tower ? [{ key: from.hash, state: this.#policy.scaffoldState }] : []
      changes = [...built, ...dug, ...changes].slice(0, CHANGES_REMEMBERED)
    }
    const swim = this.#at(x, y, z).water ? COSTS.walk * (policy.rules.liquidCost - 1) : 0
    const cost = seconds + this.#danger + swim + (door ? COSTS.door : 0) + (shunned ? COSTS.trespass : 0)
    const scaffolds = from.scaffolds - Number(pile === 'dirt')
    let rubble = from.rubble - Number(pile === 'rock')
    for (const dig of digs) if (policy.spoilOf(this.#at(dig.x, dig.y, dig.z))) rubble++
    const dug = from.dug + digs.length
    this.moves.push({
      x,
      y,
      z,
      hash: cellKey(x, y, z),
      cost,
      digs,
      door,
      ladder,
      tower,
      pile,
      scaffolds,
      rubble,
      dug,
      changes,
    })
  }

  /**
   * The door or gate that stands across the way to a neighbouring cell.
   * @type {(x: number, y: number, z: number) => Point | undefined}
   */
  #doorBefore(x, y, z) {
    const from = this.#from
    const [dx, dz] = [x - from.x, z - from.z]
    const here = this.#at(from.x, from.y, from.z)
    if (here.door && here.leaf.x * dx + here.leaf.z * dz > 0) return { x: from.x, y: from.y, z: from.z }
    const { door, open, leaf } = this.#at(x, y, z)
    const isGate = leaf.x === 0 && leaf.z === 0
    return door && !open && (isGate || leaf.x * dx + leaf.z * dz !== 0) ? { x, y, z } : undefined
  }

  /** @type {(x: number, z: number) => void} */
  #walk(x, z) {
    const { y } = this.#from
    if (this.#at(x, y - 1, z).floor || this.#at(x, y, z).water) {
      this.#add(x, y, z, COSTS.walk + this.#clear(x, z, y + 1, y))
    }
  }

  /** @type {(x: number, z: number) => void} */
  #useLadder(x, z) {
    const from = this.#from
    const { y } = from
    const isAtFoot = this.#at(x, y, z).ladder || this.#at(x, y + 1, z).ladder
    if (!isAtFoot && !this.#at(x, y - 1, z).ladder && !this.#at(from.x, y + 1, from.z).ladder) return
    const at = this.#at.bind(this)
    if (isAtFoot && at(x, y - 1, z).floor && fitsIn(at, x, y, z)) this.#add(x, y, z, COSTS.walk)
    for (const landing of [...waysUp(at, from, x, z), ...waysDown(at, from, x, z)]) {
      const rungs = landing.y > y ? from : { x, z }
      const levels = Array.from({ length: Math.abs(landing.y - y) + 1 }, (_, index) => Math.min(y, landing.y) + index)
      if (!this.#trespassing && levels.some((level) => this.#policy.shuns(rungs.x, level, rungs.z))) continue
      this.#add(x, landing.y, z, COSTS.walk + landing.seconds, undefined, true)
    }
  }

  /** @type {(x: number, z: number) => void} */
  #cutCorner(x, z) {
    const from = this.#from
    const { y } = from
    /** @type {(x: number, z: number) => boolean} */
    const isFree = (x, z) => this.#at(x, y + 1, z).open && (this.#at(x, y, z).open || this.#at(x, y, z).water)
    if (!this.#at(x, y - 1, z).floor && !this.#at(x, y, z).water) return
    if (this.#at(from.x, y, from.z).door || this.#policy.shuns(from.x, y, z) || this.#policy.shuns(x, y, from.z)) return
    if (isFree(x, z) && isFree(from.x, z) && isFree(x, from.z)) this.#add(x, y, z, COSTS.walk * Math.SQRT2)
  }

  /** @type {(x: number, z: number) => void} */
  #climb(x, z) {
    const from = this.#from
    const { y } = from
    const step = this.#at(x, y, z)
    const footing = this.#afloat ? 1 : this.#at(from.x, y - 1, from.z).top
    if (!step.floor || step.top + 1 - footing > JUMP_HEIGHT) return
    const headroom = this.#clear(from.x, from.z, y + 2, y + 2)
    // The hop out of water ends in a fall. It stays possible, for a bot in the middle of a field's pond.
    const trample = step.name === 'farmland' && this.#at(from.x, y, from.z).water ? COSTS.trample : 0
    this.#add(x, y + 1, z, COSTS.jump + trample + headroom + this.#clear(x, z, y + 2, y + 1))
  }

  /**
   * Steps off an edge, cuts a stair down or digs straight down, where the landing is no deeper than the policy allows.
   * @type {(x: number, z: number, top: number) => void}
   */
  #descend(x, z, top) {
    const from = this.#from
    if (this.#afloat || this.#at(x, from.y, z).water) return
    let y = from.y - 1
    while (!this.#at(x, y, z).water && !this.#at(x, y - 1, z).floor) {
      const below = this.#at(x, --y, z)
      if (from.y - y > this.#policy.maxDrop || !(below.open || below.water)) return
    }
    // Any fall onto farmland may trample it.
    if (this.#at(x, y - 1, z).name === 'farmland') return
    const harm = COSTS.harm * Math.max(0, from.y - y - MAX_DROP)
    this.#add(x, y, z, COSTS.walk + COSTS.fall * (from.y - y) + harm + this.#clear(x, z, top, from.y - 1))
  }

  /** Swims up, or builds up. */
  #rise() {
    const from = this.#from
    const { x, y, z } = from
    if (this.#submerged) return this.#add(x, y + 1, z, this.#clear(x, z, y + 2, y + 2))
    const feet = this.#at(x, y, z)
    const footing = this.#at(x, y - 1, z)
    const pile = this.#pile()
    if (!pile || !(feet.air || feet.plant) || !footing.floor || footing.top < 1) return
    if (USABLE.test(footing.name) || !this.#policy.mayLeaveBlockIn(from) || this.#policy.buildings.covers(from)) return
    if (feet.plant && this.#policy.againstTaking(from)) return
    if (feet.plant) this.#digs.push({ x, y, z })
    const regret = pile === 'rock' && from.rubble <= 0 ? COSTS.reserve : 0
    this.#add(x, y + 1, z, COSTS.tower + regret + this.#clear(x, z, y + 2, y + 2), pile)
  }

  /**
   * A bot does not dig rock that was laid, so it lays it only against a wall, through which it can get down again.
   * @returns {Move['pile']}
   */
  #pile() {
    const { x, y, z, scaffolds, rubble } = this.#from
    const hasRock = rubble + this.#policy.reserve > 0 && SIDES.some(([dx, dz]) => this.#at(x + dx, y, z + dz).ground)
    if (hasRock && (rubble > 0 || scaffolds === 0)) return 'rock'
    return scaffolds > 0 ? 'dirt' : undefined
  }
}

/**
 * @param {Move} from
 * @param {Policy} policy
 */
function movesFrom(from, policy) {
  const exits = new Exits(from, policy)
  for (const [dx, dz] of WAYS) exits.into(from.x + dx, from.z + dz)
  return exits.moves
}

/**
 * @param {Point} from
 * @param {Point} to a neighbouring cell
 * @param {Policy} policy
 */
function moveBetween(from, to, policy) {
  return new Exits(standingIn(from, policy), policy).into(to.x, to.z).moves.find((move) => move.y === to.y)
}

module.exports = { moveBetween, movesFrom, standingIn }
