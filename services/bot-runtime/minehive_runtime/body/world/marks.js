// The marks that a bot's work leaves on the land, noted as they are made, and forgotten once they are someone else's.

const { Aftermath } = require('./aftermath')
const { countItems } = require('./items/inventory')
const { RUBBLE } = require('./items/spoil')
const { MarkBook, SHALLOW, isSlight } = require('./mark-book')
const { isOfSwarm } = require('./players')
const { Buildings } = require('./structures/buildings')
const { ALL_AROUND, connected } = require('./terrain/clusters')
const { bottomOf, depthOf, isUnderSky } = require('./terrain/daylight')
const { isWorkplace, unworn } = require('./workplaces')

const SOIL = /^(dirt|grass_block|podzol|mycelium)$/
/** A block that changes this near to a player may be that player's doing. */
const ARMS_LENGTH = 7
/** Marks this near to what a player has changed are the player's from then on. */
const ADOPTED_BLOCKS = 2
const SAVE_MS = 5000

/** @typedef {import('./mark-book').Mark} Mark */

/** @param {string} name grass spreads over dirt, and dies under it */
const ungrown = (name) => (SOIL.test(name) ? 'dirt' : unworn(name))

class Marks {
  /** Whether the bot's last move was to a place of its user's choice. */
  isPosted
  /** Where a round of tidying began, while that is unfinished, and whether the bot stood on open ground there.
   * @type {{cell: Vec3, isOnGround: boolean} | null} */
  home = null
  /** Until when there is no use in looking for something to tidy. */
  restsUntil = 0
  #book
  /** These are not passed on again, or two bots would pass them back and forth.
   * @type {WeakSet<Mark>} */
  #takenOver = new WeakSet()
  /** The ground that has gone from under a chest or the like, by its cell. The same blast may take that next.
   * @type {Map<string, State>} */
  #lostUnder = new Map()
  #aftermath
  /** Dirt and rock that was only in the way.
   * @type {Items} */
  #earth
  /** Carried items that some job was after. */
  #spokenFor
  /** @type {{task: Task, traits: Orders.Traits} | null} */
  #act = null
  /** @type {NodeJS.Timeout | null} */
  #unsaved = null
  #store
  #body

