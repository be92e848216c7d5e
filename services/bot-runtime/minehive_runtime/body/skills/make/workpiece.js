const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { holdOf, setBlock } = require('../../hands/set-block')
const { settle } = require('../../motion/travel')
const { watchDrops } = require('../../world/items/drops')
const { countItems } = require('../../world/items/inventory')
const { lineTo, middleOf } = require('../../world/terrain/sight')
const { fetchDrops } = require('../gather/fetch-drops')
const { approach, dropsAround, mine } = require('../gather/mining')
const { againstGathering } = require('../gather/yield-watch')
const { repeat, requireItem } = require('../use/repeating')

/** What comes out of the block appears this near to its middle. */
const SCATTER = 1.1

/**
 * @typedef {{at: Point, had: number}} Placed where the block was put, and how many the bot had before
 * @typedef {{enough: number, placed: Placed}} Memo
 */

/** A block of the bot's own that it puts down, works on, and takes up again whatever has become of it. */
class Workpiece {
  #task
  #item
  #names
  #placed
  /** @type {ReturnType<typeof watchDrops> | undefined} */
  #drops

  /**
   * @param {TaskOf<'strip'>} task
   * @param {string} item
   * @param {string} result the block that it should become
   * @param {Placed} [placed] before an interruption
   */
  constructor(task, item, result, placed) {
    this.#task = task
    this.#item = item
    this.#names = [item, result]
    this.#placed = placed
    task.keep.add(item)
  }

  /** Throws if it is no use to look for a place. */
  check() {
    const obstacle = againstGathering(this.#task)
    if (obstacle) throw obstacle
    requireItem(this.#task, this.#item)
  }

  /** @param {Point} at a free cell within reach */
  async putDown({ x, y, z }, scatter = SCATTER) {
    const [task, item, at] = [this.#task, this.#item, { x, y, z }]
    for (const name of this.#names) {
      const rule = task.body.rules.againstBreaking(name, at)
      if (rule) throw new Failure('not_allowed', `The ${name} could not be dug up again, since it ${rule}.`)
    }
    this.#placed = { at, had: countItems(task.bot)[item] }
    this.#drops = watchDrops(task.bot, () => middleOf(at), scatter)
    if (!(await setBlock(task, item, at, holdOf(task.terrain, at) ?? 'down')))
      throw new Failure('refused', `The server did not allow placing the ${item} at ${spot(at)}.`)
  }

  /**
   * @param {import('../use/repeating').Job} job
   * @param {() => Promise<unknown>} once puts the block down and works on it
   * @param {object} [rest] more arguments for going on after an interruption
   */
  async repeat(job, once, rest = {}) {
    /** @param {Task} worker */
    const clearUp = (worker) => this.#takeUp(worker)
    const work = { once, clearUp, rest: () => ({ ...rest, placed: this.#placed ?? null }) }
    return repeat(this.#task, job, work).finally(() => this.#drops?.close())
  }

  /** @param {Task} worker */
  async #takeUp(worker) {
    if (!this.#placed) return
    const { at, had } = this.#placed
    const { body, terrain } = worker
    const stands = () => this.#names.includes(terrain.atPoint(at).name)
    // Only a block that has left the inventory is the bot's own: someone else may have been quicker to fill the cell.
    if (((await body.windows.confirm(worker))[this.#item] ?? 0) < had) {
      if (stands() && !lineTo(terrain, await settle(worker), at) && (await approach(worker, at)) !== 'arrived')
        throw new Failure('no_path', `There is no way back to the ${this.#item} at ${spot(at)}.`)
      if (stands()) await mine(worker, at)
      if (stands()) throw new Failure('refused', `The ${terrain.atPoint(at).name} at ${spot(at)} could not be dug up.`)
      await fetchDrops(worker, this.#drops?.seen ?? (await dropsAround(worker, at)))
    }
    this.#drops?.close()
    this.#drops = this.#placed = undefined
  }
}

module.exports = { Workpiece }
