// The marks that a bot's work leaves on the land, noted as they are made, and forgotten once they are someone else's.

const { countItems } = require('./items/inventory')
const { RUBBLE } = require('./items/spoil')
const { isOfSwarm } = require('./players')
const { Buildings } = require('./structures/buildings')
const { ALL_AROUND, connected } = require('./terrain/clusters')
const { Daylight } = require('./terrain/daylight')

const SOIL = /^(dirt|grass_block|podzol|mycelium)$/
const STATION = /^(crafting_table|furnace|smoker)$/
const MOST_MARKS = 2000
/** A block that changes this near to a player may be that player's doing. */
const ARMS_LENGTH = 7
/** Marks this near to what a player has changed are the player's from then on. */
const ADOPTED_BLOCKS = 2

/**
 * @typedef {'log' | 'pillar' | 'station' | 'hole' | 'stump'} Kind
 * @typedef {Point & {kind: Kind, name: string, failures: number}} Mark `name` is the block that is or was there
 */

/** @type {(cell: Point & {kind?: Kind}) => string} A stump shares its cell with the pillar that the tree is felled from. */
const idOf = ({ x, y, z, kind }) => `${x} ${y} ${z}${kind === 'stump' ? ' stump' : ''}`
/** @param {string} name grass spreads over dirt, and dies under it */
const ungrown = (name) => (SOIL.test(name) ? 'dirt' : name)

class Marks {
  /** Whether the bot's last move was to a place of its user's choice. */
  isPosted = false
  /** Where a round of tidying began, while that is unfinished, and whether the bot stood on open ground there.
   * @type {{cell: Vec3, isOnGround: boolean} | null} */
  home = null
  /** Until when there is no use in looking for something to tidy. */
  restsUntil = 0
  /** Oldest first.
   * @type {Map<string, Mark>} */
  #marks = new Map()
  /** Dirt and rock that was only in the way.
   * @type {Items} */
  #earth = {}
  /** Carried items that some job was after.
   * @type {Set<string>} */
  #spokenFor = new Set()
  /** @type {{task: Task, traits: Orders.Traits} | null} */
  #act = null
  #body

