// The one movement policy: where a walking bot may go, and what it may break and build with.

const { vehicleOf } = require('../client/mends/riding')
const { SCAFFOLD } = require('../core/constants.json')
const { noteEffect } = require('../hands/effects')
const { bestTool, hasPickaxe } = require('../hands/tools')
const { airOf } = require('../world/breath')
const { ownStacks } = require('../world/items/inventory')
const { RUBBLE } = require('../world/items/spoil')
const { occupies, otherPlayers } = require('../world/players')
const { Buildings } = require('../world/structures/buildings')
const { FACES } = require('../world/terrain/sight')
const { SIDES, cellKey } = require('../world/terrain/terrain')

/** On top of the time that the block takes to break. */
const DIG_SECONDS = 0.45
/** The surcharge on climbing on rock that a goal needs. */
const RESERVE_SECONDS = 6
/** The deepest drop that does no harm. */
const MAX_DROP = 3
/** Nothing that is built may lie this near under a bridge. */
const BRIDGE_CLEARANCE = 16
/** Sprinting stops at this food level. */
const SPRINT_FOOD = 6
/** A dug block can be picked up after half a second. */
const PICKUP_MS = 900

const NETHERRACK = 'netherrack'
const BOAT = /(?<!_chest)_(boat|raft)$/
const REFUSED = 'is where the server refused to let the bot dig'

/**
 * @typedef {'dirt' | 'rubble' | 'reserve'} Pile dirt, rock that the bot can spare, or rock that a goal needs
 * @typedef {{cell: Point, pile: Pile, seconds: number, digsFirst?: boolean}} Laying a block that a move lays
 */

/** The policy as it applies to one bot at one moment. */
class Policy {
  /** The only moves that it makes, if not all.
   * @type {import('./moves').Move[] | undefined} */
  moves
  /** @type {Map<State, number>} */
  #digSeconds = new Map()
  /** @type {Vec3[] | undefined} */
  #players
  #memory
  #hasPickaxe

  /**
   * @param {Task} task
   * @param {Task['leeway']} leeway
   */
  constructor(task, leeway = task.leeway) {
    this.task = task
    this.leeway = leeway
    this.terrain = task.terrain
    this.rules = task.body.rules
    this.buildings = new Buildings(task.terrain, {
      isOurs: (block) => this.rules.isOurs(block),
      isLaid: (block) => this.rules.isLaid(block),
      isSetUp: (block) => this.rules.isSetUp(block),
      breakingOut: leeway.breakingOut,
      isSelfDug: (cell) => task.body.marks.isDugBeside(cell),
      spawner: task.body.memory.spawner,
    })
    /** The deepest fall that costs no more than half the bot's health. */
    this.maxFall = MAX_DROP + Math.floor(task.bot.health / 2)
    this.maxDrop = Math.min(this.rules.maxDrop, this.maxFall)
    this.air = airOf(task.bot)
    this.#memory = task.body.memory
    const stacks = ownStacks(task.bot).filter(({ name }) => name === SCAFFOLD)
    const carried = stacks.reduce((sum, { count }) => sum + count, 0)
    this.#memory.keptDirt = Math.min(this.#memory.keptDirt, carried)
    this.keepsDirt = task.keep.has(SCAFFOLD) || task.needed?.includes(SCAFFOLD)
    this.scaffolds = this.keepsDirt ? 0 : carried - this.#memory.keptDirt
    this.isInNether = task.bot.game.dimension === 'the_nether'
    const rocks = task.mayDig ? this.#memory.spoil.stocks(task) : []
    // There it stands in for dirt, since a bot can dig it away again as quickly.
    this.rocks = this.isInNether ? rocks.filter(({ item }) => item === NETHERRACK) : rocks
    this.spareRock = this.rocks.reduce((sum, { spare }) => sum + spare, 0)
    this.rubble = this.isInNether ? 0 : this.spareRock
    this.scaffolds += this.spareRock - this.rubble
    this.reserve = this.rocks.reduce((sum, { reserve }) => sum + reserve, 0)
    const items =
      task.mayDig && task.bot.game.gameMode === 'survival' ? ownStacks(task.bot).map(({ name }) => name) : []
    /** Whether it has water to break a fall with. In the Nether that boils away, and before 1.21 a click has no aim of its own. */
    this.hasWater = items.includes('water_bucket') && !this.isInNether && task.bot.registry.version['>=']('1.21')
    this.boat = items.find((name) => BOAT.test(name))
    this.isAboard = this.#memory.boat !== null && vehicleOf(task.bot) === this.#memory.boat
    this.#hasPickaxe = hasPickaxe(task.bot)
    this.scaffoldState = task.terrain.state(task.bot.registry.blocksByName[SCAFFOLD].defaultState)
  }

