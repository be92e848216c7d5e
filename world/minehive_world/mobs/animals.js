const { Vec3 } = require('vec3')
const { chance, roll } = require('../chance')
const { lookVector, yawTowards } = require('../geometry')
const { DAMAGE_TYPES } = require('../living/damage-types')
const { court, followFood, holdsFoodOf, live } = require('./husbandry')
const { walkTo } = require('./walking')

/** An animal that is hurt starts new runs for this long. */
const PANIC_TICKS = 40
const LONELY_TICKS = 100
const SHY_BLOCKS = 8
const FLIGHT_BLOCKS = 16

/** @type {(mob: Mob, range: number, pace: number) => void} */
const walkAnywhere = (mob, range, pace) =>
  walkTo(mob, mob.position.offset(roll(-range, range), 0, roll(-range, range)), pace)

/**
 * Strolls now and then, while a player is near enough to see it.
 * @param {Mob} mob
 */
function wander(mob, pace = 1) {
  if (mob.path.length === 0 && mob.lonelyTicks < LONELY_TICKS && chance(1 / 120)) walkAnywhere(mob, 10, pace)
}

/** @param {Mob} mob */
function graze(mob) {
  const { lastHit, world, species } = mob
  live(mob)
  const panics = lastHit && world.age - lastHit.age < PANIC_TICKS && DAMAGE_TYPES[lastHit.type].is('panic_causes')
  if (panics) {
    if (mob.path.length === 0 || mob.pace !== species.panicPace) walkAnywhere(mob, 5, species.panicPace)
  } else if (!court(mob) && !followFood(mob)) wander(mob, species.strollPace)
}

/**
 * Grazes, but runs from a player who comes near, as a rabbit does.
 * @param {Mob} mob
 */
function shy(mob) {
  const { position, species, world } = mob
  graze(mob)
  if (mob.path.length > 0 && mob.pace === species.panicPace) return
  const threat = [...world.players].find(
    (player) =>
      player.isAlive && /survival|adventure/.test(player.gameMode) && player.position.distanceTo(position) < SHY_BLOCKS,
  )
  if (!threat || holdsFoodOf(threat, mob)) return
  // Anywhere within a quarter turn of straight away, as in vanilla.
  const away = lookVector(yawTowards(threat.position, position) + roll(-90, 90), 0)
  const refuge = position.plus(away.scaled(Math.sqrt(Math.random()) * FLIGHT_BLOCKS))
  walkTo(mob, refuge, species.panicPace)
}

/** @param {Mob} mob */
function swim(mob) {
  const { position, world } = mob
  if (mob.fluid !== 'water' || !chance(1 / 20)) return
  const stroke = new Vec3(Math.random() - 0.5, (Math.random() - 0.35) / 2, Math.random() - 0.5).scaled(0.6)
  const destination = position.plus(stroke.scaled(5))
  if (!world.terrain.isUnderWater(destination.offset(0, 0.5, 0))) return
  mob.velocity = stroke
  mob.yaw = yawTowards(position, destination)
}

module.exports = { wander, graze, shy, swim }
