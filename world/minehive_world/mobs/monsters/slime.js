const { chance, roll } = require('../../chance')
const { chunkKeyAt, turnedTowards, yawTowards } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { hurt } = require('../../living/damage')
const { playSound } = require('../../protocol/sounds')
const { brightnessAt } = require('../../terrain/light')
const { randomFor } = require('../../terrain/random')
const { isOnGround } = require('../habitats')
const { canStrike, chooseTarget, isPrey } = require('../hunting')
const { JUMP } = require('../walking')

/** It starts on nobody who is farther above or below it. */
const MOST_HEIGHT_APART = 4

/** @type {(mob: Mob) => void} It has no pause between blows: only a player's spell of immunity spaces them. */
function hurtWhoeverTouches(mob) {
  for (const player of mob.world.players) {
    if (isPrey(mob, player) && canStrike(mob, player) && hurt(player, mob.traits.size, 'mob_attack', mob))
      playSound(mob, 'entity.slime.attack')
  }
}

/** @type {(world: World, feet: Vec3) => boolean} */
function suitsSwampSlime(world, feet) {
  const isSwamp = feet.y > 50 && feet.y < 70 && world.terrain.biomeAt(feet).endsWith('swamp')
  return isSwamp && chance(world.sky.moonlight / 2) && brightnessAt(world, feet) <= roll(0, 7)
}

/** @type {(world: World, feet: Vec3) => boolean} one chunk in ten, in any light */
const suitsCaveSlime = ({ level }, feet) =>
  feet.y < 40 && chance(0.1) && randomFor(level.seed, 'slimes', chunkKeyAt(feet))() < 0.1

/** @param {Mob} mob */
function split(mob) {
  const { position, traits, size } = mob
  if (traits.size === 1) return
  for (let i = roll(2, 4) - 1; i >= 0; i--) {
    const place = position.offset((((i % 2) - 0.5) * size.width) / 2, 0.5, (((i >> 1) - 0.5) * size.width) / 2)
    mob.beget({ position: place.toArray(), yaw: roll(0, 359), traits: { ...traits, size: traits.size >> 1 } })
  }
}

/** @type {import('../species').Monster} */
module.exports = {
  /** Times the square of its size. */
  health: 1,
  eye: 0.325,
  letsSleep: true,
  loot: ({ traits }) => (traits.size === 1 ? [stackOf('slime_ball', roll(0, 2))] : []),

  spawnsAt: (world, feet) => isOnGround(world, feet) && (suitsSwampSlime(world, feet) || suitsCaveSlime(world, feet)),

  outfit({ localDifficulty }) {
    const growsMore = chance(Math.min(1, localDifficulty / 2 - 1) / 2)
    return { traits: { size: 2 ** Math.min(2, roll(0, 2) + Number(growsMore)) } }
  },

  mind(mob) {
    const { size } = mob.traits
    let heading = mob.yaw
    let [ticksToTurn, ticksToJump] = [0, 0]
    mob.baseSpeed = 0.2 + 0.1 * size
    return {
      think() {
        const target = chooseTarget(mob, ({ position }) => Math.abs(position.y - mob.position.y) <= MOST_HEIGHT_APART)
        if (target) heading = turnedTowards(mob.yaw, yawTowards(mob.position, target.position), 10)
        else if (--ticksToTurn <= 0) [heading, ticksToTurn] = [roll(0, 359), roll(40, 99)]
        mob.yaw = turnedTowards(mob.yaw, heading, 90)
        if (size > 1) hurtWhoeverTouches(mob)
        if (mob.onGround && !mob.fluid) {
          if (ticksToJump-- > 0) return
          ticksToJump = Math.floor(roll(10, 29) / (target && size > 1 ? 3 : 1))
          mob.velocity.y = JUMP
          mob.jolted = true
        }
        mob.walkAhead(mob.fluid ? 1.2 : 1)
      },
      looks: () => ({ size }),
      perish: () => split(mob),
    }
  },
}
