const { chance } = require('../../chance')
const { lookVector, yawTowards } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { wander } = require('../animals')
const { isInLight } = require('../daylight')
const { chase, chooseTarget, setTarget, strike } = require('../hunting')

/** Vanilla draws its lots in every second tick. These are the odds for each tick. */
const ODDS = { leap: 1 / 6, calmDown: 1 / 200 }
const LEAP = { nearest: 2, farthest: 4, speed: 0.4 }

/** @type {(mob: Mob, target: Creature) => void} */
function pounce(mob, target) {
  const distance = mob.position.distanceTo(target.position)
  if (!mob.onGround || distance < LEAP.nearest || distance > LEAP.farthest || !chance(ODDS.leap)) return
  const push = lookVector(yawTowards(mob.position, target.position), 0).scaled(LEAP.speed)
  mob.velocity = push.offset(mob.velocity.x * 0.2, LEAP.speed, mob.velocity.z * 0.2)
  mob.jolted = true
}

/** @type {import('../species').Monster} */
module.exports = {
  health: 16,
  speed: 0.3,
  eye: 0.65,
  climbsWalls: true,
  ignoresPoison: true,
  drops: [['string', 0, 2]],
  loot: (_, byPlayer) => (byPlayer && chance(1 / 3) ? [stackOf('spider_eye', 1)] : []),

  mind: (mob) => ({
    think() {
      if (mob.target && chance(ODDS.calmDown) && isInLight(mob)) setTarget(mob, null)
      const target = chooseTarget(mob, () => !isInLight(mob))
      mob.isAggressive = target !== null
      if (!target) return wander(mob, 0.8)
      chase(mob, target)
      // Where its path ends it heads straight on, which takes it up any wall in the way.
      if (mob.path.length === 0 && mob.position.distanceTo(target.position) > mob.size.width) mob.walkAhead()
      pounce(mob, target)
      strike(mob, target)
    },
    looks: () => ({ flags: Number(mob.isAgainstWall) }),
  }),
}