  /** @param {BotBody} body */
  constructor(body) {
    const { bot, locator, terrain } = body
    this.#body = body
    let { world } = locator
    bot.on('game', () => {
      if (locator.world !== world) this.#marks.clear()
      this.home = null
      world = locator.world
    })
    bot.on('blockUpdate', (old, { position }) => {
      if (old && this.#marks.size > 0) this.#onChange(position, terrain.state(old.stateId))
    })
  }

  /** Whether an order or a step of the hive is in hand. */
  get isAtWork() {
    return this.#act !== null && (this.#act.task.needed !== null || this.#act.task.permit === null)
  }

  get isDue() {
    return this.#marks.size > 0 && performance.now() >= this.restsUntil
  }

  /** @type {(kind: Kind) => Mark[]} those in view that are still as the bot left them */
  of(kind) {
    const marks = [...this.#marks.values()]
    return marks.filter((mark) => mark.kind === kind && this.#body.terrain.atPoint(mark).template && this.holds(mark))
  }

  /** @param {Point} cell */
  at(cell) {
    return this.#marks.get(idOf(cell))
  }

  /** @param {Mark} mark is forgotten if not */
  holds(mark) {
    const { air, plant, ground, name } = this.#body.terrain.atPoint(mark)
    const isAsLeft = { hole: air || plant, stump: air || plant || ground, solid: ungrown(name) === ungrown(mark.name) }
    if (!isAsLeft[mark.kind === 'hole' || mark.kind === 'stump' ? mark.kind : 'solid']) this.forget(mark)
    return this.at(mark) === mark
  }

  /** @param {Point} cell */
  forget(cell) {
    this.#marks.delete(idOf(cell))
  }

  /** @returns {Items} what may go into holes */
  get earth() {
    const carried = countItems(this.#body.bot)
    const counts = Object.entries(this.#earth).map(([item, count]) => [item, Math.min(count, carried[item] ?? 0)])
    return Object.fromEntries(counts.filter(([, count]) => Number(count) > 0))
  }

  /** @param {string} item */
  isSpokenFor(item) {
    return this.#spokenFor.has(item)
  }

  /** @param {string} item */
  spend(item) {
    if (this.#earth[item] > 0) this.#earth[item]--
  }

  /** @type {(task: Task, traits: Orders.Traits) => void} */
  beginAct(task, traits) {
    this.#act = { task, traits }
    if (task.needed || traits.roams) this.isPosted = false
    else if (!task.permit && traits.posts_bot) this.isPosted = true
    if (this.isAtWork) Object.assign(this, { restsUntil: 0, home: null })
    // What has left the inventory is forgotten, so that the same item from a chest or a player is not taken for it.
    const carried = countItems(this.#body.bot)
    for (const item of this.#spokenFor) if (!carried[item]) this.#spokenFor.delete(item)
    if (this.isAtWork) this.#earth = this.earth
  }

  endAct() {
    const task = this.#act?.task
    this.#act = null
    if (!task) return
    for (const item of [...task.keep, ...(task.needed ?? [])]) {
      this.#spokenFor.add(item)
      delete this.#earth[item]
    }
  }

  /**
   * Called before a dig, since a tree cannot be told from a post once it is cut.
   * @param {Point} block
   * @returns {() => void} to call once the block is broken
   */
  digs(block) {
    const { terrain } = this.#body
    if (!this.#act) return () => {}
    if (this.#act.traits.shapes_land) return () => this.#forgetAround(block, 0)
    const state = terrain.atPoint(block)
    const known = this.at(block)
    const isTree = state.log && known?.kind !== 'log' && new Buildings(terrain).judgeLog(block) === 'tree'
    const tree = isTree ? connected(block, ALL_AROUND, (cell) => terrain.atPoint(cell).name === state.name) : []
    return () => {
      const item = SOIL.test(state.name) ? 'dirt' : RUBBLE[state.name]
      if (item) this.#earth[item] = (this.#earth[item] ?? 0) + 1
      for (const log of tree.values()) this.#note('log', log, state.name)
      this.forget(block)
      const isFoot = SOIL.test(terrain.at(block.x, block.y - 1, block.z).name)
      if (isFoot && (isTree || known?.kind === 'log')) this.#note('stump', block, state.name)
      const isLand = known?.kind !== 'pillar' && terrain.isGround(state, block.x, block.y, block.z)
      if (isLand && state.top === 1 && this.#isUnderSky(block)) this.#note('hole', block, state.name)
    }
  }

  /** @type {(cell: Point, item: string) => void} a block to climb or cross on. A bridge stays, as a way across. */
  noteLaid(cell, item) {
    this.spend(item)
    const isPillar = this.#body.terrain.at(cell.x, cell.y - 1, cell.z).floor && this.#isUnderSky(cell)
    if (isPillar && this.#act && !this.#act.traits.shapes_land) this.#note('pillar', cell, item)
  }

  /** @type {(cell: Point, item: string) => void} a block for which the bot chose the place */
  notePlaced(cell, item) {
    if (STATION.test(item) && this.#isUnderSky(cell)) this.#note('station', cell, item)
  }

  /** @param {Point} cell */
  #isUnderSky({ x, y, z }) {
    return new Daylight(this.#body.terrain).skyline(x, z) <= y + 1
  }

  /** @type {(kind: Kind, cell: Point, name: string) => void} */
  #note(kind, { x, y, z }, name) {
    this.#marks.set(idOf({ x, y, z, kind }), { x, y, z, kind, name, failures: 0 })
    if (this.#marks.size > MOST_MARKS) this.forget([...this.#marks.values()][0])
  }

  /** @type {(cell: Point, blocks: number) => void} at any height */
  #forgetAround({ x, z }, blocks) {
    for (const mark of this.#marks.values()) {
      if (Math.max(Math.abs(mark.x - x), Math.abs(mark.z - z)) <= blocks) this.forget(mark)
    }
  }

  /** @type {(cell: Vec3, old: State) => void} */
  #onChange(cell, old) {
    const body = this.#body
    const now = body.terrain.atPoint(cell)
    if (ungrown(now.name) === ungrown(old.name)) return
    const mark = this.at(cell)
    if (mark) this.holds(mark)
    if ([old, now].every(({ air, foliage, plant }) => air || foliage || plant)) return
    /** @param {Entity | undefined} entity */
    const isNear = (entity) => entity && entity.position.distanceTo(cell) < ARMS_LENGTH
    const players = Object.values(body.bot.players)
    if (!players.some(({ username, entity }) => isNear(entity) && !isOfSwarm(body, username))) return
    if (![body, ...body.siblings].some(({ busy, bot }) => busy && isNear(bot.entity))) {
      this.#forgetAround(cell, ADOPTED_BLOCKS)
    }
  }
}

module.exports = { Marks, SOIL }
