const { data } = require('../game')
const { toNbt } = require('../protocol/text')
const { enchantmentsFromWire, enchantmentsToWire, sameEnchantments } = require('./enchantments')
const { POTIONS } = require('./potions')

/**
 * @typedef {import('./enchantments').Enchantments} Enchantments
 * @typedef {import('./potions').Potion} Potion
 * @typedef {{potion?: Potion, repairCost?: number, customName?: string}} Traits
 * @typedef {Readonly<{name: string, count: number, damage: number, enchantments?: Enchantments} & Traits>} Stack
 * @typedef {Stack | null} Held what a slot, hand or cursor holds
 */

/** @type {(name: string, count: number, damage?: number, enchantments?: Enchantments) => Stack} */
const stackOf = (name, count, damage = 0, enchantments = {}) =>
  Object.keys(enchantments).length > 0 ? { name, count, damage, enchantments } : { name, count, damage }

/** @type {(stack: Stack, traits: Traits) => Stack} those that are unset or 0 are left out */
const withTraits = (stack, traits) => ({
  ...stack,
  ...Object.fromEntries(Object.entries(traits).filter(([, value]) => value)),
})

/** @type {(stack: Stack, count: number) => Held} */
const withCount = (stack, count) => (count > 0 ? { ...stack, count } : null)

/** @type {(a: Held, b: Held) => boolean} */
const sameItem = (a, b) =>
  a !== null &&
  b !== null &&
  a.name === b.name &&
  a.damage === b.damage &&
  a.potion === b.potion &&
  a.repairCost === b.repairCost &&
  a.customName === b.customName &&
  sameEnchantments(a.enchantments, b.enchantments)

/** @type {(a: Held, b: Held) => boolean} */
const sameStack = (a, b) => a === b || (sameItem(a, b) && a?.count === b?.count)

/** @type {(stack: Stack) => number} */
const stackLimit = (stack) => data.itemsByName[stack.name].stackSize

/** @type {(name: string) => string} */
const displayName = (name) =>
  data.language[`item.minecraft.${name}`] ??
  data.language[`block.minecraft.${name}`] ??
  data.itemsByName[name].displayName

/** @param {string} name */
const enchantmentsIn = (name) => (name === 'enchanted_book' ? 'stored_enchantments' : 'enchantments')

/** @param {Held} stack */
function toWire(stack) {
  if (!stack) return { itemCount: 0 }
  const components = [
    ...(stack.damage > 0 ? [{ type: 'damage', data: stack.damage }] : []),
    ...(stack.enchantments ? [{ type: enchantmentsIn(stack.name), data: enchantmentsToWire(stack.enchantments) }] : []),
    ...(stack.potion
      ? [{ type: 'potion_contents', data: { potionId: POTIONS[stack.potion].id, customEffects: [] } }]
      : []),
    ...(stack.repairCost ? [{ type: 'repair_cost', data: stack.repairCost }] : []),
    ...(stack.customName ? [{ type: 'custom_name', data: toNbt(stack.customName) }] : []),
  ]
  return {
    itemCount: stack.count,
    itemId: data.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  }
}

/**
 * @param {{itemCount: number, itemId: number, components?: {type: string, data: any}[]}} slot
 * @returns {Held}
 */
function fromWire({ itemCount, itemId, components }) {
  if (itemCount <= 0 || !itemId || !data.items[itemId]) return null
  const component = (/** @type {string} */ name) => components?.find(({ type }) => type === name)?.data
  const stack = stackOf(
    data.items[itemId].name,
    itemCount,
    component('damage'),
    enchantmentsFromWire(component(enchantmentsIn(data.items[itemId].name))),
  )
  const name = component('custom_name')?.value
  return withTraits(stack, {
    potion: Object.keys(POTIONS)[component('potion_contents')?.potionId],
    repairCost: component('repair_cost'),
    customName: typeof name === 'string' ? name : name?.text?.value,
  })
}

module.exports = {
  enchantmentsIn,
  stackOf,
  withCount,
  withTraits,
  sameItem,
  sameStack,
  stackLimit,
  displayName,
  toWire,
  fromWire,
}
