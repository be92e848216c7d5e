// One bot's view of the record: it adds what it places and stores, and strikes out what it sees go.

const { isEmpty } = require('../items/inventory')

const RECORDED = /^(crafting_table|(blast_)?furnace|smoker|(trapped_)?chest|barrel|(\w+_)?shulker_box|\w*torch)$/
/** Bots hear the time, and of each other's blocks, at different moments. */
const TICK_TOLERANCE = 600
const FRESH_TICKS = 60

/**
 * @typedef {import('../terrain/terrain').Point} Point
 * @typedef {import('./record').Belonging} Belonging
 * @typedef {import('./record').Place} Place
 * @typedef {{name: string, getProperties(): Record<string, unknown>}} Block
 */

/** @param {Block} block */
const facingOf = (block) => /** @type {string | undefined} */ (block.getProperties().facing) ?? null
/** @param {string} name grass spreads over a roof of dirt */
const ungrown = (name) => (/^(grass_block|mycelium)$/.test(name) ? 'dirt' : name)
/** @type {(belonging: Belonging, block: Block) => boolean} */
const matches = ({ block: name, facing = null }, block) => ungrown(block.name) === name && facingOf(block) === facing

class Belongings {
  #body
  #record
  #tell

  /**
   * @param {import('../../body').Body} body
   * @param {import('./record').BelongingsRecord} record
   * @param {(place: Place, belonging: Belonging | null) => void} tell
   */
  constructor(body, record, tell) {
    this.#body = body
    this.#record = record
    this.#tell = tell
    body.bot.on('blockUpdate', (old, block) => {
      const known = old && old.stateId !== block.stateId && !record.isEmpty && record.at(this.#place(block.position))
      if (known && !matches(known, block)) this.#strike(known)
    })
    body.bot.on('chunkColumnLoad', (corner) => {
      if (!record.isEmpty) this.#review(record.around(this.#place(corner)))
    })
  }

  /**
   * @param {Point} point
   * @returns {Belonging | undefined} what is recorded there, unless the bot sees that it no longer holds
   */
  at(point) {
    const known = this.#record.isEmpty ? undefined : this.#record.at(this.#place(point))
    return known && this.#holds(known) ? known : undefined
  }

  /** @param {number} blocks */
  within(blocks) {
    const near = this.#record.around(this.#place(this.#body.bot.entity.position), Math.ceil(blocks / 16))
    this.#review(near)
    return near.filter((known) => this.#holds(known))
  }

  /** @param {Point} point where the bot has just placed a block */
  notePlaced(point) {
    this.note(point, { placed: true, stored: {}, load: null })
  }

  /** @param {Point} point where the bot has just laid a block of a building, which nothing else may tell from land */
  noteLaid(point) {
    const { template: block, built, fitting } = this.#body.terrain.atPoint(point)
    if (!block || built || fitting) return
    const place = this.#place(point)
    const laid = { ...place, block: ungrown(block.name), facing: facingOf(block), laid: true, tick: this.#tick }
    this.#record.update({ changed: [laid], gone: [] })
    this.#tell(place, laid)
  }

  /**
   * @param {Point} point
   * @param {import('./record').Stake} change
   */
  note(point, change) {
    const { template: block } = this.#body.terrain.atPoint(point)
    if (!block || !RECORDED.test(block.name)) return
    const [place, known] = [this.#place(point), this.at(point)]
    const now = { ...known, ...change, ...place, block: block.name, facing: facingOf(block), tick: this.#tick }
    if (now.placed || now.load || !isEmpty(now.stored ?? {})) {
      this.#record.update({ changed: [now], gone: [] })
      this.#tell(place, now)
    } else if (known) this.#strike(known)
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

  /** @param {Belonging[]} some that may have gone while no bot was near */
  #review(some) {
    const tick = this.#tick
    for (const known of some) {
      const isFresh = tick !== null && Math.abs(tick - (known.tick ?? 0)) < FRESH_TICKS
      if (!isFresh && !this.#holds(known)) this.#strike(known)
    }
  }

  /** @param {Place} place */
  #strike({ world, position }) {
    this.#record.update({ changed: [], gone: [{ world, position }] })
    this.#tell({ world, position }, null)
  }

  /** @param {Point} point */
  #place({ x, y, z }) {
    return {
      world: `${this.#body.locator.world}/${this.#body.locator.dimension}`,
      position: { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) },
    }
  }
}

exports.Belongings = Belongings
