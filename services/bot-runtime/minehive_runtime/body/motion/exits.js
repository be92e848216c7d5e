// The strides that lead out of a cell. Each move offers its own, and what they have in common is worked out here.

const { FULL_AIR, SPARE_AIR, airToSwim } = require('../world/breath')
const { SIDES, cellKey, keyOf } = require('../world/terrain/terrain')
const walk = require('./moves/walk')
const { DIG_SECONDS } = require('./policy')

/** Seconds on top of any move. */
const SURCHARGES = { dive: 3, door: 0.6, besideLava: 3, trespass: 5 }
/** Digging is this much slower without ground underfoot, and again with the head under water. */
const WATER_SLOWDOWN = 5
const TICKS_PER_SECOND = 20
/** A path can only run into the blocks that it changed a moment ago. */
const CHANGES_REMEMBERED = 9
/** @type {Point[]} */
const NO_DIGS = []

/**
 * @typedef {object} Stop a cell on a path, where the feet will be, and how things stand by then
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} key
 * @property {number} seconds since the start of the path
 * @property {number} scaffolds dirt left to build with
 * @property {number} rubble spare rock left to build with; below 0 once the reserve is broken into
 * @property {number} air ticks of breath left
 * @property {number} dug blocks that the path has dug
 * @property {{key: number, state: State}[]} changes what the path has dug and built, newest first
 *
 * @typedef {object} Arrival
 * @property {import('./moves').Move} move
 * @property {Stop | Stride} from
 * @property {Point} [door] a door or gate to open first
 * @property {number} airUsed ticks of it that are spent under water
 * @property {Point[]} digs blocks to break first, in order
 * @property {import('./policy').Pile} [pile] what the block that it lays is taken from
 *
 * @typedef {Stop & Arrival} Stride one move, made from one stop to the next
 */

/** @type {(cell: Point, policy: Policy) => Stop} the start of a path */
function startAt({ x, y, z }, { scaffolds, rubble, air }) {
  return { x, y, z, key: cellKey(x, y, z), seconds: 0, scaffolds, rubble, air, dug: 0, changes: [] }
}

/** A move's `offer` notes the work that a stride takes with `clear`, `lay` and `takeBack`, and ends it with `add`. */
class Exits {
  /** @type {Stride[]} */
  strides = []
  #digs = NO_DIGS
  #digSeconds = 0
  /** @type {import('./policy').Laying | undefined} */
  #laying
  /** @type {Point | undefined} */
  #takenBack
  /** The one that is making its offers. */
  #move = /** @type {import('./moves').Move} */ ({})
  /** The trapdoors that share the bot's cell.
   * @type {State[] | undefined} */
  #leaves
  #danger
  #isTrespassing

  /**
   * @param {Stop} from
   * @param {Policy} policy
   */
  constructor(from, policy) {
    const { x, y, z } = from
    this.from = from
    this.policy = policy
    this.feet = this.at(x, y, z)
    this.footing = this.at(x, y - 1, z)
    this.isAfloat = this.feet.water && !this.footing.floor
    const head = this.at(x, y + 1, z)
    this.isSubmerged = head.water
    if (this.feet.trapdoor || head.trapdoor) this.#leaves = [this.feet, head].filter(({ trapdoor }) => trapdoor)
    const besideLava = SIDES.some(([dx, dz]) => this.at(x + dx, y, z + dz).lava || this.at(x + dx, y - 1, z + dz).lava)
    const dive = this.isSubmerged && !policy.leeway.isGasping ? SURCHARGES.dive : 0
    this.#danger = (besideLava ? SURCHARGES.besideLava : 0) + dive
    this.#isTrespassing = policy.shuns(x, y, z)
  }

  /** @type {(move: import('./moves').Move, directions?: number[][]) => void} */
  tryMove(move, directions = move.directions) {
    this.#move = move
    for (const direction of directions) {
      if (this.#leaves && !move.swingsTrapdoors && this.#isBarred(direction)) continue
      this.#forgetWork()
      move.offer(this, this.from.x + direction[0], this.from.z + direction[1])
    }
  }

  /** @param {number[]} direction */
  #isBarred([dx, dz]) {
    return this.#leaves?.some(({ leaf }) => leaf.x * dx + leaf.z * dz > 0)
  }

