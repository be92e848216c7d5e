const { hurt } = require('../living/damage')
const { DAMAGE_TYPES } = require('../living/damage-types')
const { EFFECT_IDS, INSTANT, addEffect, clearEffects, removeEffect } = require('../living/effects')
const { translated } = require('../protocol/text')
const { readResource } = require('./arguments')
const { failure } = require('./reader')
const { oneself, readEntities, readEntity, which } = require('./selectors')
const { javaDecimal } = require('./snbt')

const LONGEST_EFFECT_SECONDS = 1_000_000

/** @type {(entities: Entity[]) => Creature[]} */
const creaturesAmong = (entities) => entities.filter((entity) => entity.kind === 'player' || entity.kind === 'mob')

/** @type {Command} */
function kill(reader, source) {
  const targets = reader.optional(() => readEntities(reader, source)) ?? oneself(source, 'entity')
  return () => {
    const entities = targets()
    for (const entity of entities) {
      if (entity.kind === 'player' || entity.kind === 'mob') hurt(entity, Number.MAX_VALUE, 'generic_kill')
      else entity.world.remove(entity)
    }
    const [form, who] = which(entities)
    source.report(translated(`commands.kill.success.${form}`, who))
  }
}

/** @type {Command} */
function damage(reader, source) {
  const target = readEntity(reader.next(), source)
  const start = reader.next().cursor
  const amount = reader.number('double')
  if (amount < 0) throw reader.errorAt(start, 'argument.float.low', '0.0', javaDecimal(amount))
  const type = reader.optional(() => readResource(reader, DAMAGE_TYPES, 'damage_type')) ?? 'generic'
  const by = reader.optional(() => reader.literal('by') && readEntity(reader.next(), source))
  return () => {
    const [victim] = creaturesAmong([target()])
    const [attacker] = creaturesAmong(by ? [by()] : [])
    if (!victim || !hurt(victim, amount, type, attacker)) throw failure('commands.damage.invulnerable')
    source.report(translated('commands.damage.success', javaDecimal(amount), victim.name))
  }
}

/** @type {Command} */
function giveEffect(reader, source) {
  const targets = readEntities(reader.next(), source)
  const name = readResource(reader.next(), EFFECT_IDS, 'mob_effect')
  const seconds = reader.optional(() => (reader.skip('infinite') ? -1 : reader.integer(1, LONGEST_EFFECT_SECONDS)))
  const amplifier = reader.optional(() => reader.integer(0, 255)) ?? 0
  reader.optional(() => reader.boolean())
  // An instant effect's duration is in ticks, and it acts on each of them.
  const ticks = seconds === -1 || INSTANT.includes(name) ? (seconds ?? 1) : (seconds ?? 30) * 20
  return () => {
    const entities = targets()
    const affected = creaturesAmong(entities).filter((creature) => addEffect(creature, name, { amplifier, ticks }))
    if (affected.length === 0) throw failure('commands.effect.give.failed')
    const [form, who] = which(entities)
    source.report(translated(`commands.effect.give.success.${form}`, translated(`effect.minecraft.${name}`), who))
  }
}

/** @type {Command} */
function clearEffect(reader, source) {
  const targets = reader.optional(() => readEntities(reader, source)) ?? oneself(source, 'entity')
  const name = reader.optional(() => readResource(reader, EFFECT_IDS, 'mob_effect'))
  const key = `commands.effect.clear.${name ? 'specific' : 'everything'}`
  return () => {
    const entities = targets()
    const cleared = creaturesAmong(entities).filter((who) => (name ? removeEffect(who, name) : clearEffects(who)))
    if (cleared.length === 0) throw failure(`${key}.failed`)
    const [form, who] = which(entities)
    source.report(translated(`${key}.success.${form}`, ...(name ? [translated(`effect.minecraft.${name}`)] : []), who))
  }
}

/** @type {Command} */
const effect = (reader, source) =>
  (reader.next().literal('give', 'clear') === 'give' ? giveEffect : clearEffect)(reader, source)

module.exports = { kill, damage, effect }
