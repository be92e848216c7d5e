// Brewing. The bot stays at the stand, and takes its bottles along if it is called away.

const { kindOfPotion } = require('../../world/items/potion-names')
const { BREWS_PER_FUEL } = require('../../core/constants.json')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { move, shift } = require('../../hands/clicks')
const { withinTicks } = require('../../hands/effects')
const { contents, requireOpen } = require('../../hands/moving-items')
const { isOffered } = require('../../world/belongings/access')
const { isEmpty, sum } = require('../../world/items/inventory')
const { clearUpAfter } = require('../use/repeating')
const { clickIn, countMade, openBench, ownIn, requireItems, withProperties } = require('./bench')

const BOTTLES = [0, 1, 2]
const [INGREDIENT, FUEL] = [3, 4]
const POWDER = 'blaze_powder'
/** The window's property that tells for how many more brews it has fuel. */
const CHARGES = 1
/** With some to spare. */
const BREWING_TICKS = 440

/**
 * @typedef {object} Memo
 * @property {{bottles: number, stage: number} | null} begun a batch, and how many ingredients have gone into it
 * @property {number} paid the brews that are left of the bot's own powder in somebody else's stand
 */

class OpenStand {
  /** The slots that hold what the bot has put in, with the names that it may have by now.
   * @type {Map<number, string[]>} */
  #ours = new Map()

  /**
   * @param {TaskOf<'brew'>} task
   * @param {import('./bench').Window} window
   */
  constructor(task, window) {
    this.task = task
    this.window = window
  }

  /** @type {(slot: number, name: string, becomes?: string[]) => Promise<void>} */
  async put(slot, name, becomes = []) {
    const { task, window } = this
    const stack = ownIn(task.bot, window, name).find((each) => !BOTTLES.includes(slot) || kindOfPotion(each))
    if (!stack) throw new Failure('missing_items', `There is no ${name} left in the inventory.`)
    // A click on what a player has just put in would take that out.
    if (slot !== FUEL && window.slots[slot]) throw task.failure('in_use', 'Somebody else is using the brewing stand.')
    if (slot !== FUEL) this.#ours.set(slot, [name, ...becomes])
    await clickIn(task, window, move(stack, 1, slot))
  }

  /** @param {string} name how many of the bottles are that potion */
  count(name) {
    return BOTTLES.filter((slot) => this.#ours.has(slot) && this.window.slots[slot]?.name === name).length
  }

  /** @type {(ingredient: string, result: string) => Promise<void>} */
  async brew(ingredient, result) {
    const { task, window } = this
    await this.put(INGREDIENT, ingredient)
    await withinTicks(task, () => this.count(result) > 0 || task.bot.currentWindow !== window, BREWING_TICKS)
    requireOpen(task, window)
    await task.body.windows.confirm(task)
    if (this.count(result) === 0)
      throw task.failure('not_made', `The stand brewed no ${result} with the ${ingredient}.`)
    this.#ours.delete(INGREDIENT)
  }

  /** @param {Task} worker */
  async empty(worker) {
    const { window } = this
    // The ingredient comes first, which ends the brewing.
    const slots = [INGREDIENT, ...BOTTLES].filter((slot) =>
      this.#ours.get(slot)?.includes(window.slots[slot]?.name ?? ''),
    )
    await clickIn(worker, window, slots.map(shift))
    if (slots.some((slot) => window.slots[slot]))
      throw new Failure('inventory_full', 'There is no room for the potions.')
    this.#ours.clear()
  }
}

/** @type {Skill<'brew', Memo>} */
async function brew(task, { item, count, base, ingredients, stages, bench, begun = null, paid = 0 }) {
  const { bot, body } = task
  const left = await countMade(task, { item, count }, () => ({ begun, paid }))
  if (count <= 0) return `Brewed the ${item}.`
  const potions = [base, ...stages]
  const fresh = count - (begun?.bottles ?? 0)
  const each = Math.ceil(fresh / BOTTLES.length)
  requireItems(
    task,
    ingredients.reduce((all, name) => sum(all, { [name]: each }), { [base]: fresh }),
  )

  return withProperties(bot, async (properties) => {
    const window = await openBench(task, 'brewing_stand', bench)
    const place = /** @type {Point} */ (bench)
    await body.windows.confirm(task)
    const inside = contents(window, [...BOTTLES, INGREDIENT])
    if (!isEmpty(inside)) throw task.failure('in_use', `The brewing stand at ${spot(place)} holds ${amounts(inside)}.`)
    const stand = new OpenStand(task, window)
    // The fuel in a player's stand is not the bot's to burn, so it adds as much of its own.
    const isFree = body.rules.isOurs(place) || isOffered(task, place)

    async function stoke() {
      if (isFree ? properties[CHARGES] > 0 || window.slots[FUEL] : paid > 0) return
      await stand.put(FUEL, POWDER)
      paid = BREWS_PER_FUEL
    }

    try {
      while (left() > 0) {
        begun ??= { bottles: Math.min(BOTTLES.length, left()), stage: 0 }
        const batch = begun
        for (const slot of BOTTLES.slice(0, batch.bottles)) await stand.put(slot, potions[batch.stage], stages)
        for (; batch.stage < stages.length; batch.stage++) {
          await stoke()
          paid--
          await stand.brew(ingredients[batch.stage], stages[batch.stage])
        }
        await stand.empty(task)
        begun = null
      }
    } catch (error) {
      // The brew may have ended just then.
      if (begun && stand.count(potions[begun.stage + 1] ?? '') > 0) begun.stage++
      if (begun?.stage === stages.length) begun = null
      await clearUpAfter(task, (worker) => stand.empty(worker), error)
      throw error
    }
    return `Brewed ${count} ${item}.`
  })
}

module.exports = { skills: { brew } }
