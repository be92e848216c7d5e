// What an anvil makes of two items and a name, and what that costs.

const { data } = require('../game')
const { registries } = require('../protocol/registries')
const { displayName, withTraits } = require('./stacks')

const TOO_EXPENSIVE = 40
/** @type {Record<string, number>} for each level of an enchantment */
const COSTS = Object.fromEntries(
  registries['minecraft:enchantment'].entries.map(({ key, value }) => [
    key.replace('minecraft:', ''),
    value.value.anvil_cost.value,
  ]),
)

/**
 * @typedef {{stack: Stack, cost: number, used: number}} Work `used` of the second item
 * @typedef {{result: Held, cost: number, used: number}} Outcome
 */

/** @type {(left: Stack, material: Stack, durability: number) => Work | null} */
function mended(left, material, durability) {
  const each = Math.floor(durability / 4)
  const used = Math.min(material.count, Math.ceil(left.damage / each))
  return used > 0 ? { stack: { ...left, damage: Math.max(0, left.damage - used * each) }, cost: used, used } : null
}

/** @type {(left: Stack, right: Stack, durability: number) => Work | null} with a book, or another of its kind */
function merged(left, right, durability) {
  const isBook = right.name === 'enchanted_book'
  if (!isBook && (left.name !== right.name || !durability)) return null
  const gained = isBook ? 0 : durability - right.damage + Math.floor((durability * 12) / 100)
  const damage = Math.max(0, left.damage - gained)
  let cost = damage < left.damage ? 2 : 0
  const levels = { ...left.enchantments }
  const offered = Object.entries(right.enchantments ?? {})
  let taken = 0
  for (const [name, level] of offered) {
    const { category, exclude, maxLevel } = data.enchantmentsByName[name]
    const clashes = Object.keys(levels).filter((other) => exclude.includes(other)).length
    cost += clashes
    const suits = left.name === 'enchanted_book' || data.itemsByName[left.name].enchantCategories?.includes(category)
    if (clashes > 0 || !suits) continue
    taken++
    levels[name] = Math.min(maxLevel, levels[name] === level ? level + 1 : Math.max(level, levels[name] ?? 0))
    cost += levels[name] * (isBook ? Math.max(1, COSTS[name] >> 1) : COSTS[name])
  }
  if (offered.length > 0 && taken === 0) return null
  return { stack: { ...left, damage, ...(taken > 0 && { enchantments: levels }) }, cost, used: right.count }
}

/** @type {(left: Stack, right: Held) => Work | null} */
function worked(left, right) {
  const { maxDurability = 0, repairWith = [] } = data.itemsByName[left.name]
  if (!right) return { stack: left, cost: 0, used: 0 }
  return (repairWith.includes(right.name) ? mended : merged)(left, right, maxDurability)
}

/**
 * @param {Held} left
 * @param {Held} right
 * @param {string} typed An empty one takes the item's name off.
 * @param {boolean} isCreative
 * @returns {Outcome}
 */
function forge(left, right, typed, isCreative) {
  const work = left && worked(left, right)
  if (!left || !work) return { result: null, cost: 0, used: 0 }
  const { customName: old, ...stack } = work.stack
  const isRenamed = typed.trim() ? typed !== (old ?? displayName(left.name)) : Boolean(old)
  if (work.cost === 0 && !isRenamed) return { result: null, cost: 0, used: 0 }
  const penalties = [left.repairCost ?? 0, right?.repairCost ?? 0]
  const total = penalties[0] + penalties[1] + work.cost + Number(isRenamed)
  const cost = work.cost === 0 ? Math.min(total, TOO_EXPENSIVE - 1) : total
  const repairCost = work.cost === 0 ? Math.max(...penalties) : 2 * Math.max(...penalties) + 1
  const result = withTraits(stack, { repairCost, customName: isRenamed ? typed.trim() && typed : old })
  return { result: cost < TOO_EXPENSIVE || isCreative ? result : null, cost, used: work.cost === 0 ? 0 : work.used }
}

module.exports = { forge }
