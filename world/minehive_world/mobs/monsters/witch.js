const { chance, pick, roll } = require('../../chance')
const { stackOf } = require('../../inventory/stacks')
const { applyPotion } = require('../../living/potions')
const { throwPotion } = require('../../projectiles/launching')
const { playSound } = require('../../protocol/sounds')
const { wander } = require('../animals')
const { Thrower, chooseTarget } = require('../hunting')

/** @typedef {import('../../inventory/potions').Potion} Potion */

const SPLASH = { range: 10, interval: 60 }
const DRINKING_TICKS = 32
/** Sticks are twice as likely as the rest. */
const POCKETS = ['glowstone_dust', 'sugar', 'spider_eye', 'glass_bottle', 'gunpowder', 'stick', 'stick']

/** @type {(mob: Mob) => Potion | null} */
function potionToDrink(mob) {
  const { target, world, position } = mob
  const isDiving = mob.fluid === 'water' && world.terrain.isUnderWater(mob.eye)
  if (isDiving && !mob.levelOf('water_breathing') && chance(0.15)) return 'water_breathing'
  if (mob.fireTicks > 0 && !mob.levelOf('fire_resistance') && chance(0.15)) return 'fire_resistance'
  if (mob.health < mob.maxHealth && chance(0.05)) return 'healing'
  return target && target.position.distanceTo(position) > 11 && !mob.levelOf('speed') && chance(0.5)
    ? 'swiftness'
    : null
}

/** @type {(mob: Mob, target: Creature) => Potion} */
function potionToThrow(mob, target) {
  const distance = mob.position.xzDistanceTo(target.position)
  if (distance >= 8 && !target.levelOf('slowness')) return 'slowness'
  if (target.health >= 8 && !target.levelOf('poison')) return 'poison'
  return distance <= 3 && !target.levelOf('weakness') && chance(0.25) ? 'weakness' : 'harming'
}

/** @type {import('../species').Monster} */
module.exports = {
  health: 26,
  speed: 0.25,
  eye: 1.62,
  magicShare: 0.15,
  drops: [['redstone', 4, 8]],
  loot: () => Array.from({ length: roll(1, 3) }, () => stackOf(pick(POCKETS), roll(0, 2))),

  mind(mob) {
    const { inventory } = mob
    const thrower = new Thrower(mob, SPLASH)
    let sips = 0

    function drink() {
      const held = inventory.held?.potion
      const wanted = !held && potionToDrink(mob)
      if (wanted) {
        inventory.held = { ...stackOf('potion', 1), potion: wanted }
        playSound(mob, 'entity.witch.drink')
      } else if (held && ++sips > DRINKING_TICKS) {
        sips = 0
        inventory.held = null
        applyPotion(mob, held)
      }
      // Drinking takes 0.25 off its speed, which is all of it.
      mob.baseSpeed = inventory.held?.potion ? 0 : mob.species.speed
    }

    return {
      think() {
        drink()
        const target = chooseTarget(mob)
        if (!target) {
          thrower.rest()
          wander(mob)
        } else if (thrower.aim(target) && !inventory.held?.potion) {
          throwPotion(mob, target, potionToThrow(mob, target))
          playSound(mob, 'entity.witch.throw')
        }
      },
      looks: () => ({ using_item: Boolean(inventory.held?.potion) }),
    }
  },
}
