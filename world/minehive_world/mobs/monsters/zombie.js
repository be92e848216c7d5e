const { chance, pick } = require('../../chance')
const { grown, overlap } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { wander } = require('../animals')
const { chase, chooseTarget, freshAttacker, setTarget, strike } = require('../hunting')

/** With its head under water it starts to turn after the first of these, and has turned after the second. */
const DROWNING_TICKS = { starts: 600, ends: 900 }

/** @param {Mob} mob */
function alertOthers(mob) {
  const attacker = freshAttacker(mob)
  if (!attacker) return
  const earshot = grown(mob.box, mob.species.range, 10)
  for (const other of mob.world.mobs) {
    if (other.type === mob.type && !other.target && overlap(earshot, other.box)) setTarget(other, attacker)
  }
}

/** @type {import('../species').Monster} */
module.exports = {
  armour: 2,
  speed: 0.23,
  damage: 3,
  range: 35,
  eye: 1.74,
  burnsByDay: true,
  babyShare: 0.05,
  drownsInto: 'drowned',
  drops: [['rotten_flesh', 0, 2]],
  loot: (_, byPlayer) => (byPlayer && chance(0.025) ? [stackOf(pick(['iron_ingot', 'carrot', 'potato']), 1)] : []),

  outfit({ difficulty }) {
    const isArmed = chance(difficulty === 'hard' ? 0.05 : 0.01)
    return { slots: isArmed ? [stackOf(chance(1 / 3) ? 'iron_sword' : 'iron_shovel', 1)] : [] }
  },

  mind(mob) {
    const { drownsInto } = mob.species
    let soakedTicks = 0
    const isTurning = () => drownsInto !== undefined && soakedTicks >= DROWNING_TICKS.starts
    return {
      think() {
        soakedTicks = isTurning() || (mob.fluid && mob.world.terrain.isUnderWater(mob.eye)) ? soakedTicks + 1 : 0
        if (drownsInto && soakedTicks >= DROWNING_TICKS.ends) return mob.turnInto(drownsInto)
        alertOthers(mob)
        const target = chooseTarget(mob)
        mob.isAggressive = target !== null
        if (!target) return wander(mob)
        chase(mob, target)
        strike(mob, target)
      },
      looks: () => ({ drowned_conversion: isTurning() }),
    }
  },
}
