const { playSound } = require('../../protocol/sounds')
const { wander } = require('../animals')
const { explode } = require('../explosion')
const { chase, chooseTarget, sees } = require('../hunting')

/** It starts to swell within the first distance, and stops beyond the second. */
const [LIGHTS, CALMS] = [3, 7]
const [FUSE_TICKS, POWER] = [30, 3]

/** @type {import('../species').Monster} */
module.exports = {
  speed: 0.25,
  eye: 1.445,
  keepsTarget: true,
  drops: [['gunpowder', 0, 2]],

  mind(mob) {
    let fuse = 0
    let isSwelling = false
    return {
      think() {
        const target = chooseTarget(mob)
        const limit = isSwelling ? CALMS : LIGHTS
        isSwelling = target !== null && target.position.distanceTo(mob.position) < limit && sees(mob, target)
        mob.isAggressive = target !== null && !isSwelling
        if (!isSwelling) {
          fuse = Math.max(0, fuse - 1)
          return target ? chase(mob, target) : wander(mob, 0.8)
        }
        mob.path = []
        if (fuse === 0) playSound(mob, 'entity.creeper.primed', { pitch: 0.5 })
        if (++fuse >= FUSE_TICKS) explode(mob, POWER)
      },
      looks: () => ({ swell_dir: isSwelling ? 1 : -1 }),
    }
  },
}
