// Mending gear and applying books. Nothing is spent until the anvil shows a result that is worth it.

const { isDeepStrictEqual } = require('node:util')
const { enchantmentsOn, isEnchanted } = require('../../client/mends/enchantments')
const { Failure } = require('../../core/task')
const { left, move, shift } = require('../../hands/clicks')
const { requireOpen } = require('../../hands/moving-items')
const { countItems, ownStacks } = require('../../world/items/inventory')
const { findStations, openAt, openStation } = require('../use/stations')
const { clickIn, ownIn, takeOff, withProperties } = require('./bench')

const loadChat = /** @type {any} */ (require('prismarine-chat'))

const [LEFT, RIGHT, RESULT] = [0, 1, 2]
const BOOK = 'enchanted_book'
const TOO_EXPENSIVE = 40
/** One piece of material mends a quarter. */
const MOST_PIECES = 4
/** @type {import('../use/stations').Kind} */
const ANVIL = { label: 'anvil', wants: ({ name }) => name.endsWith('anvil'), radius: 32 }

/** @typedef {TaskOf<'repair'> | TaskOf<'applyBook'>} AnvilTask */

/** @type {(bot: Bot, item: Item | null) => string} the one that a player has given it, if any */
function nameOf({ registry }, item) {
  const given = item?.customName
  return given ? loadChat(registry).fromNotch(given).toString() : ''
}

class OpenAnvil {
  /**
   * @param {AnvilTask} task
   * @param {import('./bench').Window} window
   * @param {number[]} properties the first is the price
   */
  constructor(task, window, properties) {
    this.task = task
    this.window = window
    this.properties = properties
  }

  /**
   * @param {Item} piece
   * @param {Item} addition
   * @param {number} count
   * @returns {Promise<Item | null>} what the anvil would make of them
   */
  async layOn(piece, addition, count) {
    const { task, window } = this
    const name = nameOf(task.bot, piece)
    await clickIn(task, window, [...move(piece, 1, LEFT), ...move(addition, count, RIGHT)])
    // Unless it is told the name again, the anvil takes it off.
    task.bot._client.write('name_item', { name })
    await task.body.windows.confirm(task)
    requireOpen(task, window)
    const [price, result] = [this.properties[0], window.slots[RESULT]]
    if (!result && price >= TOO_EXPENSIVE)
      throw task.failure('not_made', `The anvil finds the ${piece.name} too expensive.`)
    if (result && nameOf(task.bot, result) !== name)
      throw task.failure('not_made', `The ${piece.name} would lose its name.`)
    return result
  }

  /** @type {(pieceSlot: number, additionSlot: number) => Promise<void>} to where they came from */
  takeBack(pieceSlot, additionSlot) {
    return clickIn(this.task, this.window, [LEFT, pieceSlot, RIGHT, additionSlot].map(left))
  }

  /** @returns {Promise<string>} what it has cost */
  async pay() {
    const { task, window } = this
    const [price, level] = [this.properties[0], task.bot.experience.level ?? 0]
    task.report(() => ({ level_needed: price }))
    if (level < price && task.bot.game.gameMode !== 'creative')
      throw task.failure('needs_levels', `The anvil asks for level ${price}, and ${task.body.name} has ${level}.`)
    // Once the click is sent, the work must not be done again after an interruption.
    task.check()
    task.report(
      () => ({ level_needed: price }),
      () => null,
    )
    await clickIn(task, window, [shift(RESULT)])
    // An anvil that breaks closes its window.
    if (task.bot.currentWindow === window && window.slots[LEFT])
      throw task.failure('not_made', 'The anvil gave nothing.')
    return `${price} level${price === 1 ? '' : 's'}`
  }
}

/** @type {(task: AnvilTask, given: Point | undefined, work: (open: OpenAnvil) => Promise<string>) => Promise<string>} */
function atAnvil(task, given, work) {
  const lack = (/** @type {string} */ text) => task.failure('needs_anvil', text)
  return withProperties(task.bot, async (properties) => {
    const window = given
      ? await openAt(task, ANVIL, given)
      : (await openStation(task, ANVIL, await findStations(task, ANVIL, lack), lack)).window
    return work(new OpenAnvil(task, window, properties))
  })
}

/** @type {(task: Task, item: string) => Promise<Item[]>} */
async function piecesOf(task, item) {
  if (!(await task.body.windows.confirm(task))[item])
    throw new Failure('missing_items', `There is no ${item} in the inventory.`)
  await takeOff(task, item)
  return ownStacks(task.bot).filter(({ name }) => name === item)
}

