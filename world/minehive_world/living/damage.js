const { Vec3 } = require('vec3')
const { lookVector } = require('../geometry')
const { DAMAGE_TYPES } = require('./damage-types')
const { die } = require('./death')
const { afterArmour, wear, wornArmour } = require('./gear')

/**
 * @typedef {import('../projectiles/projectile').Projectile} Projectile
 * @typedef {import('./damage-types').DamageType} DamageType
 */

/** For this long after a hit, only what a bigger hit adds to it counts. */
const IMMUNE_TICKS = 10
const SHIELD_DELAY_TICKS = 5
/** How long an axe knocks a shield aside. */
const SHIELD_DISABLED_TICKS = 100
const [SHIELD_BLOCKED, SHIELD_DISABLED] = [29, 30]

/** @type {Record<import('../game').Difficulty, (amount: number) => number>} */
const BY_DIFFICULTY = {
  peaceful: () => 0,
  easy: (amount) => Math.min(amount / 2 + 1, amount),
  normal: (amount) => amount,
  hard: (amount) => amount * 1.5,
}

/** @type {(victim: Creature, type: DamageType) => boolean} */
function isImmune(victim, type) {
  const isFireproof = victim.kind === 'mob' && victim.species.isFireproof
  if (type.is('is_fire') && (isFireproof || victim.levelOf('fire_resistance'))) return true
  if (type.is('bypasses_invulnerability')) return false
  if (victim.kind === 'mob') return victim.traits.invulnerable
  const { fallDamage, fireDamage, drowningDamage } = victim.world.gameRules
  return (
    !victim.isMortal ||
    victim.world.age < victim.loadedAt ||
    victim.isChangingDimension ||
    (type.is('is_fall') && !fallDamage) ||
    (type.is('is_fire') && !fireDamage) ||
    (type.is('is_drowning') && !drowningDamage)
  )
}

/** @type {(player: Player, amount: number, source: Creature | Projectile) => boolean} */
function blockWithShield(player, amount, source) {
  const { using, world } = player
  if (using?.name !== 'shield' || world.age - using.since < SHIELD_DELAY_TICKS) return false
  if (source.position.minus(player.position).dot(lookVector(player.yaw, 0)) <= 0) return false
  player.showStatus(SHIELD_BLOCKED)
  if (amount >= 3) wear(player, using.slot, 1 + Math.floor(amount))
  if (source.kind !== 'projectile' && source.inventory.held?.name.endsWith('_axe')) {
    player.using = null
    player.shieldReadyAt = world.age + SHIELD_DISABLED_TICKS
    player.send('set_cooldown', { cooldownGroup: 'minecraft:shield', cooldownTicks: SHIELD_DISABLED_TICKS })
    player.showStatus(SHIELD_DISABLED)
  }
  return true
}

/** @type {(victim: Creature, amount: number, type: DamageType) => void} */
function takeHealth(victim, amount, type) {
  let left = amount
  if (!type.is('bypasses_armor')) {
    let [points, toughness] = [victim.kind === 'mob' ? victim.species.armour : 0, 0]
    for (const piece of wornArmour(victim.inventory)) {
      points += piece.points
      toughness += piece.toughness
      if (victim.kind === 'player') wear(victim, piece.slot, Math.max(1, Math.floor(amount / 4)))
    }
    left = afterArmour(amount, points, toughness)
  }
  if (!type.is('bypasses_effects') && !type.is('bypasses_resistance')) {
    left *= Math.max(0, 1 - victim.levelOf('resistance') / 5)
  }
  if (victim.kind === 'mob' && type.is('witch_resistant_to')) left *= victim.species.magicShare
  if (left > 0 && victim.kind === 'player') victim.exhaust(type.exhaustion)
  victim.health = Math.max(0, Math.fround(victim.health - left))
}

/**
 * @param {Creature} victim
 * @param {number} strength
 * @param {Vec3} direction only its level part counts
 */
function knockBack(victim, strength, direction) {
  const angle = direction.x || direction.z ? Math.atan2(direction.z, direction.x) : Math.random() * 2 * Math.PI
  const { x, y, z } = victim.velocity
  const lift = victim.onGround ? Math.min(0.4, y / 2 + strength) : y
  victim.velocity = new Vec3(x / 2 + Math.cos(angle) * strength, lift, z / 2 + Math.sin(angle) * strength)
  victim.jolted = true
}

/**
 * @param {Creature} victim
 * @param {number} rawAmount before difficulty, armour and effects
 * @param {string} typeName
 * @param {Creature} [attacker]
 * @param {Projectile} [projectile] what the attacker hit it with
 * @returns {boolean} whether the hit counted
 */
function hurt(victim, rawAmount, typeName, attacker, projectile) {
  const { world } = victim
  const source = projectile ?? attacker
  const type = DAMAGE_TYPES[typeName]
  if (!victim.isAlive || isImmune(victim, type)) return false
  let amount = rawAmount
  if (victim.kind === 'player') {
    if (type.alwaysScales || attacker?.kind === 'mob') amount = BY_DIFFICULTY[world.difficulty](amount)
    if (amount === 0 || (source && !type.is('bypasses_shield') && blockWithShield(victim, amount, source))) return false
  }

  const recent = victim.lastHit && world.age - victim.lastHit.age < IMMUNE_TICKS ? victim.lastHit : null
  if (recent && amount <= recent.amount) return false
  takeHealth(victim, amount - (recent?.amount ?? 0), type)
  victim.lastHit = { age: recent?.age ?? world.age, amount, type: typeName }
  if (attacker) victim.lastAttack = { age: world.age, by: attacker }
  if (!recent) {
    const [sourceCauseId, sourceDirectId] = [attacker, source].map((entity) => (entity ? entity.id + 1 : 0))
    const fields = { entityId: victim.id, sourceTypeId: type.id, sourceCauseId, sourceDirectId }
    world.broadcast('damage_event', fields, victim.audience)
    victim.jolted ||= !type.is('no_impact')
    const flight = projectile?.type === 'potion' ? null : projectile?.velocity
    if (source && !type.is('no_knockback')) knockBack(victim, 0.4, flight ?? victim.position.minus(source.position))
  }
  world.emit('hurt', victim)
  if (victim.health === 0) die(victim, type, attacker)
  return true
}

module.exports = { hurt, knockBack }
