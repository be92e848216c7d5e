// One tick of a projectile: its flight, and what it hits.

const { Vec3 } = require('vec3')
const { roll } = require('../chance')
const { grown, overlap } = require('../geometry')
const { POTIONS } = require('../inventory/potions')
const { hurt } = require('../living/damage')
const { addEffect } = require('../living/effects')
const { applyPotion } = require('../living/potions')
const { playSound } = require('../protocol/sounds')
const { castRay, entryInto } = require('../terrain/rays')
const { burst, thrust } = require('./fireball')

/** @typedef {import('./projectile').Projectile} Projectile */

const [GRAVITY, AIR_DRAG] = [0.05, 0.99]
/** @type {Record<string, number>} */
const WATER_DRAG = { arrow: 0.6, trident: 0.99, potion: 0.8 }
/** A projectile that passes this near a body hits it. */
const GRAZE = 0.3
const TRIDENT_DAMAGE = 8
const SPLASH_RADIUS = 4
const [SPLASH_EVENT, INSTANT_SPLASH_EVENT] = [2002, 2007]

/** @type {(projectile: Projectile, creatures: Creature[], end: Vec3) => {victim: Creature, point: Vec3} | null} */
function firstInTheWay(projectile, creatures, end) {
  const { position, owner } = projectile
  projectile.hasLeftOwner ||= !owner || !overlap(grown(projectile.box, 1, 1), owner.box)
  const span = end.minus(position)
  const reach = span.norm() + 6
  let first = null
  for (const victim of creatures) {
    if ((victim === owner && !projectile.hasLeftOwner) || victim.position.distanceTo(position) > reach) continue
    const share = entryInto(position.toArray(), span.toArray(), grown(victim.box, GRAZE, GRAZE))?.share ?? -1
    if (share >= 0 && (!first || share < first.share)) first = { victim, share }
  }
  return first && { victim: first.victim, point: position.plus(span.scaled(first.share)) }
}

/** @type {(bottle: Projectile, creatures: Creature[], struck?: Creature) => void} */
function splash(bottle, creatures, struck) {
  const { world, position, load } = bottle
  const potion = load.stack?.potion
  if (!potion) return world.remove(bottle)
  const cloud = grown(bottle.box, SPLASH_RADIUS, SPLASH_RADIUS / 2)
  for (const creature of creatures) {
    const strength = creature === struck ? 1 : 1 - creature.position.distanceTo(position) / SPLASH_RADIUS
    if (strength > 0 && overlap(cloud, creature.box)) applyPotion(creature, potion, strength, bottle)
  }
  const { ticks, colour } = POTIONS[potion]
  const effectId = ticks > 0 ? SPLASH_EVENT : INSTANT_SPLASH_EVENT
  world.broadcast(
    'world_event',
    { effectId, location: position.floored(), data: colour, global: false },
    bottle.viewers,
  )
  world.remove(bottle)
}

/** @param {Projectile} projectile */
function damageOf({ type, velocity, load }) {
  if (type === 'trident') return TRIDENT_DAMAGE
  const damage = Math.ceil(velocity.norm() * (load.damage ?? 0))
  return damage + (load.isCritical ? roll(0, Math.floor(damage / 2) + 1) : 0)
}

/** @type {(projectile: Projectile, victim: Creature) => void} */
function pierce(projectile, victim) {
  const { world, type, owner, load } = projectile
  if (victim.kind === 'mob' && victim.mind.dodge) return victim.mind.dodge()
  const hasHurt = hurt(victim, damageOf(projectile), type, owner, projectile)
  if (hasHurt && load.effect) addEffect(victim, load.effect.name, { amplifier: 0, ticks: load.effect.ticks })
  if (hasHurt) playSound(projectile, `${type === 'arrow' ? 'entity' : 'item'}.${type}.hit`)
  if (hasHurt && type === 'arrow') return world.remove(projectile)
  // It drops off a shield, and off anyone who is still immune from the last hit.
  projectile.velocity = projectile.velocity.scaled(type === 'arrow' ? -0.1 : -0.01)
  projectile.isSpent = type === 'trident'
  projectile.jolted = true
}

/** @param {Projectile} projectile */
function stick(projectile) {
  const { x, y, z } = projectile.velocity
  projectile.position = projectile.position.minus(new Vec3(Math.sign(x), Math.sign(y), Math.sign(z)).scaled(0.05))
  Object.assign(projectile, { velocity: new Vec3(0, 0, 0), stuckTicks: 0, jolted: true })
  projectile.load.isCritical = false
  playSound(projectile, projectile.type === 'arrow' ? 'entity.arrow.hit' : 'item.trident.hit_ground')
}

/**
 * @param {Projectile} projectile
 * @param {Creature[]} creatures all that can be hit
 */
function fly(projectile, creatures) {
  const { type, position, world } = projectile
  const isFireball = type === 'small_fireball'
  const drag = !isFireball && world.terrain.isUnderWater(position) ? WATER_DRAG[type] : AIR_DRAG
  if (isFireball) thrust(projectile)
  // A potion falls and slows before it moves, and an arrow after.
  if (type === 'potion') projectile.velocity = projectile.velocity.offset(0, -GRAVITY, 0).scaled(drag)
  projectile.pointAhead()
  const wall = castRay(world.terrain, position, position.plus(projectile.velocity))
  const end = wall?.point ?? position.plus(projectile.velocity)
  const hit = projectile.isSpent ? null : firstInTheWay(projectile, creatures, end)
  projectile.position = hit?.point ?? end
  if (isFireball) return hit || wall ? burst(projectile, hit?.victim, wall?.position.plus(wall.face.step)) : undefined
  if (type === 'potion') return hit || wall ? splash(projectile, creatures, hit?.victim) : undefined
  if (hit) pierce(projectile, hit.victim)
  else if (wall) return stick(projectile)
  projectile.velocity = projectile.velocity.scaled(drag).offset(0, -GRAVITY, 0)
}

module.exports = { fly }
