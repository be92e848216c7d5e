const { chance } = require('../../chance')
const { lookVector } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { playSound } = require('../../protocol/sounds')
const { shootAt } = require('../../projectiles/launching')
const { wander } = require('../animals')
const { findRefuge, hasHelmet, isInSun } = require('../daylight')
const { chase, chooseTarget, face, sees, strike } = require('../hunting')
const { walkTo } = require('../walking')

const BOW_RANGE = 15
const DRAW_TICKS = 20
/** It circles a target that it has seen for this long, and may change direction as often. */
const CIRCLING_TICKS = 20
/** It keeps its bow drawn for this long after it has lost sight. */
const PATIENCE_TICKS = 60

class Archer {
  /** Counts up while it sees its target, and down while it does not. */
  #sight = 0
  #restTicks = 0
  /** @type {number | null} */
  #drawnTicks = null
  #forwards = true
  #leftwards = false

  /** @param {Mob} mob */
  constructor(mob) {
    this.mob = mob
  }

  think() {
    const { mob } = this
    const target = chooseTarget(mob)
    mob.isAggressive = target !== null
    if (target && mob.inventory.held?.name === 'bow') {
      const isSeen = sees(mob, target)
      this.#sight = isSeen ? Math.max(0, this.#sight) + 1 : Math.min(0, this.#sight) - 1
      this.#takePosition(target)
      this.#workBow(target)
    } else {
      this.#sight = this.#restTicks = 0
      this.#drawnTicks = null
      if (target) {
        chase(mob, target, 1.2)
        strike(mob, target)
      } else if (!fleeSun(mob)) wander(mob)
    }
    keepToShade(mob)
  }

  looks() {
    return { living_entity_flags: Number(this.#drawnTicks !== null) }
  }

  /** @param {Creature} target */
  #takePosition(target) {
    const { mob } = this
    const share = mob.position.distanceSquared(target.position) / BOW_RANGE ** 2
    if (share > 1 || this.#sight < CIRCLING_TICKS) return chase(mob, target)
    if (this.#sight % CIRCLING_TICKS === 0) {
      if (chance(0.3)) this.#leftwards = !this.#leftwards
      if (chance(0.3)) this.#forwards = !this.#forwards
    }
    if (share > 0.75 || share < 0.25) this.#forwards = share > 0.75
    mob.path = []
    face(mob, target)
    const turn = (this.#forwards ? 45 : 135) * (this.#leftwards ? -1 : 1)
    mob.stride = { input: lookVector(mob.yaw + turn, 0).scaled(Math.SQRT1_2), speed: mob.speed / 4 }
  }

  /** @param {Creature} target */
  #workBow(target) {
    const { mob } = this
    const { rest, hardRest, effect } = mob.species.archery
    if (this.#drawnTicks === null) {
      if (--this.#restTicks <= 0 && this.#sight >= -PATIENCE_TICKS) this.#drawnTicks = 0
    } else if (this.#sight < -PATIENCE_TICKS) {
      this.#drawnTicks = null
    } else if (++this.#drawnTicks >= DRAW_TICKS && this.#sight > 0) {
      this.#drawnTicks = null
      this.#restTicks = mob.world.difficulty === 'hard' ? hardRest : rest
      shootAt(mob, target, 'arrow', effect)
      playSound(mob, 'entity.skeleton.shoot')
    }
  }
}

/** @type {(mob: Mob) => boolean} whether it is burning in the sun, and so looks for shade */
function fleeSun(mob) {
  if (mob.fireTicks <= 0 || hasHelmet(mob) || !isInSun(mob)) return false
  const { terrain, age } = mob.world
  if (mob.path.length > 0 || age < mob.nextPlanAt) return true
  const shade = findRefuge(mob, (place) => !terrain.isUnderOpenSky(place) && !terrain.blockAt(place).opaque)
  if (shade) walkTo(mob, shade, 1)
  mob.nextPlanAt = age + (shade ? 20 : 2)
  return true
}

/** @param {Mob} mob */
function keepToShade(mob) {
  const { path, world } = mob
  if (path.length === 0 || !world.sky.isDay || hasHelmet(mob) || isInSun(mob)) return
  if (world.terrain.isUnderOpenSky(path[0])) mob.path = []
}

/** @type {import('../species').Monster} */
module.exports = {
  speed: 0.25,
  eye: 1.74,
  burnsByDay: true,
  drops: [
    ['arrow', 0, 2],
    ['bone', 0, 2],
  ],
  outfit: () => ({ slots: [stackOf('bow', 1)] }),
  mind: (mob) => new Archer(mob),
}
