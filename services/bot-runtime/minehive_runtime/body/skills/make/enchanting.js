// Trying for one enchantment at a table, which hints at one of what each of its three offers would give.

const { enchantmentId, enchantmentLevel, isEnchanted } = require('../../client/mends/enchantments')
const { Failure } = require('../../core/task')
const { move, shift } = require('../../hands/clicks')
const { ownSlots, requireOpen } = require('../../hands/moving-items')
const { keptItems } = require('../../world/items/inventory')
const { openAt } = require('../use/stations')
const { withProperties } = require('./bench')

const [ITEM, LAPIS] = [0, 1]
const ROWS = [0, 1, 2]
/** Where the window's properties begin to name the hints. The levels that are asked for come first. */
const HINTS = 4
const TABLE = { label: 'enchanting table', wants: (/** @type {State} */ { name }) => name === 'enchanting_table' }

class OpenTable {
  /**
   * @param {TaskOf<'enchant'>} task
   * @param {Bot['inventory']} window
   * @param {number[]} properties kept up to date by the caller
   */
  constructor(task, window, properties) {
    this.task = task
    this.window = window
    this.properties = properties
  }

  /** @param {import('../../hands/clicks').Click[]} clicks */
  async click(clicks) {
    requireOpen(this.task, this.window)
    await this.task.body.windows.click(this.task, clicks)
  }

  /** @param {string} name the least worn that has no enchantment yet, and none while one is kept for somebody else */
  plain(name) {
    const { bot } = this.task
    const stacks = ownSlots(this.window).flatMap((slot) => this.window.slots[slot] ?? [])
    const plain = stacks.filter((item) => item.name === name && !isEnchanted(item) && !keptItems(bot)[name])
    return plain.sort((a, b) => (a.durabilityUsed ?? 0) - (b.durabilityUsed ?? 0)).at(0)
  }

  /** @param {string} name false if the bot has none */
  async layOn(name) {
    if (this.window.slots[ITEM]) await this.click([shift(ITEM)])
    if (this.window.slots[ITEM]) throw new Failure('inventory_full', 'There is no room to take the item back.')
    const stack = this.plain(name)
    if (stack) await this.click(move(stack, 1, ITEM))
    // The offers follow the window that answers a click.
    await this.task.body.windows.confirm(this.task)
    return Boolean(stack)
  }

  /** @param {number} row */
  canPay(row) {
    const [level, asked] = [this.task.bot.experience.level ?? 0, this.properties[row]]
    return asked > 0 && level >= Math.max(asked, row + 1) && (this.window.slots[LAPIS]?.count ?? 0) > row
  }

  /** @param {number} row */
  async take(row) {
    const { task, window } = this
    requireOpen(task, window)
    task.bot._client.write('enchant_item', { windowId: window.id, enchantment: row })
    await task.body.windows.confirm(task)
    // The level that is left is told at the end of the server's tick.
    await task.until(() => task.bot.experience.level !== this.level, 1000)
    if (!isEnchanted(window.slots[ITEM])) throw task.failure('not_made', 'The server did not enchant the item.')
    this.level = task.bot.experience.level
  }

  async addLapis() {
    const stack = this.plain('lapis_lazuli')
    if (stack) await this.click([shift(stack.slot)])
    this.level = this.task.bot.experience.level
  }
}

/** @type {Skill<'enchant'>} */
async function enchant(task, { item, enchantment, scrap, table }) {
  const { bot } = task
  const result = { is_enchanted: false, tries: 0, level_needed: 0 }
  task.report(() => result)
  return withProperties(bot, async (properties) => {
    const open = new OpenTable(task, await openAt(task, TABLE, table), properties)
    for (;;) {
      await open.addLapis()
      if (!(await open.layOn(item))) throw new Failure('missing_items', `There is no plain ${item} in the inventory.`)
      const row = ROWS.find((row) => properties[row] > 0 && properties[HINTS + row] === enchantmentId(bot, enchantment))
      if (row !== undefined) {
        result.level_needed = properties[row]
        if (!open.canPay(row))
          return `The table offers ${enchantment} at level ${properties[row]}, for ${row + 1} lapis.`
        await open.take(row)
        result.is_enchanted = enchantmentLevel(bot, open.window.slots[ITEM], enchantment) > 0
        if (!result.is_enchanted) throw task.failure('not_made', `The table gave the ${item} no ${enchantment}.`)
        return `Enchanted the ${item} with ${enchantment}.`
      }
      if (!((await open.layOn(scrap)) && open.canPay(0)))
        return `No ${enchantment} was offered in ${result.tries} tries.`
      await open.take(0)
      result.tries++
    }
  })
}

module.exports = { skills: { enchant } }
