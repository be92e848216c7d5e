// A blaze's fireballs, which gather speed along a straight line.

const { Vec3 } = require('vec3')
const { hurt } = require('../living/damage')
const { blockState } = require('../terrain/block-states')
const { Projectile } = require('./projectile')

const [THRUST, AIR_DRAG, WATER_DRAG] = [0.1, 0.95, 0.8]
const [DAMAGE, BURN_TICKS] = [5, 100]
/** Times the root of the distance, it is the most that a shot is aimed off to each side. */
const SPREAD = 2.297 / 2
const SHOT_EVENT = 1018

/** @type {(blaze: Mob, target: Creature) => void} */
function spitFire(blaze, target) {
  const { world } = blaze
  const [from, to] = [blaze, target].map(({ position, size }) => position.offset(0, size.height / 2, 0))
  const scatter = () => (Math.random() - Math.random()) * SPREAD * Math.sqrt(blaze.position.distanceTo(target.position))
  const velocity = to
    .minus(from)
    .plus(new Vec3(scatter(), 0, scatter()))
    .unit()
    .scaled(THRUST)
    .toArray()
  new Projectile(
    world,
    { type: 'small_fireball', position: from.offset(0, 0.5, 0).toArray(), velocity, load: {} },
    blaze,
  )
  world.broadcast(
    'world_event',
    { effectId: SHOT_EVENT, location: from.floored(), data: 0, global: false },
    blaze.viewers,
  )
}

/** @param {Projectile} fireball */
function thrust(fireball) {
  const { velocity, world, position } = fireball
  const drag = world.terrain.isUnderWater(position) ? WATER_DRAG : AIR_DRAG
  fireball.velocity = velocity.plus(velocity.unit().scaled(THRUST)).scaled(drag)
}

/** @type {(fireball: Projectile, victim: Creature | undefined, beforeWall: Vec3 | undefined) => void} */
function burst(fireball, victim, beforeWall) {
  const { world, owner } = fireball
  if (victim) {
    if (hurt(victim, DAMAGE, owner ? 'fireball' : 'unattributed_fireball', owner, fireball)) victim.ignite(BURN_TICKS)
  } else if (beforeWall && world.gameRules.mobGriefing && world.terrain.blockAt(beforeWall).isAir) {
    world.terrain.setBlock(beforeWall, blockState('fire'))
  }
  world.remove(fireball)
}

module.exports = { burst, spitFire, thrust }
