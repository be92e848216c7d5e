const { chance, roll } = require('../chance')
const { data } = require('../game')
const { grown, overlap, yawTowards } = require('../geometry')
const { OFF_HAND } = require('../inventory/inventory')
const { hurt } = require('../living/damage')
const { weaponOf } = require('../living/gear')
const { castRay } = require('../terrain/rays')
const { wander } = require('./animals')
const { explode } = require('./explosion')
const { walkTo } = require('./walking')

const ZOMBIE = { range: 35, damage: 3, reach: 0.828, ticksPerBlow: 20 }
const CREEPER = { range: 16, lights: 3, calms: 7, fuseTicks: 30, power: 3 }
const MEMORY_TICKS = { seen: 60, attacker: 300 }
const HELMET = OFF_HAND - 1

/** @type {(mob: Mob, other: Creature) => boolean} */
const sees = (mob, other) => !castRay(mob.world.terrain, mob.eye, other.eye)

/** @type {(mob: Mob, other: Creature, range: number) => boolean} */
const isPrey = (mob, other, range) =>
  other.isAlive &&
  other.position.distanceTo(mob.position) <= range &&
  (other.kind === 'player' ? other.isMortal && mob.world.players.has(other) : mob.world.mobs.has(other))

/**
 * Keeps to whoever hurt it last, or else to the nearest player that it has seen.
 * @param {Mob} mob
 * @param {number} range
 */
function chooseTarget(mob, range) {
  const { world, lastAttack, position } = mob
  if (lastAttack && world.age - lastAttack.age <= 1 && isPrey(mob, lastAttack.by, range)) {
    mob.target = lastAttack.by
    mob.targetSeenAt = world.age
  }
  const looks = (world.age + mob.id) % 10 === 0
  if (mob.target) {
    if (looks && sees(mob, mob.target)) mob.targetSeenAt = world.age
    const memory = mob.target === lastAttack?.by ? MEMORY_TICKS.attacker : MEMORY_TICKS.seen
    if (isPrey(mob, mob.target, range) && world.age - mob.targetSeenAt <= memory) return
    mob.target = null
    mob.path = []
  } else if (looks) {
    mob.target =
      [...world.players]
        .filter((player) => isPrey(mob, player, range * (player.sneaking ? 0.8 : 1)))
        .sort((a, b) => a.position.distanceTo(position) - b.position.distanceTo(position))
        .find((player) => sees(mob, player)) ?? null
    mob.targetSeenAt = world.age
  }
}

/** @type {(mob: Mob, target: Creature) => void} */
function chase(mob, target) {
  const { age } = mob.world
  if (mob.path.length === 0) mob.yaw = yawTowards(mob.position, target.position)
  const endsThere = () => (mob.path.at(-1) ?? mob.position).distanceTo(target.position) < 1
  if (age < mob.nextPlanAt || !(mob.onGround || mob.fluid) || endsThere()) return
  walkTo(mob, target.position.offset(0, 0.2, 0), 1)
  const isFar = mob.position.distanceTo(target.position) > 16
  mob.nextPlanAt = age + roll(4, 10) + (isFar ? 10 : 0) + (mob.path.length === 0 || (isFar && !endsThere()) ? 15 : 0)
}

/** @param {Mob} mob */
function catchSun(mob) {
  const { sky, terrain } = mob.world
  if (!chance(0.04) || !sky.isDay || sky.isRaining || mob.fluid || mob.inventory.slots[HELMET]) return
  if (terrain.isUnderOpenSky(mob.eye)) mob.ignite(160)
}

/** @param {Mob} mob */
function zombie(mob) {
  const { world } = mob
  catchSun(mob)
  chooseTarget(mob, ZOMBIE.range)
  const { target } = mob
  if (!target) return wander(mob)
  chase(mob, target)
  if (world.age < mob.nextBlowAt || !overlap(grown(mob.box, ZOMBIE.reach, 0), target.box) || !sees(mob, target)) return
  mob.nextBlowAt = world.age + ZOMBIE.ticksPerBlow
  world.broadcast('animation', { entityId: mob.id, animation: 0 }, mob.viewers)
  hurt(target, ZOMBIE.damage + weaponOf(mob.inventory.held).damage - 1, 'mob_attack', mob)
}

/** @param {Mob} mob */
function hiss({ world, position, viewers }) {
  // minecraft-data counts sounds from 1.
  const sound = { soundId: /** @type {any} */ (data).soundsByName['entity.creeper.primed'].id - 1 }
  const fields = { sound, soundCategory: 'hostile', ...position.scaled(8).floored(), volume: 1, pitch: 0.5, seed: 0n }
  world.broadcast('sound_effect', fields, viewers)
}

/** @param {Mob} mob */
function creeper(mob) {
  chooseTarget(mob, CREEPER.range)
  const { target } = mob
  const limit = mob.isSwelling ? CREEPER.calms : CREEPER.lights
  mob.isSwelling = target !== null && target.position.distanceTo(mob.position) < limit && sees(mob, target)
  if (!mob.isSwelling) {
    mob.fuse = Math.max(0, mob.fuse - 1)
    return target ? chase(mob, target) : wander(mob, 0.8)
  }
  mob.path = []
  if (mob.fuse === 0) hiss(mob)
  if (++mob.fuse >= CREEPER.fuseTicks) explode(mob, CREEPER.power)
}

module.exports = { zombie, creeper }
