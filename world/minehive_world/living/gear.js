// What weapons and armour are worth, and how they wear.

const { chance } = require('../chance')
const { data } = require('../game')
const { levelOn } = require('../inventory/enchantments')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')

const TIERS = ['wooden', 'golden', 'stone', 'iron', 'diamond', 'netherite']

/** @type {Record<string, {damage: number[], speed: number[]}>} by tier; speed is in full blows per second */
const WEAPONS = {
  sword: { damage: [4, 4, 5, 6, 7, 8], speed: [1.6, 1.6, 1.6, 1.6, 1.6, 1.6] },
  axe: { damage: [7, 7, 9, 9, 9, 10], speed: [0.8, 1, 0.8, 0.9, 1, 1] },
  pickaxe: { damage: [2, 2, 3, 4, 5, 6], speed: [1.2, 1.2, 1.2, 1.2, 1.2, 1.2] },
  shovel: { damage: [2.5, 2.5, 3.5, 4.5, 5.5, 6.5], speed: [1, 1, 1, 1, 1, 1] },
  hoe: { damage: [1, 1, 1, 1, 1, 1], speed: [1, 1, 2, 3, 4, 4] },
}

const PIECES = ['boots', 'leggings', 'chestplate', 'helmet']

/** @type {Record<string, {points: number[], toughness: number}>} points are by piece */
const ARMOUR = {
  leather: { points: [1, 2, 3, 1], toughness: 0 },
  golden: { points: [1, 3, 5, 2], toughness: 0 },
  chainmail: { points: [1, 4, 5, 2], toughness: 0 },
  iron: { points: [2, 5, 6, 2], toughness: 0 },
  turtle: { points: [0, 0, 0, 2], toughness: 0 },
  diamond: { points: [3, 6, 8, 3], toughness: 2 },
  netherite: { points: [3, 6, 8, 3], toughness: 3 },
}

const [MAIN_HAND_BROKE, OFF_HAND_BROKE, BOOTS_BROKE] = [47, 48, 52]

/** @param {Held} held */
function weaponOf(held) {
  if (held?.name === 'trident') return { damage: 9, speed: 1.1, wear: 1 }
  if (held?.name === 'mace') return { damage: 6, speed: 0.6, wear: 1 }
  const [material, shape] = held?.name.split('_') ?? []
  const tier = TIERS.indexOf(material)
  if (tier < 0 || !WEAPONS[shape]) return { damage: 1, speed: 4, wear: 0 }
  return { damage: WEAPONS[shape].damage[tier], speed: WEAPONS[shape].speed[tier], wear: shape === 'sword' ? 1 : 2 }
}

/**
 * The inventory slot in which an item is worn, if it is armour.
 * @param {string} name
 */
function armourSlotOf(name) {
  const piece = PIECES.indexOf(name.split('_')[1])
  return piece < 0 ? null : FIRST_ARMOUR + piece
}

/** @param {import('../inventory/inventory').Inventory} inventory */
const wornArmour = ({ slots }) =>
  PIECES.flatMap((_, piece) => {
    const slot = FIRST_ARMOUR + piece
    const name = slots[slot]?.name
    if (!name || armourSlotOf(name) !== slot) return []
    const { points, toughness } = ARMOUR[name.split('_')[0]]
    return [{ slot, points: points[piece], toughness }]
  })

/** @type {(damage: number, points: number, toughness: number) => number} */
const afterArmour = (damage, points, toughness) =>
  damage * (1 - Math.min(20, Math.max(points / 5, points - damage / (2 + toughness / 4))) / 25)

/** @type {(stack: Stack, amount: number) => number} each point may be spared */
function afterUnbreaking(stack, amount) {
  const level = levelOn(stack, 'unbreaking')
  if (level === 0) return amount
  const spared = (level / (level + 1)) * (armourSlotOf(stack.name) === null ? 1 : 0.4)
  return Array.from({ length: amount }).filter(() => !chance(spared)).length
}

/**
 * Wears the item in a slot, which breaks once it is worn out.
 * @param {Player} player
 * @param {number} slot
 * @param {number} amount
 */
function wear(player, slot, amount) {
  const { slots } = player.inventory
  const stack = slots[slot]
  if (!stack || amount === 0 || player.gameMode === 'creative') return
  const damage = stack.damage + afterUnbreaking(stack, amount)
  slots[slot] = damage < (data.itemsByName[stack.name].maxDurability ?? 0) ? { ...stack, damage } : null
  if (slots[slot]) return
  if (slot < FIRST_ARMOUR) player.showStatus(MAIN_HAND_BROKE)
  else player.showStatus(slot === OFF_HAND ? OFF_HAND_BROKE : BOOTS_BROKE - (slot - FIRST_ARMOUR))
}

module.exports = { weaponOf, armourSlotOf, wornArmour, afterArmour, wear }
