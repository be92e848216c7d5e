const { chance } = require('../../chance')
const { lookVector, yawTowards } = require('../../geometry')
const { OFF_HAND } = require('../../inventory/inventory')
const { stackOf } = require('../../inventory/stacks')
const { shootAt } = require('../../projectiles/launching')
const { playSound } = require('../../protocol/sounds')
const { wander } = require('../animals')
const { findRefuge } = require('../daylight')
const { isDark } = require('../habitats')
const { Thrower, chase, chooseTarget, strike } = require('../hunting')
const { drift, moveMob, walkTo } = require('../walking')
const zombie = require('./zombie')

const TRIDENT = { range: 10, interval: 40 }
const SWIMMING_DRAG = 0.9
/** Its stroke grows with the distance to the next place of its path, which is at most this far. */
const LONGEST_STROKE = 2

/** @type {(mob: Mob, goal: Vec3) => void} */
function swimTo(mob, goal) {
  const { position, speed } = mob
  const gap = goal.minus(position)
  mob.yaw = yawTowards(position, goal)
  const thrust = speed * (0.0098 + 0.005 * Math.min(LONGEST_STROKE, Math.hypot(gap.x, gap.z)))
  const lift = (gap.y > 0 ? 0.002 : 0) + (0.1 * speed * gap.y) / (gap.norm() || 1)
  mob.velocity = mob.velocity.plus(lookVector(mob.yaw, 0).scaled(thrust)).offset(0, lift, 0)
  drift(mob, SWIMMING_DRAG)
}

/** @param {Mob} mob */
function seekWater(mob) {
  const { terrain, age } = mob.world
  if (mob.path.length > 0 || age < mob.nextPlanAt) return
  const water = findRefuge(mob, (place) => terrain.blockAt(place).name === 'water')
  if (water) walkTo(mob, water, 1)
  mob.nextPlanAt = age + (water ? 20 : 2)
}

/** @type {import('../species').Monster} */
module.exports = {
  ...zombie,
  stepHeight: 1,
  loot: (_, byPlayer) => (byPlayer && chance(0.11) ? [stackOf('copper_ingot', 1)] : []),

  spawnsAt(world, feet) {
    const { terrain, seaLevel } = world
    const isSubmerged = [0, -1].every((down) => terrain.blockAt(feet.offset(0, down, 0)).fluid === 'water')
    const isLucky = terrain.biomeAt(feet).endsWith('river') ? chance(1 / 15) : feet.y < seaLevel - 5 && chance(1 / 40)
    return isSubmerged && isLucky && isDark(world, feet)
  },

  outfit() {
    const slots = [chance(0.1) ? stackOf(chance(10 / 16) ? 'trident' : 'fishing_rod', 1) : null]
    if (chance(0.03)) slots[OFF_HAND] = stackOf('nautilus_shell', 1)
    return { slots }
  },

  mind(mob) {
    const { sky, terrain, seaLevel } = mob.world
    const thrower = new Thrower(mob, TRIDENT)
    /** @type {Vec3 | null} */
    let swimsTo = null
    const isArmed = () => mob.inventory.held?.name === 'trident'
    const isFairGame = (/** @type {Creature} */ other) => !sky.isDay || other.fluid === 'water'

    /** @param {Creature} target */
    function attack(target) {
      if (!isArmed()) {
        chase(mob, target)
        strike(mob, target)
      } else if (thrower.aim(target)) {
        shootAt(mob, target, 'trident')
        playSound(mob, 'entity.drowned.shoot')
      }
      const holdsStill = isArmed() && mob.position.distanceTo(target.position) <= TRIDENT.range
      if (target.fluid === 'water' && !holdsStill) swimsTo = target.position
    }

    return {
      think() {
        const target = chooseTarget(mob, isFairGame)
        mob.isAggressive = target !== null && (isArmed() || isFairGame(target))
        swimsTo = null
        if (target && mob.isAggressive) attack(target)
        else {
          thrower.rest()
          if (sky.isDay && !mob.fluid) seekWater(mob)
          wander(mob)
        }
        // At night it comes up, and from there it can make for the shore.
        if (!swimsTo && !sky.isDay && mob.position.y < seaLevel - 2) swimsTo = mob.position.offset(0, 1, 0)
      },
      move: () => (swimsTo && terrain.isUnderWater(mob.eye) ? swimTo(mob, swimsTo) : moveMob(mob)),
      looks: () => ({ living_entity_flags: Number(mob.isAggressive && isArmed()) }),
    }
  },
}
