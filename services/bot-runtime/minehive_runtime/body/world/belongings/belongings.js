// One bot's view of the record: it adds what it places and stores, and strikes out what it sees go.

const { TICK_TOLERANCE } = require('../../core/constants.json')
const { isEmpty } = require('../items/inventory')
const { isWorkplace, unworn } = require('../workplaces')
const { noteSpill } = require('./spills')

const RECORDED = /^((trapped_)?chest|barrel|(\w+_)?shulker_box|\w*torch)$/
/** What the swarm's fields and pens are recorded by. */
const PLOT = /^(farmland|soul_sand|sugar_cane|cactus|bamboo|sweet_berry_bush|\w+_(sapling|fence))$/
const FRESH_TICKS = 60

/**
 * @typedef {import('./record').Belonging} Belonging
 * @typedef {import('./record').Ref} Ref
 * @typedef {{name: string, getProperties(): Record<string, unknown>}} Block
 */

/** @param {Block} block */
const facingOf = (block) => /** @type {string | undefined} */ (block.getProperties().facing) ?? null
/** @param {string} name grass spreads over a roof of dirt, and a shoot becomes bamboo */
const ungrown = (name) =>
  unworn(name)
    .replace(/^(grass_block|mycelium)$/, 'dirt')
    .replace('bamboo_sapling', 'bamboo')
/** @type {(belonging: Belonging, block: Block) => boolean} */
const matches = ({ block: name, facing = null }, block) => ungrown(block.name) === name && facingOf(block) === facing

/** @type {(point: Point) => Point} */
const blockAt = ({ x, y, z }) => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) })

class Belongings {
  #body
  #record
  #tell

  /**
   * @param {BotBody} body
   * @param {import('./record').BelongingsRecord} record
   * @param {(ref: Ref, belonging: Belonging | null) => void} tell
   */
  constructor(body, record, tell) {
    this.#body = body
    this.#record = record
    this.#tell = tell
    body.bot.on('blockUpdate', (old, block) => {
      const known = old && old.stateId !== block.stateId && record.at(body.locator.world, block.position)
      if (known && !matches(known, block)) this.#lose(known)
    })
    body.bot.on('chunkColumnLoad', (corner) => void this.#review(record.around(body.locator.world, corner)))
  }

  /**
   * @param {Point} point
   * @returns {Belonging | undefined} what is recorded there, unless the bot sees that it no longer holds
   */
  at(point) {
    const known = this.#record.at(this.#body.locator.world, blockAt(point))
    return known && this.#holds(known) ? known : undefined
  }

  /** @param {number} blocks */
  within(blocks) {
    return this.around(this.#body.bot.entity.position, blocks)
  }

  /** @type {(point: Point, blocks: number) => Belonging[]} */
  around(point, blocks) {
    return this.#review(this.#record.around(this.#body.locator.world, blockAt(point), Math.ceil(blocks / 16)))
  }

  /** @param {Point} point where the bot has just tilled, planted or fenced */
  notePlot(point) {
    const { template: block } = this.#body.terrain.atPoint(point)
    if (block && PLOT.test(block.name)) this.#enter(point, block, { placed: true })
  }

  /** @param {Point} point where the bot has just placed a block */
  notePlaced(point) {
    this.note(point, { placed: true, stored: {}, load: null })
  }

  /** @param {Point} point where the bot has just laid a block of a building, which nothing else may tell from land */
  noteLaid(point) {
    const { template: block, built, fitting } = this.#body.terrain.atPoint(point)
    if (block && !built && !fitting) this.#enter(point, block, { laid: true })
  }

  /**
   * @param {Point} point
   * @param {import('./record').Stake} change
   */
  note(point, change) {
    const { template: block } = this.#body.terrain.atPoint(point)
    if (!block || !(isWorkplace(block.name) || RECORDED.test(block.name))) return
    const known = this.at(point)
    const stake = { ...known, ...change }
    if (stake.placed || stake.set_up || stake.load || !isEmpty(stake.stored ?? {})) this.#enter(point, block, stake)
    else if (known) this.#strike(known)
  }

  get #tick() {
    return this.#body.bot.time.age ?? null
  }

  /**
   * A world that has grown younger was made anew, or put back from a backup.
   * @param {Belonging} known
   */
  #holds(known) {
    const { template } = this.#body.terrain.atPoint(known.position)
    const isFromLater = this.#tick !== null && (known.tick ?? 0) > this.#tick + TICK_TOLERANCE
    return !isFromLater && (!template || matches(known, template))
  }

  /**
   * Strikes out what has gone while no bot was near.
   * @param {Belonging[]} some
   * @returns {Belonging[]} those that hold
   */
  #review(some) {
    const tick = this.#tick
    return some.filter((known) => {
      if (this.#holds(known)) return true
      const isFresh = tick !== null && Math.abs(tick - (known.tick ?? 0)) < FRESH_TICKS
      if (!isFresh) this.#lose(known)
      return false
    })
  }

  /** @type {(point: Point, block: Block, stake: import('./record').Stake) => void} */
  #enter(point, block, stake) {
    const { locator } = this.#body
    const ref = { world: locator.world, position: locator.placeOf(blockAt(point)) }
    const belonging = { ...stake, ...ref, block: ungrown(block.name), facing: facingOf(block), tick: this.#tick }
    this.#record.update({ changed: [belonging], gone: [] })
    this.#tell(ref, belonging)
  }

  /** @param {Belonging} known whose block has gone */
  #lose(known) {
    noteSpill(known)
    this.#strike(known)
  }

  /** @param {Ref} ref */
  #strike({ world, position }) {
    this.#record.update({ changed: [], gone: [{ world, position }] })
    this.#tell({ world, position }, null)
  }
}

exports.Belongings = Belongings
exports.PLOT = PLOT
