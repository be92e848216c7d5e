// How monsters choose a target, follow it and strike it.

const { roll } = require('../chance')
const { grown, overlap, pitchTowards, yawTowards } = require('../geometry')
const { hurt } = require('../living/damage')
const { weaponOf } = require('../living/gear')
const { castRay } = require('../terrain/rays')
const { walkTo } = require('./walking')

const MEMORY_TICKS = { seen: 60, attacker: 300 }
const [REACH, TICKS_PER_BLOW] = [0.828, 20]
/** A thrower stops walking once it has seen its target for this long. */
const STEADYING_TICKS = 5

/** @type {(mob: Creature, other: Creature) => boolean} */
const sees = (mob, other) => !castRay(mob.world.terrain, mob.eye, other.eye)

/** @type {(mob: Mob, other: Creature, range?: number) => boolean} */
const isPrey = (mob, other, range = mob.species.range) =>
  other.isAlive &&
  other !== mob &&
  other.position.distanceTo(mob.position) <= range &&
  (other.kind === 'player' ? other.isMortal && mob.world.players.has(other) : mob.world.mobs.has(other))

/** @type {(mob: Mob, target: Creature | null) => void} */
function setTarget(mob, target) {
  if (mob.target && !target) mob.path = []
  mob.target = target
  mob.targetSeenAt = mob.world.age
}

/** @type {(mob: Mob) => Creature | null} whoever has just hurt it, if it can go after them */
function freshAttacker(mob) {
  const { lastAttack, world } = mob
  return lastAttack && world.age - lastAttack.age <= 1 && isPrey(mob, lastAttack.by) ? lastAttack.by : null
}

/**
 * Keeps to whoever hurt it last, or else to the nearest player that it has seen.
 * @param {Mob} mob
 * @param {(player: Creature) => boolean} wants whether it would start on a player unprovoked
 */
function chooseTarget(mob, wants = () => true) {
  const { world, lastAttack, position, species } = mob
  const attacker = freshAttacker(mob)
  if (attacker && !(species.keepsTarget && mob.target)) setTarget(mob, attacker)
  const looks = (world.age + mob.id) % 10 === 0
  if (mob.target) {
    if (looks && sees(mob, mob.target)) mob.targetSeenAt = world.age
    const memory = mob.target === lastAttack?.by ? MEMORY_TICKS.attacker : MEMORY_TICKS.seen
    if (!isPrey(mob, mob.target) || world.age - mob.targetSeenAt > memory) setTarget(mob, null)
  } else if (looks) {
    const nearest = [...world.players]
      .filter((player) => isPrey(mob, player, species.range * (player.sneaking ? 0.8 : 1)))
      .sort((a, b) => a.position.distanceTo(position) - b.position.distanceTo(position))
      .find((player) => wants(player) && sees(mob, player))
    setTarget(mob, nearest ?? null)
  }
  return mob.target
}

/** @type {(mob: Mob, target: Creature) => void} */
function face(mob, target) {
  mob.yaw = yawTowards(mob.position, target.position)
  mob.pitch = pitchTowards(mob.eye, target.eye)
}

/** @type {(mob: Mob, target: Creature, pace?: number) => void} */
function chase(mob, target, pace = 1) {
  const { age } = mob.world
  if (mob.path.length === 0) face(mob, target)
  const endsThere = () => (mob.path.at(-1) ?? mob.position).distanceTo(target.position) < 1
  if (age < mob.nextPlanAt || !(mob.onGround || mob.fluid) || endsThere()) return
  walkTo(mob, target.position.offset(0, 0.2, 0), pace)
  const isFar = mob.position.distanceTo(target.position) > 16
  mob.nextPlanAt = age + roll(4, 10) + (isFar ? 10 : 0) + (mob.path.length === 0 || (isFar && !endsThere()) ? 15 : 0)
}

/** @type {(mob: Mob, target: Creature) => boolean} */
const canStrike = (mob, target) => overlap(grown(mob.box, REACH, 0), target.box) && sees(mob, target)

/** @type {(mob: Mob, target: Creature) => void} if a blow is due, and it is near enough */
function strike(mob, target) {
  const { world, species, inventory } = mob
  if (world.age < mob.nextBlowAt || !canStrike(mob, target)) return
  mob.nextBlowAt = world.age + TICKS_PER_BLOW
  world.broadcast('animation', { entityId: mob.id, animation: 0 }, mob.viewers)
  const boost = weaponOf(inventory.held).damage - 1 + 3 * mob.levelOf('strength') - 4 * mob.levelOf('weakness')
  if (hurt(target, Math.max(0, species.damage + boost), 'mob_attack', mob)) species.afterBlow?.(mob, target)
}

/** Walks into range of a target, stands, and throws at a steady beat. */
class Thrower {
  #seenTicks = 0
  #ticksLeft = 0

  /**
   * @param {Mob} mob
   * @param {{range: number, interval: number}} habit
   */
  constructor(mob, habit) {
    this.mob = mob
    this.habit = habit
  }

  rest() {
    this.#seenTicks = 0
    this.#ticksLeft = 0
  }

  /** @type {(target: Creature) => boolean} whether a throw is due */
  aim(target) {
    const { mob, habit } = this
    this.#seenTicks = sees(mob, target) ? this.#seenTicks + 1 : 0
    const isPlaced = this.#seenTicks >= STEADYING_TICKS && mob.position.distanceTo(target.position) <= habit.range
    if (isPlaced) {
      mob.path = []
      face(mob, target)
    } else chase(mob, target)
    const isDue = --this.#ticksLeft === 0
    if (this.#ticksLeft <= 0) this.#ticksLeft = habit.interval
    return isDue && this.#seenTicks > 0
  }
}

module.exports = { sees, isPrey, setTarget, freshAttacker, chooseTarget, face, chase, canStrike, strike, Thrower }