  #forgetWork() {
    this.#digs = NO_DIGS
    this.#digSeconds = 0
    this.#laying = this.#takenBack = undefined
  }

  /** @type {(x: number, y: number, z: number) => State} the block as it will be when the bot gets here */
  at(x, y, z) {
    for (const change of this.from.changes) if (change.key === cellKey(x, y, z)) return change.state
    return this.policy.terrain.at(x, y, z)
  }

  /**
   * Whether the bot may go through these cells of a column. One that is where it should not be may still walk out.
   * @type {(x: number, z: number, top: number, bottom: number) => boolean}
   */
  mayPass(x, z, top, bottom) {
    for (let y = top; y >= bottom; y--) if (this.policy.shuns(x, y, z)) return this.#isTrespassing
    return true
  }

  /**
   * Notes the digs that empty a column from `top` down to `bottom`, where water may stay.
   * @type {(x: number, z: number, top: number, bottom: number) => number} seconds; Infinity if it cannot be done
   */
  clear(x, z, top, bottom) {
    let seconds = 0
    for (let y = top; y >= bottom && seconds < Infinity; y--) {
      const state = this.at(x, y, z)
      if (state.open || (state.water && (this.isSubmerged || this.at(x, bottom, z).water))) continue
      if (state.door && y <= bottom + 1) continue
      let times = 1
      for (; y === top && this.at(x, y + times, z).falls; times++) {
        // Sand that comes down opens the bed of a lake as surely as a dig does.
        if (!this.isSubmerged && this.policy.terrain.holdsBackLiquid(x, y + times, z)) return Infinity
      }
      if (times > 1 && x === this.from.x && z === this.from.z) return Infinity
      seconds += this.#slowed(this.policy.clearingSeconds(state, x, y, z)) * times
      this.#digs = [...this.#digs, { x, y, z }]
    }
    if (this.isSubmerged) this.#digSeconds += seconds
    return seconds
  }

  /** @param {number} seconds what a dig takes on dry land */
  #slowed(seconds) {
    const slowdown = (this.isAfloat ? WATER_SLOWDOWN : 1) * (this.isSubmerged ? WATER_SLOWDOWN : 1)
    return slowdown === 1 ? seconds : DIG_SECONDS + (seconds - DIG_SECONDS) * slowdown
  }

  /** @type {(x: number, y: number, z: number) => number} notes a block to lay. Seconds; Infinity if there may be none */
  lay(x, y, z) {
    this.#laying = this.policy.layingIn(this, x, y, z)
    if (this.#laying?.digsFirst) this.#digs = [...this.#digs, { x, y, z }]
    return this.#laying?.seconds ?? Infinity
  }

  /** @type {(x: number, y: number, z: number) => boolean} notes a scaffold to dig out and keep, if there is one */
  takeBack(x, y, z) {
    if (this.policy.isScaffold(this, x, y, z)) this.#takenBack = { x, y, z }
    return this.#takenBack !== undefined
  }

  /** @type {(x: number, y: number, z: number, seconds: number) => void} offers a stride, with the work just noted */
  add(x, y, z, seconds) {
    const { from, policy } = this
    const digs = this.#digs
    const laying = this.#laying
    const takenBack = this.#takenBack
    const digSeconds = this.#digSeconds
    this.#forgetWork()
    if (seconds === Infinity) return
    const shunned = policy.shuns(x, y, z)
    if (shunned && !this.#isTrespassing) return
    const door = this.#doorBefore(x, y, z)
    if (door && !policy.mayUse(door)) return
    const isWet = this.at(x, y, z).water
    const isUnder = isWet && this.at(x, y + 1, z).water
    const airUsed = isUnder || this.isSubmerged ? this.#airFor(x, y, z, digSeconds + (door ? SURCHARGES.door : 0)) : 0
    const air = (this.isSubmerged ? from.air : FULL_AIR) - airUsed
    if (air < SPARE_AIR && !policy.leeway.isGasping) return
    // Bubbles drag a swimmer down onto magma, or push it off its depth.
    if (isUnder && this.at(x, y, z).name === 'bubble_column' && this.feet.name !== 'bubble_column') return
    let { changes, rubble } = from
    if (laying || takenBack || digs.length > 0) {
      const dug = (takenBack ? [takenBack, ...digs] : digs).map((dig) => ({
        key: keyOf(dig),
        state: policy.terrain.air,
      }))
      const built = laying ? [{ key: keyOf(laying.cell), state: policy.scaffoldState }] : []
      changes = [...built, ...dug, ...changes].slice(0, CHANGES_REMEMBERED)
    }
    for (const dig of digs) if (policy.spoilOf(this.at(dig.x, dig.y, dig.z))) rubble++
    const swim = isWet ? walk.SECONDS * (policy.rules.liquidCost - 1) : 0
    const surcharge = this.#danger + swim + (door ? SURCHARGES.door : 0) + (shunned ? SURCHARGES.trespass : 0)
    const pile = laying?.pile
    this.strides.push({
      x,
      y,
      z,
      key: cellKey(x, y, z),
      seconds: from.seconds + seconds + surcharge,
      scaffolds: from.scaffolds - Number(pile === 'dirt') + Number(takenBack !== undefined),
      rubble: rubble - Number(pile !== undefined && pile !== 'dirt'),
      air: isUnder ? air : FULL_AIR,
      dug: from.dug + digs.length,
      changes,
      move: this.#move,
      from,
      door,
      airUsed,
      digs,
      pile,
    })
  }

  /** @type {(x: number, y: number, z: number, workSeconds: number) => number} */
  #airFor(x, y, z, workSeconds) {
    const { from } = this
    return airToSwim(x - from.x, y - from.y, z - from.z) + Math.ceil(workSeconds * TICKS_PER_SECOND)
  }

  /**
   * The door or gate that stands across the way to a neighbouring cell.
   * @type {(x: number, y: number, z: number) => Point | undefined}
   */
  #doorBefore(x, y, z) {
    const { from, feet } = this
    const [dx, dz] = [x - from.x, z - from.z]
    if (feet.door && feet.leaf.x * dx + feet.leaf.z * dz > 0) return { x: from.x, y: from.y, z: from.z }
    const { door, open, leaf } = this.at(x, y, z)
    const isGate = leaf.x === 0 && leaf.z === 0
    return door && !open && (isGate || leaf.x * dx + leaf.z * dz !== 0) ? { x, y, z } : undefined
  }
}

exports.Exits = Exits
exports.startAt = startAt
