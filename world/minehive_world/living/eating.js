const { chance } = require('../chance')
const { data } = require('../game')
const { stackOf, withCount } = require('../inventory/stacks')
const { addEffect, clearEffects } = require('./effects')
const { applyPotion } = require('./potions')

const FINISHED_EATING = 9
const EVEN_WHEN_FULL = /^((enchanted_)?golden_apple|chorus_fruit|suspicious_stew|honey_bottle|milk_bucket|potion)$/

/** @type {Record<string, [effect: string, seconds: number, amplifier: number, probability: number][]>} */
const AFTER_EFFECTS = {
  rotten_flesh: [['hunger', 30, 0, 0.8]],
  chicken: [['hunger', 30, 0, 0.3]],
  spider_eye: [['poison', 5, 0, 1]],
  poisonous_potato: [['poison', 5, 0, 0.6]],
  pufferfish: [
    ['poison', 60, 1, 1],
    ['hunger', 15, 2, 1],
  ],
  golden_apple: [['regeneration', 5, 1, 1]],
  enchanted_golden_apple: [
    ['regeneration', 20, 1, 1],
    ['resistance', 300, 0, 1],
    ['fire_resistance', 300, 0, 1],
  ],
}

/** @type {(player: Player, name: string) => boolean} */
const mayEat = (player, name) =>
  EVEN_WHEN_FULL.test(name) || (name in data.foodsByName && (player.food < 20 || !player.isMortal))

/** @param {string} name */
const ticksToEat = (name) => (name === 'dried_kelp' ? 16 : name === 'honey_bottle' ? 40 : 32)

/** @type {(player: Player, slot: number) => void} */
function eat(player, slot) {
  const { slots } = player.inventory
  const stack = slots[slot]
  if (!stack) return
  player.send('entity_status', { entityId: player.id, entityStatus: FINISHED_EATING })
  if (stack.name === 'milk_bucket') clearEffects(player)
  else if (stack.name === 'potion') applyPotion(player, stack.potion ?? 'water')
  else player.feed(data.foodsByName[stack.name].foodPoints, data.foodsByName[stack.name].saturation)
  for (const [effect, seconds, amplifier, probability] of AFTER_EFFECTS[stack.name] ?? []) {
    if (chance(probability)) addEffect(player, effect, { amplifier, ticks: seconds * 20 })
  }
  const vessel = /_(stew|soup)$/.test(stack.name)
    ? 'bowl'
    : stack.name === 'potion'
      ? 'glass_bottle'
      : player.world.rules.remainders[stack.name]
  if (vessel) player.exchange(slot, stackOf(vessel, 1))
  else if (player.gameMode !== 'creative') slots[slot] = withCount(stack, stack.count - 1)
}

module.exports = { mayEat, ticksToEat, eat }
