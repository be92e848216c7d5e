const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { harvestObstacle } = require('../../hands/tools')
const { SCAFFOLD } = require('../../motion/policy')
const { contentOf, inPickupBox } = require('../../world/items/drops')
const { countItems, isEmpty, roomFor, surplus } = require('../../world/items/inventory')
const { dropsOf } = require('../../world/items/loot')
const { keyOf } = require('../../world/terrain/terrain')
const { makeRoom } = require('../store/jettison')
const { BlockChooser } = require('./block-chooser')
const { fetchDrops } = require('./fetch-drops')
const { dropsAround, mine } = require('./mining')
const { BERRIES, pick } = require('./picking')
const { YieldWatch, againstGathering } = require('./yield-watch')

/**
 * @typedef {Omit<Args.Collect, 'prospects'> & Memo & {sparesRoots?: boolean}} Job
 *
 * @typedef {object} Memo
 * @property {Items} [since] the inventory at an interruption
 * @property {number[]} [lying] ids of the drops that were still to be fetched then
 * @property {{block: Point, counted: boolean} | null} [digging] the dig under way then
 *
 * @typedef {object} Care what is done around each dig
 * @property {(block: Point) => void} before
 * @property {() => Promise<void>} after
 * @property {() => object} rest its own arguments for going on after an interruption
 */

/**
 * @param {Bot} bot
 * @param {Job} job
 * @param {Items} before the inventory at the start
 * @returns {string[]} those that the bot's tools can harvest; throws if there are none
 */
function harvestable(bot, { blocks, item }, before) {
  const names = blocks.filter((name) => !harvestObstacle(bot, name, item))
  const obstacle = harvestObstacle(bot, blocks[0], item)
  if (names.length > 0 || !obstacle) return names
  const tool = Object.keys(surplus(before, countItems(bot))).find(
    (name) => bot.registry.itemsByName[name]?.maxDurability,
  )
  throw tool ? obstacle.reworded(`The ${tool} broke. ${obstacle.message}`) : obstacle
}

/** One run of a collecting job, with all that it needs to go on after an interruption. */
class Haul {
  broken = 0
  #task
  #job
  #before
  #chooser
  #digging
  #care
  #yields
  /** @type {Entity[]} */
  #drops
  /** Drops that were out of reach.
   * @type {Entity[]} */
  #missed = []

  /**
   * @param {TaskOf<'collect'>} task
   * @param {Job} job
   * @param {Care} [care]
   */
  constructor(task, job, care) {
    const { bot } = task
    this.#task = task
    this.#job = job
    this.#care = care
    this.#before = job.since ?? countItems(bot)
    this.#chooser = new BlockChooser(task, job.near, job.sparesRoots)
    this.#yields = new YieldWatch(task, job.item)
    this.#digging = job.digging ?? null
    this.#drops = (job.lying ?? []).flatMap((id) => bot.entities[id] ?? [])
    this.wanted = job.item ? [job.item] : job.blocks.flatMap((block) => dropsOf(bot, block))
  }

