const { Vec3 } = require('vec3')
const { roll } = require('../../chance')
const { grown, overlap } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { hurt } = require('../../living/damage')
const { spitFire } = require('../../projectiles/fireball')
const { blockLightAt } = require('../../terrain/light')
const { wander } = require('../animals')
const { chooseTarget, face, freshAttacker, sees, setTarget } = require('../hunting')

const TICKS = { charging: 60, betweenShots: 6, resting: 100, betweenBlows: 20, newHeight: 100, pursuit: 5 }
const [SHOTS, ARMS_LENGTH, BRIGHTEST] = [3, 2, 11]
const [RISE, SINKING_DRAG] = [0.3, 0.6]
/** How far above its own eyes it lets those of its target be, give or take. */
const HEIGHT = { usual: 0.5, spread: 6.891 }
const ALARM_HEIGHT = 10

class Blaze {
  /** 0 at rest, 1 while it charges, and then one more with each shot. */
  #stage = 0
  #ticksLeft = 0
  #unseenTicks = 0
  #allowedHeight = HEIGHT.usual
  #heightTicks = 0

  /** @param {Mob} mob */
  constructor(mob) {
    this.mob = mob
  }

  think() {
    const { mob } = this
    const { sky, terrain } = mob.world
    if (mob.fluid === 'water' || (sky.isRaining && terrain.isUnderOpenSky(mob.eye))) hurt(mob, 1, 'drown')
    if (!mob.onGround && mob.velocity.y < 0) mob.velocity.y *= SINKING_DRAG
    this.#raiseAlarm()
    const target = chooseTarget(mob)
    if (--this.#heightTicks <= 0) {
      this.#heightTicks = TICKS.newHeight
      this.#allowedHeight = HEIGHT.usual + (Math.random() - Math.random()) * HEIGHT.spread
    }
    if (!target) {
      this.#stage = this.#unseenTicks = 0
      return wander(mob)
    }
    mob.path = []
    this.#attack(target)
    if (target.eye.y > mob.eye.y + this.#allowedHeight)
      mob.velocity = mob.velocity.plus(new Vec3(0, (RISE - mob.velocity.y) * RISE, 0))
  }

  looks() {
    return { flags: Number(this.#stage > 0) }
  }

  #raiseAlarm() {
    const { mob } = this
    const attacker = freshAttacker(mob)
    if (!attacker) return
    const earshot = grown(mob.box, mob.species.range, ALARM_HEIGHT)
    for (const other of mob.world.mobs) {
      if (other.type === mob.type && !other.target && overlap(earshot, other.box)) setTarget(other, attacker)
    }
  }

  /** @param {Creature} target */
  #attack(target) {
    const { mob } = this
    const isSeen = sees(mob, target)
    const isNear = mob.position.distanceTo(target.position) < ARMS_LENGTH
    this.#unseenTicks = isSeen ? 0 : this.#unseenTicks + 1
    this.#ticksLeft--
    if (isSeen && this.#ticksLeft <= 0 && isNear) {
      this.#ticksLeft = TICKS.betweenBlows
      hurt(target, mob.species.damage, 'mob_attack', mob)
    } else if (isSeen && this.#ticksLeft <= 0) {
      this.#stage = this.#stage > SHOTS ? 0 : this.#stage + 1
      this.#ticksLeft = [TICKS.resting, TICKS.charging][this.#stage] ?? TICKS.betweenShots
      if (this.#stage > 1) spitFire(mob, target)
    }
    const isClosing = isNear ? isSeen : !isSeen && this.#unseenTicks < TICKS.pursuit
    if (isSeen || isClosing) face(mob, target)
    if (isClosing) mob.walkAhead()
  }
}

/** @type {import('../species').Monster} */
module.exports = {
  damage: 6,
  range: 48,
  speed: 0.23,
  eye: 1.53,
  isFireproof: true,
  bearsLight: ({ terrain }, feet) => blockLightAt(terrain, feet) <= BRIGHTEST,
  loot: (_, byPlayer) => (byPlayer ? [stackOf('blaze_rod', roll(0, 1))] : []),
  mind: (mob) => new Blaze(mob),
}