/** @type {(pieces: Item[]) => Item | undefined} */
const mostInNeed = (pieces) =>
  pieces
    .filter(({ durabilityUsed }) => durabilityUsed > 0)
    .sort((a, b) => Number(isEnchanted(b)) - Number(isEnchanted(a)) || b.durabilityUsed - a.durabilityUsed)
    .at(0)

/** @type {Skill<'repair'>} */
async function repair(task, { item, anvil }) {
  const { bot } = task
  const { repairWith: materials = [], maxDurability = 0 } = bot.registry.itemsByName[item] ?? {}
  if (materials.length === 0) throw task.failure('not_made', `No material mends a ${item}.`)
  if (!mostInNeed(await piecesOf(task, item))) throw task.failure('not_made', `The ${item} is not worn.`)
  const held = countItems(bot)
  const [material] = materials.toSorted((a, b) => (held[b] ?? 0) - (held[a] ?? 0))
  if (!held[material]) throw new Failure('missing_items', `Mending the ${item} takes ${material}.`)
  return atAnvil(task, anvil, async (open) => {
    const piece = mostInNeed(ownIn(bot, open.window, item))
    const [stack] = ownIn(bot, open.window, material).sort((a, b) => b.count - a.count)
    if (!piece || !stack) throw new Failure('missing_items', `The ${item} or its ${material} has gone.`)
    // The last piece is spent only if half of it is of use.
    const useful = Math.max(1, Math.round((MOST_PIECES * piece.durabilityUsed) / maxDurability))
    const count = Math.min(useful, MOST_PIECES, stack.count, held[material])
    const result = await open.layOn(piece, stack, count)
    if (!result) throw task.failure('not_made', `The anvil does not mend the ${item} with ${material}.`)
    const uses = `${maxDurability - (result.durabilityUsed ?? 0)} of ${maxDurability} uses`
    return `Mended the ${item} with ${count} ${material} for ${await open.pay()}. It has ${uses}.`
  })
}

/** @type {(bot: Bot, item: Item) => string} */
const toldEnchantments = (bot, item) =>
  Object.entries(enchantmentsOn(bot, item))
    .map(([name, level]) => `${name} ${level}`)
    .join(' and ')

/** @type {(bot: Bot, stacks: Item[], enchantment: string) => Item} of those that have it, the one that wastes least */
function chooseBook(bot, stacks, enchantment) {
  const books = stacks.filter(({ name }) => name === BOOK)
  const kinds = [...new Set(books.map((book) => toldEnchantments(bot, book)))]
  const fitting = books.filter((book) => (enchantment ? enchantmentsOn(bot, book)[enchantment] : kinds.length === 1))
  const size = (/** @type {Item} */ book) => Object.keys(enchantmentsOn(bot, book)).length
  if (fitting.length > 0) return fitting.sort((a, b) => size(a) - size(b))[0]
  if (books.length === 0) throw new Failure('missing_items', `There is no ${BOOK} in the inventory.`)
  const problem = enchantment ? `No book has ${enchantment}.` : 'Say which enchantment.'
  throw new Failure('missing_items', `${problem} The books hold: ${kinds.join(', ')}.`)
}

/** @type {Skill<'applyBook'>} */
async function applyBook(task, { item, enchantment, anvil }) {
  const { bot } = task
  if (item === BOOK) throw task.failure('not_made', 'Name the tool, weapon or armour that the book should go on.')
  await piecesOf(task, item)
  chooseBook(bot, ownStacks(bot), enchantment)
  return atAnvil(task, anvil, async (open) => {
    const slots = ownIn(bot, open.window, item)
      .sort((a, b) => (a.durabilityUsed ?? 0) - (b.durabilityUsed ?? 0))
      .map(({ slot }) => slot)
    for (const slot of slots) {
      const piece = /** @type {Item} */ (open.window.slots[slot])
      const book = chooseBook(bot, ownIn(bot, open.window, BOOK), enchantment)
      const [before, bookSlot] = [enchantmentsOn(bot, piece), book.slot]
      const result = await open.layOn(piece, book, 1)
      const after = result ? enchantmentsOn(bot, result) : before
      const gains = enchantment
        ? (after[enchantment] ?? 0) > (before[enchantment] ?? 0)
        : !isDeepStrictEqual(after, before)
      if (result && gains) return `The ${item} now has ${toldEnchantments(bot, result)}, for ${await open.pay()}.`
      await open.takeBack(slot, bookSlot)
    }
    throw task.failure(
      'not_made',
      `The book adds nothing to the ${item}: it does not suit it, or what that has already.`,
    )
  })
}

module.exports = { skills: { applyBook, repair } }
