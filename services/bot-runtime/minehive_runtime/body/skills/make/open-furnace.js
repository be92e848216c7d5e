// A furnace that a bot has open. All that goes in or out passes here, so the record knows the swarm's share.

const { isDeepStrictEqual } = require('node:util')
const { contents, moveStack, ownSlots, takeSlot } = require('../../hands/moving-items')
const { isOffered } = require('../../world/belongings/access')
const { followed, found, holdsOthers, shareOf } = require('../../world/belongings/furnace-load')
const { isEmpty, tally } = require('../../world/items/inventory')

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
/** @type {import('../../world/belongings/record').Load} */
const NO_LOAD = { item: '', result: '', count: 0, waiting: 0, fuel: null, fuel_count: 0, fuel_ticks: 0, goal: null }

class OpenFurnace {
  #task
  #load
  #fuelSeen = 0

  /**
   * @param {Task} task
   * @param {Point} block
   * @param {import('../../hands/moving-items').Window} window
   */
  constructor(task, block, window) {
    this.#task = task
    this.block = block
    this.window = window
    /** Whether the bot may use all that is inside. */
    this.isOffered = isOffered(task, block)
    const known = task.body.belongings.at(block)
    this.#load = found(known?.load, this.#slots, task.bot.time.age - (known?.tick ?? 0)) ?? NO_LOAD
    this.#change({})
  }

  get holdsOthers() {
    return holdsOthers(this.#load, this.#slots)
  }

  /** The swarm's items in it. */
  get ours() {
    const slots = this.#slots
    const stacks = shareOf(this.#load, slots).map((count, slot) => ({ name: slots[slot]?.name ?? '', count }))
    return tally(stacks.filter(({ count }) => count > 0))
  }

  /** For a result's data. */
  get facts() {
    const { window, holdsOthers, ours } = this
    return {
      contents: contents(window, [INPUT, OUTPUT]),
      fuel: contents(window, [FUEL]),
      ...(holdsOthers && { holds_others: true }),
      ...(!isEmpty(ours) && { left: ours }),
    }
  }

  /** @param {number} slot */
  oursIn(slot) {
    return shareOf(this.#load, this.#slots)[slot]
  }

  /** @param {number} slot */
  usableIn(slot) {
    return this.isOffered ? (this.window.slots[slot]?.count ?? 0) : this.oursIn(slot)
  }

  /** Follows what the flame and the players have done since the last look. */
  async look() {
    // The input and the output are updated one after the other.
    if (this.oursIn(INPUT) + this.oursIn(OUTPUT) < this.#load.count) await this.#task.body.windows.confirm(this.#task)
    const burnt = Math.max(0, this.#fuelSeen - (this.#slots[FUEL]?.count ?? 0))
    this.#change(followed(this.#load, this.#slots, burnt))
  }

  /**
   * @param {string} item
   * @param {string} result
   * @param {number} most
   * @returns {Promise<number>} how many of one stack went in
   */
  async putInput(item, result, most) {
    const moved = await this.#put(INPUT, item, most)
    const [{ count, waiting }, goal] = [this.#load, this.#task.permit?.goal ?? null]
    if (moved > 0) this.#change({ item, result, goal, count: count + moved, waiting: waiting + moved })
    return moved
  }

  /**
   * @param {string} fuel
   * @param {number} ticks for which one burns
   * @param {number} most
   * @returns {Promise<number>} how many of one stack went in
   */
  async putFuel(fuel, ticks, most) {
    const [before, ours] = [this.#slots[FUEL]?.count ?? 0, this.oursIn(FUEL)]
    const moved = await this.#put(FUEL, fuel, most)
    // One may have caught fire at once.
    const lit = Math.max(0, before + moved - (this.#slots[FUEL]?.count ?? 0))
    const isBucket = this.#slots[FUEL]?.name === 'bucket'
    if (moved > 0) this.#change({ fuel, fuel_ticks: ticks, fuel_count: ours + moved - (isBucket ? 0 : lit) })
    return moved
  }

  /**
   * Counts as the swarm's what is here of a load whose clicks were never answered.
   * @param {[item: string, result: string]} batch
   * @param {Items} gone from the bot's inventory since it set out to load the furnace
   */
  recognise([item, result], gone) {
    const [inside, fuel] = [contents(this.window, [INPUT, OUTPUT]), this.#slots[FUEL]]
    const count = Math.min(gone[item] ?? 0, (inside[item] ?? 0) + (inside[result] ?? 0))
    const [waiting, goal] = [Math.min(count, inside[item] ?? 0), this.#task.permit?.goal ?? null]
    if (count > this.#load.count) this.#change({ item, result, goal, count, waiting })
    if (!fuel || !gone[fuel.name] || fuel.name === item || this.oursIn(FUEL) > 0) return
    this.#change({ fuel: fuel.name, fuel_count: Math.min(gone[fuel.name], fuel.count) })
  }

  /**
   * Takes what the bot may out of a slot, as far as there is room.
   * @param {number} slot
   * @returns {Promise<Items>}
   */
  async take(slot) {
    const [stack, most] = [this.window.slots[slot], this.usableIn(slot)]
    if (!stack || most === 0) return {}
    const { name, count } = stack
    const ours = this.oursIn(slot)
    const taken = most === count ? (await takeSlot(this.#task, this.window, slot))[name] : await this.#part(slot, most)
    if (!taken) return {}
    const [load, gone] = [this.#load, Math.min(taken, ours)]
    if (slot === FUEL) this.#change({ fuel_count: load.fuel_count - gone })
    else this.#change({ count: load.count - gone, waiting: load.waiting - (slot === INPUT ? gone : 0) })
    return { [name]: taken }
  }

  /** @type {(slot: number, most: number) => Promise<number>} */
  async #part(slot, most) {
    const { window } = this
    const { name, count } = /** @type {Item} */ (window.slots[slot])
    // Nothing can be put back into the output, so only its larger half can be taken by itself.
    const part = slot === OUTPUT ? Math.ceil(count / 2) : most
    const to = ownSlots(window).filter((own) => !window.slots[own])
    return part > most ? 0 : moveStack(this.#task, window, { name, most: part, from: [slot], to })
  }

  /** @type {(slot: number, name: string, most: number) => Promise<number>} */
  #put(slot, name, most) {
    return moveStack(this.#task, this.window, { name, most, from: ownSlots(this.window), to: [slot] })
  }

  get #slots() {
    return this.window.slots.slice(INPUT, OUTPUT + 1)
  }

  /** @param {Partial<typeof NO_LOAD>} change */
  #change(change) {
    const { belongings } = this.#task.body
    this.#load = { ...this.#load, ...change }
    this.#fuelSeen = this.#slots[FUEL]?.count ?? 0
    const load = this.#load.count > 0 || this.#load.fuel_count > 0 ? this.#load : null
    if (!isDeepStrictEqual(load, belongings.at(this.block)?.load ?? null)) belongings.note(this.block, { load })
  }
}

module.exports = { FUEL, INPUT, OUTPUT, OpenFurnace }
