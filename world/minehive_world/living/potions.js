const { POTIONS } = require('../inventory/potions')
const { hurt } = require('./damage')
const { addEffect } = require('./effects')

const [HEALING, HARM] = [4, 6]
/** A splash that would last no longer does nothing. */
const SHORTEST_TICKS = 20

/**
 * @param {Creature} creature
 * @param {import('../inventory/potions').Potion} potion
 * @param {number} strength 1 when it is drunk or hits squarely, and less at the edge of a splash
 * @param {import('../projectiles/projectile').Projectile} [bottle]
 */
function applyPotion(creature, potion, strength = 1, bottle = undefined) {
  const { effect, ticks, amplifier } = POTIONS[potion]
  if (!effect) return
  const isUndead = creature.kind === 'mob' && creature.species.is('inverted_healing_and_harm')
  const lasts = Math.round(ticks * strength)
  if (ticks > 0) {
    if (lasts > SHORTEST_TICKS) addEffect(creature, effect, { amplifier, ticks: lasts })
  } else if ((effect === 'instant_health') !== isUndead) creature.heal(Math.round((HEALING << amplifier) * strength))
  else if (creature !== bottle?.owner)
    hurt(creature, Math.round((HARM << amplifier) * strength), 'indirect_magic', bottle?.owner, bottle)
}

module.exports = { applyPotion }
