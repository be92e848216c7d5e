// Carries out a path, checking each stride against the world as it is by then.

const { breakBlock } = require('../hands/digging')
const { airLasts, onOneBreath, onTheBed, startsDive, takeBreath } = require('./diving')
const { isToShut, openDoor, shutDoors } = require('./doors')
const { Exits, startAt } = require('./exits')
const { PICKUP_MS } = require('./policy')
const { run } = require('./running')

const SAND_FALL_MS = 700

/** @param {Stride | undefined} stride whether it can be taken at a run */
const isPlain = (stride) => stride?.move.perform === run && stride.digs.length === 0 && !stride.door

class Walker {
  /** The stride in hand; -1 while the bot comes to rest at the start. */
  #index = -1
  #policyNow
  #start
  #path
  #wantsToStop
  #findMore

  /**
   * @param {() => Policy} policyNow
   * @param {Point} start
   * @param {Stride[]} path
   * @param {() => boolean} wantsToStop
   * @param {(end: Point) => Promise<Stride[] | undefined>} [findMore] the next leg of a long trip
   */
  constructor(policyNow, start, path, wantsToStop = () => false, findMore = undefined) {
    this.#findMore = findMore
    this.#policyNow = policyNow
    this.#start = start
    this.#path = path
    this.#wantsToStop = wantsToStop
    this.policy = policyNow()
    this.task = this.policy.task
  }

  /** @returns {Point} */
  get from() {
    return this.#path[this.#index - 1] ?? this.#start
  }

  /** @returns {Point} */
  get to() {
    return this.#path[this.#index] ?? this.#start
  }

  /** The next stride, if the bot can run on into it. */
  get onward() {
    const next = this.#path[this.#index + 1]
    const isRunning = this.#path[this.#index]?.move.perform === run
    return isRunning && isPlain(next) && !startsDive(next) && !isToShut(this.task, this.from) ? next : undefined
  }

  /** Turns to that stride, and says whether it can still be taken at a run. */
  runOn() {
    this.#index++
    return isPlain(this.#strideNow())
  }

  /**
   * Turns to the next stride if it is of that move, which then checks it by itself.
   * @param {import('./moves').Move} move
   */
  takeOn(move) {
    if (this.#path[this.#index + 1]?.move !== move) return undefined
    this.policy = this.#policyNow()
    return this.#path[++this.#index]
  }

  /** At the end of the path, adds the trip's next leg. It is for a move that would be costly to break off there. */
  async extend() {
    if (this.#index === this.#path.length - 1) this.#path.push(...((await this.#findMore?.(this.to)) ?? []))
  }

  shouldStop() {
    return this.task.body.memory.doors.length === 0 && this.#wantsToStop()
  }

  /** @param {(stride: Stride) => Promise<void>} [afterMove] */
  walk(afterMove) {
    const walk = () => this.task.stopwatch.time('walking', () => this.#walk(afterMove))
    return this.#path.some(({ airUsed }) => airUsed > 0) ? onOneBreath(this.task, walk) : walk()
  }

  /** @param {(stride: Stride) => Promise<void>} [afterMove] */
  async #walk(afterMove) {
    const [memory, path] = [this.task.body.memory, this.#path]
    memory.route = path
    try {
      let progress = isPlain(path[0]) ? 'arrived' : await run(this)
      while (progress === 'arrived' && ++this.#index < path.length) {
        progress = await this.#takeStride()
        if (progress !== 'arrived') break
        await shutDoors(this.task, path.slice(this.#index, this.#index + 2))
        await afterMove?.(path[this.#index])
      }
      return progress
    } finally {
      memory.route = []
    }
  }

  /** @returns {Promise<import('./moves').Progress>} */
  async #takeStride() {
    // The rock to climb on may still be on its way down from the ceiling.
    if (this.#path[this.#index].pile === 'rubble')
      await this.task.until(() => this.#policyNow().spareRock > 0, PICKUP_MS)
    if (startsDive(this.#path[this.#index])) await takeBreath(this.task, this.from)
    while (!this.shouldStop()) {
      const stride = this.#strideNow()
      if (!stride) return 'changed'
      if (stride.door) await openDoor(this.task, stride.door)
      else if (stride.digs.length > 0) await onTheBed(this.task, () => this.#dig(stride.digs[0]), this.from)
      else return stride.move.perform(this, stride)
    }
    return 'stopped'
  }

  #strideNow() {
    const { from } = this
    const { move, key, x, z } = this.#path[this.#index]
    this.policy = this.#policyNow()
    const exits = new Exits(startAt(from, this.policy), this.policy)
    exits.tryMove(move, [[Math.sign(x - from.x), Math.sign(z - from.z)]])
    const stride = exits.strides.find((stride) => stride.key === key)
    if (!stride?.airUsed || this.policy.leeway.isGasping) return stride
    const rest = [stride, ...this.#path.slice(this.#index + 1)]
    return airLasts(this.task.terrain, this.policy.air, rest) ? stride : undefined
  }

  /** @param {Point} block */
  async #dig(block) {
    const { task } = this
    const loosens = task.terrain.at(block.x, block.y + 1, block.z).falls
    const rock = this.policy.spoilOf(task.terrain.atPoint(block))
    if ((await breakBlock(task, block, true)) && rock) task.body.memory.spoil.add(rock)
    if (loosens) await task.sleep(SAND_FALL_MS)
  }
}

exports.Walker = Walker
