// How monsters aim what they shoot and throw.

const { DIFFICULTIES } = require('../game')
const { stackOf } = require('../inventory/stacks')
const { Projectile } = require('./projectile')

/** @typedef {import('./projectile').Load} Load */

const ARROW_DAMAGE = 2
const SPREAD_PER_INACCURACY = 0.0172275
/** A mob aims higher by this share of the level distance. */
const LOB = 0.2

/** @type {(most: number) => number} small values are the likeliest */
const scatter = (most) => (Math.random() - Math.random()) * most

/** @param {Creature} shooter */
const muzzleOf = (shooter) => shooter.eye.offset(0, -0.1, 0)

/**
 * @param {Creature} shooter
 * @param {Projectile['type']} type
 * @param {{direction: Vec3, speed: number, inaccuracy: number}} shot
 * @param {Load} load
 */
function launch(shooter, type, { direction, speed, inaccuracy }, load) {
  const spread = SPREAD_PER_INACCURACY * inaccuracy
  const velocity = direction.unit().offset(scatter(spread), scatter(spread), scatter(spread)).scaled(speed).toArray()
  return new Projectile(shooter.world, { type, position: muzzleOf(shooter).toArray(), velocity, load }, shooter)
}

/** @type {(gap: Vec3) => Vec3} */
const lobbed = (gap) => gap.offset(0, LOB * Math.hypot(gap.x, gap.z), 0)

/** @type {(mob: Creature, target: Creature, type: 'arrow' | 'trident', effect?: Load['effect']) => void} */
function shootAt(mob, target, type, effect) {
  const level = DIFFICULTIES.indexOf(mob.world.difficulty)
  const direction = lobbed(target.position.offset(0, target.size.height / 3, 0).minus(muzzleOf(mob)))
  const damage = ARROW_DAMAGE + 0.11 * level + scatter(0.57425)
  launch(mob, type, { direction, speed: 1.6, inaccuracy: 14 - 4 * level }, { damage, effect })
}

/** @type {(mob: Creature, target: Creature, potion: import('../inventory/potions').Potion) => void} */
function throwPotion(mob, target, potion) {
  const direction = lobbed(target.eye.offset(target.velocity.x, -1.1, target.velocity.z).minus(mob.position))
  const stack = { ...stackOf('splash_potion', 1), potion }
  launch(mob, 'potion', { direction, speed: 0.75, inaccuracy: 8 }, { stack })
}

module.exports = { ARROW_DAMAGE, launch, shootAt, throwPotion }
