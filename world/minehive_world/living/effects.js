const { data } = require('../game')
const { hurt } = require('./damage')

/** @typedef {import('./living').Effect} Effect */

/** @type {Record<string, number>} minecraft-data spells the names as class names */
const EFFECT_IDS = Object.fromEntries(
  data.effectsArray.map(({ id, name }) => [name.replace(/\B(?=[A-Z])/g, '_').toLowerCase(), id]),
)
const INSTANT = ['instant_health', 'instant_damage', 'saturation']
const WITH_PARTICLES_AND_ICON = 2 | 4

/** @type {(creature: Creature, tag: string) => boolean} */
const isMobOf = (creature, tag) => creature.kind === 'mob' && creature.species.is(tag)

/** @type {(heals: boolean) => (creature: Creature, amplifier: number) => void} */
const atOnce = (heals) => (creature, amplifier) =>
  heals !== isMobOf(creature, 'inverted_healing_and_harm')
    ? creature.heal(Math.max(0, 4 << amplifier))
    : hurt(creature, Math.max(0, 6 << amplifier), 'magic')

/**
 * The effects that act by themselves, every so many ticks at their first level and twice as often at each further one.
 * @type {Record<string, {every: number, act: (creature: Creature, amplifier: number) => void}>}
 */
const ACTIVE = {
  instant_health: { every: 1, act: atOnce(true) },
  instant_damage: { every: 1, act: atOnce(false) },
  regeneration: { every: 50, act: (creature) => creature.heal(1) },
  poison: { every: 25, act: (creature) => creature.health > 1 && hurt(creature, 1, 'magic') },
  wither: { every: 40, act: (creature) => hurt(creature, 1, 'wither') },
  hunger: { every: 1, act: (who, amplifier) => who.kind === 'player' && who.exhaust(0.005 * (amplifier + 1)) },
  saturation: {
    every: 1,
    act: (who, amplifier) => who.kind === 'player' && who.feed(amplifier + 1, 2 * (amplifier + 1)),
  },
}

/** @type {(creature: Creature, name: string, effect: Effect) => void} */
function sendEffect(creature, name, { amplifier, ticks }) {
  if (creature.kind !== 'player') return
  const fields = { effectId: EFFECT_IDS[name], amplifier, duration: ticks, flags: WITH_PARTICLES_AND_ICON }
  creature.send('entity_effect', { entityId: creature.id, ...fields })
}

/** @type {(creature: Creature, name: string, effect: Effect) => boolean} false if it is immune or has better */
function addEffect(creature, name, effect) {
  if ((name === 'poison' || name === 'regeneration') && isMobOf(creature, 'ignores_poison_and_regen')) return false
  if (name === 'poison' && creature.kind === 'mob' && creature.species.ignoresPoison) return false
  const old = creature.effects.get(name)
  const span = (/** @type {Effect} */ { ticks }) => (ticks < 0 ? Infinity : ticks)
  if (old && (old.amplifier > effect.amplifier || (old.amplifier === effect.amplifier && span(old) >= span(effect))))
    return false
  creature.effects.set(name, { ...effect })
  sendEffect(creature, name, effect)
  return true
}

/** @type {(creature: Creature, name: string) => boolean} */
function removeEffect(creature, name) {
  if (!creature.effects.delete(name)) return false
  if (creature.kind === 'player')
    creature.send('remove_entity_effect', { entityId: creature.id, effectId: EFFECT_IDS[name] })
  return true
}

/** @type {(creature: Creature) => boolean} whether it had any */
const clearEffects = (creature) =>
  [...creature.effects.keys()].filter((name) => removeEffect(creature, name)).length > 0

/** @param {Creature} creature */
function tickEffects(creature) {
  for (const [name, effect] of creature.effects) {
    const active = ACTIVE[name]
    const clock = effect.ticks < 0 ? creature.world.age : effect.ticks
    if (active && clock % (active.every >> effect.amplifier || 1) === 0) active.act(creature, effect.amplifier)
    if (effect.ticks > 0 && --effect.ticks === 0) removeEffect(creature, name)
  }
}

module.exports = { EFFECT_IDS, INSTANT, sendEffect, addEffect, removeEffect, clearEffects, tickEffects }
