// One bot's cells in a round of building: it goes where it can do most of them, does them, and again.

const { spot } = require('../../core/words')
const { breakBlock } = require('../../hands/digging')
const { SIDE_NAMES, beside, finishBlock, setBlock, stockOf, useOnBlock } = require('../../hands/set-block')
const { SCAFFOLD } = require('../../motion/policy')
const { isOccupied, occupies, otherPlayers } = require('../../world/players')
const { cellOf } = require('../../world/terrain/standing')
const { keyOf } = require('../../world/terrain/terrain')
const { useAt } = require('../use/buckets')
const { canWork, hasHold, isDone, isManned, isTouch, pouringPoint, sideToClick } = require('./cells')
const { wouldSpill } = require('./containers')
const { strike } = require('./scaffolding')
const { moveTo } = require('./site-travel')
const { propsFor } = require('./supports')
const { wallsIn } = require('./walling-in')

/** How long nothing may change on the site before a bot stops waiting for the others. */
const PATIENCE_MS = 5000
const LOOK_MS = 250
const FLOW_MS = 350
const TRIES = 3
const MAX_PROPS = 32
/** The cell of a temporary support, but for its position. */
const PROP = /** @type {Cell} */ ({ block: 'prop', item: SCAFFOLD, against: SIDE_NAMES })
/** Seconds. A bot below the level in hand has to climb sooner or later, indoors it is in the way, and a swimmer digs slowly. */
const DRAWBACKS = { outside: 2, inside: 12, swimming: 20, marooned: 20 }
const PASSABLE = /^(?!iron_)\w+_(door|gate)$|carpet$|torch$|^ladder$/

/** @typedef {Args.Cell} Cell */

class Round {
  /** Why the last cell that was not done could not be. */
  mishap = ''
  /** The containers that were left standing because they hold something.
   * @type {Point[]} */
  full = []
  /** @type {Map<Cell, number>} */
  #failures = new Map()
  /** Places from which nothing could be done after all.
   * @type {Set<number>} */
  #useless = new Set()
  #changedAt = performance.now()
  #task
  #site
  #level

  /**
   * @param {Task} task
   * @param {Site} site
   * @param {number} level
   */
  constructor(task, site, level) {
    this.#task = task
    this.#site = site
    this.#level = level
  }

  /** Another bot has changed a block on the site, or this one has. */
  noteChange() {
    this.#changedAt = performance.now()
  }