  /**
   * @param {BotBody} body
   * @param {Orders.LandMarks} [saved] when the bot was last in the game
   * @param {(marks: Orders.LandMarks) => void} [store]
   */
  constructor(body, saved, store = () => {}) {
    const { bot, locator, terrain } = body
    this.#body = body
    this.#store = store
    this.#book = new MarkBook(locator, saved?.worlds ?? {}, () => this.#saveSoon())
    this.#aftermath = new Aftermath(body)
    this.#earth = { ...saved?.earth }
    this.#spokenFor = new Set(saved?.spoken_for)
    this.isPosted = saved?.is_posted ?? false
    bot.on('game', () => {
      this.home = null
    })
    bot.on('blockUpdate', (old, { position }) => {
      if (!old) return
      const was = terrain.state(old.stateId)
      const isOwnDoing = this.#aftermath.includes(position, was)
      if (this.#book.size > 0) this.#onChange(position, was, isOwnDoing)
      if (isOwnDoing && was.floor) this.#noteLoss(position, was)
    })
  }

  /** Whether an order or a step of the hive is in hand. */
  get isAtWork() {
    return this.#act !== null && (this.#act.task.needed !== null || this.#act.task.permit === null)
  }

  /** @param {string} item whether the act in hand gathers it */
  isAfter(item) {
    return Boolean(this.#act?.task.keep.has(item))
  }

  get isDue() {
    return this.#book.size > 0 && performance.now() >= this.restsUntil
  }

  /** @type {(kind: Mark['kind']) => Mark[]} oldest first, without those that are seen to have changed */
  of(kind) {
    return this.#book.all.filter((mark) => mark.kind === kind && this.holds(mark))
  }

  /** @param {Point} block the log, pillar or station there */
  at(block) {
    return this.#book.at(block)
  }

  /** @param {Point} block whether this bot or another piled it up */
  isLaidAt(block) {
    return [this.#body, ...this.#body.siblings].some(({ marks }) => marks.at(block)?.kind === 'pillar')
  }

  /** @param {Point} column the y of the land's top block there, if this bot or another has dug it away */
  rim(column) {
    const books = [this, ...this.#body.siblings.map(({ marks }) => marks)].map((marks) => marks.#book)
    return Math.max(...books.map((book) => book.holeAt(column)?.y ?? -Infinity))
  }

  /** @param {Point} cell whether it lies in a hole of the swarm's, or in a nook beside one */
  isDugBeside({ x, y, z }) {
    return ALL_AROUND.some((step) => this.rim({ x: x + step.x, y, z: z + step.z }) >= y)
  }

  /** @param {Point} cell whether it lies in a hole of this bot's that is more than a dent, and is not built over */
  isInOpenPit(cell) {
    const hole = this.#book.holeAt(cell)
    if (!hole || isSlight(hole) || cell.y > hole.y) return false
    return this.#isAsLeft(hole) && isUnderSky(this.#body.terrain, cell)
  }

  /** @param {Point} block whether digging it would turn a dent of the swarm's making into a pit */
  wouldDeepen(block) {
    const { x, y, z } = this.#topOfHeap(block)
    return !this.#body.terrain.at(x, y + 1, z).floor && this.rim(block) - y >= SHALLOW
  }

  /** @param {Mark} mark is forgotten if not. One that is out of view is taken to hold. */
  holds(mark) {
    if (this.#body.terrain.atPoint(mark).template && !this.#isAsLeft(mark)) this.forget(mark)
    return this.#book.has(mark)
  }

  /** @param {Mark} mark */
  forget(mark) {
    this.#book.remove(mark)
  }

  /** @param {(mark: Mark) => boolean} isAdopted whether the land there is to stay as somebody wants it */
  forgetWhere(isAdopted) {
    for (const mark of this.#book.all.filter(isAdopted)) this.forget(mark)
  }

  /** @returns {Mark[]} those that another bot may see to. A bot at work may need its bridge for the way back. */
  get onOffer() {
    if (this.isPosted || (this.#act && !this.#act.task.permit)) return []
    /** @type {Mark['kind'][]} */
    const kinds = this.isAtWork ? ['log', 'hole', 'stump'] : ['log', 'pillar', 'hole', 'stump']
    return kinds.flatMap((kind) => this.of(kind)).filter((mark) => !this.#takenOver.has(mark))
  }

  /** @type {(owner: Marks, marks: Mark[]) => void} */
  takeOver(owner, marks) {
    for (const mark of marks) {
      owner.forget(mark)
      this.#takenOver.add(this.#book.add(mark.kind, mark, mark.name, mark.depth))
    }
  }

  /** @returns {Items} what may go into holes */
  get earth() {
    const carried = countItems(this.#body.bot)
    carried.dirt = (carried.dirt ?? 0) - this.#body.memory.keptDirt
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
    if (!this.#act) return
    const { keep, needed } = this.#act.task
    for (const item of [...keep, ...(needed ?? [])]) {
      this.#spokenFor.add(item)
      delete this.#earth[item]
    }
    if (this.isAtWork && this.#book.size > 0) this.#saveSoon()
    this.#act = null
  }

  /** The bot has left the game. What its act does while it winds up would overwrite the record of the next login. */
  close() {
    this.endAct()
    this.#save()
    this.#store = () => {}
  }

  /** Hands on what has changed, for the bot's next login. */
  #save() {
    if (!this.#unsaved) return
    clearTimeout(this.#unsaved)
    this.#unsaved = null
    const rest = { earth: this.#earth, spoken_for: [...this.#spokenFor], is_posted: this.isPosted }
    this.#store({ worlds: this.#book.saved, ...rest })
  }

  /**
   * Called before a dig, since a tree cannot be told from a post once it is cut.
   * @param {Point} block
   * @returns {() => void} to call once the block is broken
   */
  digs(block) {
    const { terrain } = this.#body
    if (!this.#act) return () => {}
    this.#aftermath.dugAt = -Infinity
    const { x, y, z } = block
    const state = terrain.atPoint(block)
    // Taking a table back shapes no land, and it may stand under the rest of a tree.
    if (this.#act.traits.shapes_land && !isWorkplace(state.name)) return () => this.#forgetAround(block, 0)
    const known = this.at(block)
    const isTree = state.log && known?.kind !== 'log' && new Buildings(terrain).judgeLog(block) === 'tree'
    const tree = isTree ? connected(block, ALL_AROUND, (cell) => terrain.atPoint(cell).name === state.name) : []
    const top = this.#topOfHeap(block)
    const isLand = !this.isLaidAt(block) && state.top === 1 && terrain.isGround(state, x, y, z)
    const opensHole = isLand && isUnderSky(terrain, top)
    const rim = opensHole ? Math.max(top.y, this.rim(block)) : y
    return () => {
      this.#aftermath.dugAt = performance.now()
      const item = SOIL.test(state.name) ? 'dirt' : RUBBLE[state.name]
      if (item) this.#earth[item] = (this.#earth[item] ?? 0) + 1
      this.#noteLogs(tree.values(), state.name)
      const left = this.at(block)
      if (left) this.forget(left)
      const isFoot = SOIL.test(terrain.at(x, y - 1, z).name)
      if (isFoot && (isTree || known?.kind === 'log')) this.#book.add('stump', block, state.name)
      if (!opensHole) return
      const depth = rim - top.y + y - bottomOf(terrain, block) + 1
      this.#book.add('hole', { x, y: rim, z }, this.#book.holeAt(block)?.name ?? state.name, depth)
    }
  }

  /**
   * Called before a block is laid to climb or cross on. In a hole it is a filling.
   * @type {(cell: Point, item: string) => () => void} to call once it is there
   */
  lays(cell, item) {
    const isInPassing = this.#act !== null && !this.#act.traits.shapes_land
    const isPillar = isInPassing && isUnderSky(this.#body.terrain, cell) && cell.y > this.rim(cell)
    return () => {
      this.spend(item)
      if (isPillar) this.#book.add('pillar', cell, item)
    }
  }

  /** @type {(cell: Point, item: string) => void} a block for which the bot chose the place */
  notePlaced(cell, item) {
    if (isWorkplace(item) && isUnderSky(this.#body.terrain, cell)) this.#book.add('station', cell, item)
  }

  /** @type {(logs: Iterable<Point>, name: string) => void} The foot of a tree in a swamp stays, as a stump. */
  #noteLogs(logs, name) {
    const { terrain } = this.#body
    for (const log of logs) {
      const { x, y, z } = log
      if (!terrain.holdsBackLiquid(x, y, z) || !terrain.at(x, y - 1, z).floor) this.#book.add('log', log, name)
    }
  }

  /** @type {(cell: Vec3, old: State) => void} a block that went without being dug */
  #noteLoss(cell, old) {
    const { terrain } = this.#body
    const { x, y, z } = cell
    if (terrain.atPoint(cell).floor) return
    const above = cell.offset(0, 1, 0)
    const { log, name } = terrain.atPoint(above)
    if (log && new Buildings(terrain).judgeLog(above) === 'tree') {
      const rest = connected(above, ALL_AROUND, (each) => terrain.atPoint(each).name === name)
      this.#noteLogs(rest.values(), name)
    }
    const isGround = terrain.isGround(old, x, y, z)
    if (isGround && terrain.atPoint(above).fitting) this.#lostUnder.set(String(above), old)
    const footing = this.#lostUnder.get(String(cell))
    if (footing && this.#lostUnder.delete(String(cell))) this.#noteLoss(cell.offset(0, -1, 0), footing)
    if (!isGround || !isUnderSky(terrain, cell) || (this.#book.holeAt(cell)?.y ?? -Infinity) >= y) return
    const mouth = { x, y: Math.max(y, this.rim(cell)), z }
    this.#book.add('hole', mouth, old.name, depthOf(terrain, mouth))
  }

  /** @param {Point} block the highest of the sand and gravel that comes down when it is dug */
  #topOfHeap({ x, y, z }) {
    while (this.#body.terrain.at(x, y + 1, z).falls) y++
    return { x, y, z }
  }

  /** @param {Mark} mark */
  #isAsLeft(mark) {
    const { air, plant, ground, floor, name } = this.#body.terrain.atPoint(mark)
    // Whoever has dug on in a hole while the bot was away has taken it over. If that was a bot, it has its own mark.
    if (mark.kind === 'hole') return (!floor || isWorkplace(name)) && depthOf(this.#body.terrain, mark) <= mark.depth
    return mark.kind === 'stump' ? air || plant || ground || isWorkplace(name) : ungrown(name) === ungrown(mark.name)
  }

  #saveSoon() {
    this.#unsaved ??= setTimeout(() => this.#save(), SAVE_MS).unref()
  }

  /** @type {(cell: Point, blocks: number) => void} at any height */
  #forgetAround({ x, z }, blocks) {
    this.forgetWhere((mark) => Math.max(Math.abs(mark.x - x), Math.abs(mark.z - z)) <= blocks)
  }

  /** @type {(cell: Vec3, old: State, isOwnDoing: boolean) => void} */
  #onChange(cell, old, isOwnDoing) {
    const body = this.#body
    const now = body.terrain.atPoint(cell)
    if (ungrown(now.name) === ungrown(old.name)) return
    const mark = this.at(cell)
    if (mark) this.holds(mark)
    const hole = this.#book.holeAt(cell)
    if (hole) this.#book.setDepth(hole, depthOf(body.terrain, hole))
    if (isOwnDoing || [old, now].every(({ air, foliage, plant }) => air || foliage || plant)) return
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
