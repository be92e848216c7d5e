const { chance, roll } = require('../chance')
const { OFF_HAND } = require('../inventory/inventory')
const { brightnessAt } = require('../terrain/light')

const HELMET = OFF_HAND - 1
/** From this level up, spiders are calm and the sun burns. */
const BRIGHT = 12
const BURNING_TICKS = 160

/** @param {Mob} mob */
const isInLight = ({ world, eye }) => brightnessAt(world, eye.floored()) >= BRIGHT

/** @param {Mob} mob */
const isInSun = ({ world, eye }) => world.sky.isDay && world.terrain.isUnderOpenSky(eye)

/** @type {(mob: Mob) => boolean} true in one tick of 25 under a noon sky, and in fewer under a lower sun */
function feelsSun(mob) {
  const share = 1 - mob.world.sky.darkness / 15
  const glare = share / (4 - 3 * share)
  return glare > 0.5 && chance((glare - 0.4) / 15) && isInSun(mob)
}

/** @param {Mob} mob */
const hasHelmet = (mob) => mob.inventory.slots[HELMET] !== null

/** @param {Mob} mob */
function catchSun(mob) {
  if (!mob.world.sky.isRaining && !mob.fluid && !hasHelmet(mob) && feelsSun(mob)) mob.ignite(BURNING_TICKS)
}

/**
 * Tries ten blocks nearby, as a mob does that looks for shade or water.
 * @param {Mob} mob
 * @param {(place: Vec3) => boolean} shelters
 */
const findRefuge = ({ position }, shelters) =>
  Array.from({ length: 10 }, () => position.offset(roll(-10, 9), roll(-3, 2), roll(-10, 9))).find(shelters)

module.exports = { isInLight, isInSun, feelsSun, hasHelmet, catchSun, findRefuge }