  get gained() {
    return surplus(countItems(this.#task.bot), this.#before)
  }

  get summary() {
    return `Broke ${this.broken} ${this.broken === 1 ? 'block' : 'blocks'} and gained ${amounts(this.gained)}.`
  }

  get rest() {
    return {
      count: this.#missing,
      since: countItems(this.#task.bot),
      lying: this.#drops.map(({ id }) => id),
      digging: this.#digging,
      near: this.broken > 0 ? null : this.#job.near,
      ...this.#care?.rest(),
    }
  }

  get #missing() {
    const { count, item, enough } = this.#job
    if (!item) return count - this.broken
    return Math.min(count - (this.gained[item] ?? 0), (enough ?? Infinity) - (countItems(this.#task.bot)[item] ?? 0))
  }

  async run() {
    await this.#catchUp()
    await this.#care?.after()
    try {
      while (this.#missing > 0 || (!this.#job.item && this.#drops.length > 0)) {
        await this.#step().catch((error) => this.#fetchMissed(error))
      }
    } catch (error) {
      if (error instanceof Failure && error.code === 'none_nearby') this.#yields.checkAtEnd()
      throw error
    }
    await this.#confirm()
    if (isEmpty(this.gained)) this.#yields.checkAtEnd()
  }

  /**
   * With nothing left to dig, what lay on top of a trunk has come down with it.
   * @param {unknown} error why the last step failed
   */
  async #fetchMissed(error) {
    const lying = this.#missed.splice(0).filter((drop) => drop.isValid)
    if (!(error instanceof Failure) || error.code !== 'none_nearby' || lying.length === 0) throw error
    await fetchDrops(this.#task, lying)
    await this.#confirm()
  }

  /** A block may have broken just as the last run was interrupted. */
  async #catchUp() {
    const dig = this.#digging
    if (dig && !this.#job.blocks.includes(this.#task.terrain.atPoint(dig.block).name)) {
      this.#count(dig)
      this.#note(await dropsAround(this.#task, dig.block))
    }
    this.#digging = null
  }

  async #step() {
    const task = this.#task
    const { bot } = task
    const { blocks, item } = this.#job
    if (this.#drops.some((drop) => !drop.isValid)) {
      // A drop vanishes a moment before the inventory shows it, if it was this bot that took it.
      this.#drops = this.#drops.filter((drop) => drop.isValid)
      return this.#confirm()
    }
    const onTheGround = item ? this.#drops.reduce((sum, drop) => sum + (contentOf(drop)?.count ?? 0), 0) : 0
    const usable = blocks.filter((name) => !harvestObstacle(bot, name, item))
    let block = onTheGround < this.#missing ? await this.#chooser.atHand(usable) : undefined
    // What lies at the bot's feet is picked up while it takes one step.
    const isAtFeet = this.#drops.every((drop) => inPickupBox(bot.entity.position, drop.position, 0))
    const movesOn = item && onTheGround < this.#missing && isAtFeet && this.#chooser.isMoreNextDoor(usable)
    if (!block && this.#drops.length > 0 && !movesOn) {
      await fetchDrops(task, this.#drops)
      this.#missed.push(...this.#drops)
      this.#drops = []
      return this.#confirm()
    }
    const barred = againstGathering(task)
    if (barred) throw barred
    if (item) await makeRoom(task, { [item]: 1 })
    if (this.wanted.length > 0 && this.wanted.every((name) => roomFor(bot, name) === 0)) {
      throw new Failure('inventory_full', `There is no room for ${this.wanted[0]}.`)
    }
    block ??= await this.#chooser.walkToNext(harvestable(bot, this.#job, this.#before))
    // The way there may have yielded the item, or worn out the tool.
    const { name } = task.terrain.atPoint(block)
    if (this.#missing <= 0 || harvestObstacle(bot, name, item)) return
    const dig = { block, counted: false }
    this.#digging = dig
    this.#care?.before(block)
    const had = countItems(bot)
    const fallen = await (BERRIES.test(name) ? pick : mine)(task, block, () => this.#count(dig), item)
    this.#digging = null
    this.#chooser.record(fallen !== null)
    this.#note(fallen ?? [])
    // A plugin may put the drops straight into the inventory.
    const arrived = Object.keys(surplus(countItems(bot), had))
    if (fallen) this.#yields.note(name, [...fallen.map((drop) => contentOf(drop)?.name ?? item ?? name), ...arrived])
    await this.#care?.after()
    this.#yields.check()
  }

  /** @param {{counted: boolean}} dig */
  #count(dig) {
    if (!dig.counted) this.broken++
    dig.counted = true
  }

  /** @param {Entity[]} fallen */
  #note(fallen) {
    const { item } = this.#job
    const wanted = fallen.filter((drop) => !item || (contentOf(drop)?.name ?? item) === item)
    this.#drops = [...new Set([...this.#drops, ...wanted])]
  }

  async #confirm() {
    await this.#task.body.windows.confirm(this.#task)
  }
}

/**
 * Digs until the inventory has gained `count` of `item`; without an item, until `count` blocks are broken.
 * @param {TaskOf<'collect'>} task
 * @param {Job} job
 * @param {Care} [care]
 */
async function haul(task, job, care) {
  await task.body.windows.confirm(task)
  for (const block of job.exclude ?? []) task.refused.add(keyOf(block))
  const work = new Haul(task, job, care)
  task.keep = new Set(work.wanted)
  if (job.enough) task.body.memory.spoil.show()
  task.report(
    () => ({ broken: work.broken, gained: work.gained }),
    () => work.rest,
  )
  try {
    await work.run()
    return work.summary
  } catch (error) {
    if (!(error instanceof Failure) || work.broken === 0) throw error
    throw error.reworded(`${work.summary} ${error.message}`)
  } finally {
    if (task.keep.has(SCAFFOLD)) task.body.memory.keptDirt += work.gained[SCAFFOLD] ?? 0
  }
}

module.exports = { haul }