  get #others() {
    this.#players ??= otherPlayers(this.task.bot)
    return this.#players
  }

  /**
   * @param {Point} block
   * @param {number} cover solid blocks above it
   * @returns {string | null} why the bot must leave a block alone, as words that follow "it"
   */
  againstTaking(block, cover = 0) {
    const rule = this.rules.againstBreaking(this.terrain.atPoint(block).name, block)
    if (rule) return rule
    if (cover > 0 && !this.rules.dig) return 'is buried, and the bot may not dig its way'
    if (this.#memory.refusedDigs.has(block)) return REFUSED
    if (this.#memory.site?.guards(block)) return 'is part of a building'
    return this.buildings.whySpared(block) ?? (this.buildings.covers(block) ? 'is in or under a building' : null)
  }

  /**
   * Whether any block here may be broken: nothing flows in, and nobody else stands on it.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  isSafeToBreak(x, y, z) {
    return (!this.terrain.holdsBackLiquid(x, y, z) || this.#opensShaft(x, y, z)) && this.isFreeToBreak(x, y, z)
  }

  /**
   * Whether this is the wall of a flooded shaft that the bot is shut in. More water only lifts it, while there is air above.
   * @type {(x: number, y: number, z: number) => boolean}
   */
  #opensShaft(x, y, z) {
    const { terrain } = this
    const shaft = this.leeway.floodedShaft
    if (!shaft || Math.abs(x - shaft.x) + Math.abs(z - shaft.z) !== 1) return false
    if (!terrain.at(shaft.x, y + 1, shaft.z).open || terrain.at(x, y + 1, z).leaks) return false
    return FACES.every((face) => {
      const [nextX, nextZ] = [x + face.x, z + face.z]
      const { lava, open } = terrain.at(nextX, y + face.y, nextZ)
      return !lava && (!open || face.y > 0 || (nextX === shaft.x && nextZ === shaft.z))
    })
  }

  /** @type {(x: number, y: number, z: number) => boolean} the same, whatever may flow in */
  isFreeToBreak(x, y, z) {
    if (this.task.refused.has(cellKey(x, y, z))) return false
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
    const isTrunk = state.log && this.leeway.mayCut?.({ x, y, z })
    const reluctance = isTrunk ? 0 : this.terrain.reluctanceToDig(state, x, y, z)
    if (!this.task.mayDig || !this.rules.dig || reluctance === Infinity || !this.isSafeToBreak(x, y, z)) return Infinity
    if (this.againstTaking({ x, y, z })) return Infinity
    let seconds = this.#digSeconds.get(state)
    if (seconds === undefined) {
      seconds = DIG_SECONDS + bestTool(this.task.bot, state, true).ms / 1000
      this.#digSeconds.set(state, seconds)
    }
    return seconds + reluctance
  }

  /**
   * @param {State} state
   * @returns {string | undefined} the item to pile up that digging it out of the way yields
   */
  spoilOf({ name }) {
    const item = RUBBLE[name]
    return item && (item === NETHERRACK || !this.isInNether) && this.#hasPickaxe && !this.task.keep.has(item)
      ? item
      : undefined
  }

  /** @param {Point} cell */
  mayBuildIn(cell) {
    if (this.#memory.site?.guards(cell)) return false
    if (this.task.refused.has(cellKey(cell.x, cell.y, cell.z)) || this.rules.againstChanging(cell)) return false
    return !this.#memory.refusedDigs.has(cell) && !this.#others.some((feet) => occupies(feet, cell))
  }

  /** @param {Point} cell whether the bot may put a block of its own choosing there, which nobody asked for */
  mayLeaveBlockIn(cell) {
    if (!this.mayBuildIn(cell)) return false
    // Land may come to count as a building's after the bot has dug into it, and the bot has to get out again.
    return !this.buildings.surrounds(cell) || (this.task.body.marks.isInOpenPit(cell) && !this.buildings.borders(cell))
  }

  /**
   * What a move may lay in a cell. A walker's blocks stay where they are, so it lays them to climb on, and bridges
   * only as a last resort.
   * @type {(exits: import('./exits').Exits, x: number, y: number, z: number) => Laying | undefined}
   */
  layingIn(exits, x, y, z) {
    const { from, feet } = exits
    if (y !== from.y) return this.leeway.mayBridge && from.scaffolds > 0 ? this.#spanIn(exits, { x, y, z }) : undefined
    if (!(feet.air || feet.plant)) return undefined
    // A bot does not dig rock that was laid, so it lays it only against a wall, through which it can get down again.
    const hasRock =
      from.rubble + this.reserve > 0 &&
      (this.isInNether || SIDES.some(([dx, dz]) => exits.at(x + dx, y, z + dz).ground))
    if (!hasRock && from.scaffolds === 0) return undefined
    const cell = { x, y, z }
    if (!this.mayLeaveBlockIn(cell) || this.buildings.covers(cell)) return undefined
    if (feet.plant && this.againstTaking(cell)) return undefined
    const pile = hasRock && from.rubble > 0 ? 'rubble' : from.scaffolds > 0 ? 'dirt' : 'reserve'
    return { cell, pile, seconds: pile === 'reserve' ? RESERVE_SECONDS : 0, digsFirst: feet.plant }
  }

  /** @type {(exits: import('./exits').Exits, cell: Point) => Laying | undefined} a block of a bridge */
  #spanIn(exits, cell) {
    const { x, y, z } = cell
    if (!exits.at(x, y, z).air || !this.mayLeaveBlockIn(cell) || this.buildings.covers(cell)) return undefined
    // A bridge would be a way over a wall or a fence.
    let bottom = y
    while (y - bottom < BRIDGE_CLEARANCE && this.terrain.at(x, bottom - 1, z).open) bottom--
    return this.buildings.surrounds({ x, y: bottom, z }) ? undefined : { cell, pile: 'dirt', seconds: 0 }
  }

  /**
   * Has a move lay its block, and keeps count.
   * @param {Point} cell
   * @param {Pile | undefined} pile
   * @param {(item: string) => Promise<boolean>} put
   */
  async build(cell, pile, put) {
    const item = pile === 'dirt' && !(this.isInNether && this.spareRock > 0) ? SCAFFOLD : this.rocks[0].item
    const leaveMark = this.task.body.marks.lays(cell, item)
    const isLaid = await noteEffect(put(item), () => this.terrain.atPoint(cell).name === item, leaveMark)
    if (isLaid) this.#memory.spoil.spend(item)
    return isLaid
  }

  /** @type {(exits: import('./exits').Exits, x: number, y: number, z: number) => boolean} whether to take it down again */
  isScaffold(_exits, _x, _y, _z) {
    return false
  }

  /** @param {Point} block a door, a table or the like */
  mayUse(block) {
    return !this.rules.keepsOut(block.x, block.y, block.z) && !this.#memory.refusedUses.has(block)
  }

  /**
   * Whether standing in this cell would put the bot into a keep-out area, or on or in a block that it avoids.
   * @type {(x: number, y: number, z: number) => boolean}
   */
  shuns(x, y, z) {
    const { rules, terrain } = this
    if (rules.keepsOut(x, y, z) || rules.keepsOut(x, y + 1, z)) return true
    return rules.avoid.size > 0 && [-1, 0, 1].some((dy) => rules.avoid.has(terrain.at(x, y + dy, z).name))
  }
}

exports.DIG_SECONDS = DIG_SECONDS
exports.MAX_DROP = MAX_DROP
exports.NETHERRACK = NETHERRACK
exports.PICKUP_MS = PICKUP_MS
exports.Policy = Policy
exports.REFUSED = REFUSED
exports.SCAFFOLD = SCAFFOLD
exports.SPRINT_FOOD = SPRINT_FOOD