  get #isStalled() {
    return performance.now() - this.#changedAt > PATIENCE_MS
  }

  /** @param {Cell[]} cells */
  async lay(cells) {
    for (;;) {
      const left = cells.filter((cell) => !isDone(this.#task, cell) && (this.#failures.get(cell) ?? 0) < TRIES)
      if (left.length === 0) return
      const ready = left.filter((cell) => hasHold(this.#task, cell) && !isManned(this.#task, cell))
      const floating = left.find((cell) => cell.item && !cell.against.length && !hasHold(this.#task, cell))
      if (ready.length > 0 && (await this.#workOn(ready, left))) continue
      if (floating) await this.#prop(floating)
      else if (this.#isStalled) return this.#giveUp(left)
      else {
        await this.#makeWay(Infinity)
        await this.#task.sleep(LOOK_MS)
      }
    }
  }

  /**
   * Goes where the bot is in nobody's way, now or when the walls rise.
   * @param {number} spare scaffolds that it must keep
   */
  async #makeWay(spare) {
    const site = this.#site
    /** @param {Point} feet */
    const isSafe = (feet) => {
      const floor = beside(feet, 'down')
      return site.isClear(feet) || (feet.y > this.#level && !site.isScaffold(this.#task.terrain, floor))
    }
    const drawback = (/** @type {Point} */ feet) => this.#drawback(feet)
    return (await moveTo(this.#task, site, { worth: (feet) => Number(isSafe(feet)), drawback, spare })) !== null
  }

  /** Waits for a block to step onto, and builds a way only if none comes. */
  async stepAside() {
    while (!(await this.#makeWay(this.#isStalled ? 2 : Infinity)) && !this.#isStalled) await this.#task.sleep(LOOK_MS)
    await this.#makeWay(1)
  }

  /** @param {Point} feet */
  #drawback(feet) {
    if (this.#task.terrain.atPoint(feet).water) return DRAWBACKS.swimming
    if (feet.y >= this.#level) return 0
    return this.#site.isClear(feet) ? DRAWBACKS.outside : DRAWBACKS.inside
  }

  /**
   * @param {Cell[]} ready
   * @param {Cell[]} left
   * @returns {Promise<boolean>} false if there is nothing for it but to wait
   */
  async #workOn(ready, left) {
    const { bot, terrain } = this.#task
    const others = otherPlayers(bot).map((feet) => cellOf(terrain, feet))
    const isLow = others.some((feet) => feet.y < this.#level && !this.#site.isClear(feet))
    const able = isLow ? ready.filter((cell) => !this.#wallsIn(cell, others)) : ready
    if (able.length === 0) return false
    /** @param {Point} feet */
    const worth = (feet) => {
      if (this.#useless.has(keyOf(feet)) || !able.some((cell) => canWork(this.#task, feet, cell))) return 0
      return left.reduce((count, cell) => count + Number(canWork(this.#task, feet, cell)), 0)
    }
    const doomed = new Set(left.filter(({ item }) => !item).map(({ position }) => keyOf(position)))
    /** @param {Point} feet on a deck that it takes down, a bot would dig its own way back away */
    const isMarooned = ({ x, y, z }) => doomed.has(keyOf({ x, y: y - 1, z })) && !terrain.at(x, y - 2, z).floor
    const drawback = (/** @type {Point} */ at) => this.#drawback(at) + (isMarooned(at) ? DRAWBACKS.marooned : 0)
    const feet = await moveTo(this.#task, this.#site, { worth, drawback })
    if (!feet) {
      for (const cell of able) this.#fail(cell, 'There is no way to')
      return false
    }
    let near = left.filter((cell) => canWork(this.#task, feet, cell)).sort((a, b) => b.position.y - a.position.y)
    const count = near.length
    for (let before = Infinity; near.length < before; near = near.filter((cell) => !isDone(this.#task, cell))) {
      before = near.length
      for (const cell of near) await this.#make(cell, feet)
    }
    if (near.length === count) this.#useless.add(keyOf(feet))
    else this.#useless.clear()
    return true
  }

  /** @type {(cell: Cell, players: Point[]) => boolean} */
  #wallsIn(cell, players) {
    const { item, position } = cell
    const isSolid = item && !isTouch(cell) && !PASSABLE.test(item)
    return Boolean(isSolid && players.some((feet) => wallsIn(this.#task.terrain, this.#site, position, feet)))
  }

  /** @type {(cell: Cell, feet: Point) => Promise<void>} */
  async #make(cell, feet) {
    const task = this.#task
    const { position, item } = cell
    if (isDone(this.#task, cell) || (this.#failures.get(cell) ?? 0) >= TRIES) return
    if (!hasHold(this.#task, cell) || isManned(this.#task, cell)) return
    const rule = task.body.rules.againstBreaking(task.terrain.atPoint(position).name, position)
    if (rule) return this.#fail(cell, `A block that ${rule} cannot be changed:`, TRIES)
    if (!item) return this.#digOut(cell)
    if (this.#wallsIn(cell, [feet, ...otherPlayers(task.bot).map((other) => cellOf(task.terrain, other))])) return
    if ((await stockOf(task, item)) < (cell.count ?? 1)) return this.#fail(cell, `There is no ${item} left for`, TRIES)
    if (isTouch(cell)) return this.#touch(cell, item, feet)
    if (cell.block === PROP.block) this.#site.scaffolds.set(keyOf(position), position)
    const isSet = await setBlock(task, item, position, sideToClick(task, cell) ?? 'down', cell)
    if (!isSet) return this.#fail(cell, `The server did not allow ${item} at`)
    if (cell.block !== PROP.block && !cell.is_land) task.body.belongings.noteLaid(position)
    await finishBlock(task, cell)
  }

  /** @type {(cell: Cell, item: string, feet: Point) => Promise<void>} */
  async #touch(cell, item, feet) {
    const task = this.#task
    const point = cell.manner === 'pour' && pouringPoint(task.terrain, feet, cell.position)
    await (point ? useAt(task, item, point) : useOnBlock(task, item, cell.position))
    // The cells beside it may fill by themselves.
    if (point) await task.sleep(FLOW_MS)
    if (!isDone(task, cell)) this.#fail(cell, `The ${item} had no effect at`)
  }

  /** @param {Cell} cell */
  async #digOut(cell) {
    const [task, { position, found }] = [this.#task, cell]
    const { name } = task.terrain.atPoint(position)
    if (found && name !== found) return this.#fail(cell, `Somebody has put ${name} at`, TRIES)
    if (task.terrain.holdsBackLiquid(position.x, position.y, position.z)) {
      return this.#fail(cell, 'Water or lava would flow in at', TRIES)
    }
    const spill = await wouldSpill(task, position)
    if (spill === 'unknown') return this.#fail(cell, `There was no looking into the ${name} at`, TRIES)
    if (spill === 'things') {
      this.full.push(position)
      return this.#fail(cell, `To have it dug out, empty and remove the ${name} at`, TRIES)
    }
    if (!(await breakBlock(task, position))) this.#fail(cell, 'The server did not allow digging at')
  }

  /** @param {Cell} cell */
  async #prop(cell) {
    const task = this.#task
    const isFree = (/** @type {Point} */ at) => !occupies(task.bot.entity.position, at) && !isOccupied(task.bot, at)
    const longest = Math.min(MAX_PROPS, await stockOf(task, SCAFFOLD))
    const props = propsFor(task.terrain, cell, longest, isFree)
    if (!props) return this.#fail(cell, 'There is too little dirt to prop up the block at', TRIES)
    const supports = props.map((position) => ({ ...PROP, position }))
    await this.lay([...supports, { ...cell, against: cell.prop_on }])
    if (!isDone(this.#task, cell)) this.#fail(cell, 'Nothing could be propped up at', TRIES)
    await strike(task, this.#site, (scaffold) => props.includes(scaffold))
  }

  /** @param {Cell[]} left */
  #giveUp([cell]) {
    const why = hasHold(this.#task, cell) ? 'Someone is in the way of, or would be walled in by,' : 'Nothing holds'
    this.#fail(cell, `${why} the block at`)
  }

  /** @type {(cell: Cell, words: string, times?: number) => void} */
  #fail(cell, words, times = 1) {
    this.#failures.set(cell, (this.#failures.get(cell) ?? 0) + times)
    this.mishap = `${words} ${spot(cell.position)}.`
  }
}

exports.Round = Round
