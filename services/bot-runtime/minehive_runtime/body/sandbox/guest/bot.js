// The part of mineflayer's bot that only reads.

const { blockAt, blocksWhere } = require('./blocks')
const { entitiesWithin, entityById, ownEntity } = require('./entities')
const { ask, log } = require('./host')
const { getInventoryStacks, getNearestEntityWhere } = require('./world')

const FACTS =
  'username version health food foodSaturation oxygenLevel experience isRaining isSleeping time game heldItem'
const STORAGE_SLOTS = 36

/**
 * @typedef {import('./blocks').Block} Block
 * @typedef {{matching: number | number[] | ((block: Block) => unknown), maxDistance?: number, count?: number}} Search
 */

/** @param {Search} search */
function find({ matching, maxDistance = 16, count = 1 }) {
  /** @param {Block} block */
  const hasType = (block) => [matching].flat().includes(block.type)
  return blocksWhere(typeof matching === 'function' ? matching : hasType, maxDistance, count)
}

const bot = {
  /** Code that is interrupted does not run on, so it never sees this set. */
  interrupt_code: false,

  get entity() {
    return ownEntity()
  },

  get entities() {
    return Object.fromEntries(entitiesWithin(Infinity).map((entity) => [entity.id, entity]))
  },

  get players() {
    /** @type {{username: string, id?: number}[]} */
    const players = ask('players')
    return Object.fromEntries(players.map(({ username, id }) => [username, { username, entity: entityById(id) }]))
  },

  inventory: {
    items: getInventoryStacks,
    emptySlotCount: () => STORAGE_SLOTS - getInventoryStacks().length,
    get slots() {
      return ask('slots')
    },
  },

  blockAt,

  /** @param {Search} search */
  findBlock: (search) => find({ ...search, count: 1 })[0] ?? null,

  /** @param {Search} search */
  findBlocks: (search) => find(search).map(({ position }) => position),

  /** @param {Parameters<typeof getNearestEntityWhere>[0]} predicate */
  nearestEntity: (predicate = () => true) => getNearestEntityWhere(predicate, Infinity),

  /**
   * The words reach whoever gave the order, with the outcome.
   * @param {unknown} words
   */
  chat(words) {
    if (String(words).trim().startsWith('/')) throw new Error('Code cannot send server commands. Use the skills.')
    log(words)
  },
}

for (const fact of FACTS.split(' '))
  Object.defineProperty(bot, fact, { get: () => ask('self')[fact], enumerable: true })

module.exports = { bot }
