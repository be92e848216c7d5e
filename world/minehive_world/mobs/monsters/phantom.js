const { Vec3 } = require('vec3')
const { chance, pick, roll } = require('../../chance')
const { grown, lookVector, overlap, turnedTowards, yawTowards } = require('../../geometry')
const { stackOf } = require('../../inventory/stacks')
const { hurt } = require('../../living/damage')
const { playSound } = require('../../protocol/sounds')
const { isPrey, sees } = require('../hunting')
const { drift } = require('../walking')

const [SLOWEST, CRUISING, FASTEST] = [0.1, 0.2, 1.8]
const DEGREES_PER_TICK = 4
const [TICKS_BETWEEN_SEARCHES, TICKS_BEFORE_SWOOP] = [60, 10]
/** A hit this recent breaks off a swoop. */
const FLINCH_TICKS = 10
const BITE_EVENT = 1039

/** @type {(value: number, goal: number, step: number) => number} */
const approach = (value, goal, step) => value + Math.max(-step, Math.min(step, goal - value))

class Phantom {
  #speed = SLOWEST
  #ticksToSearch = 20
  #ticksToSwoop = 0
  #orbit = { angle: 0, radius: 0, height: 0, sense: 1 }

  /** @param {Mob} mob */
  constructor(mob) {
    this.mob = mob
    this.anchor = mob.position.offset(0, 5, 0)
    this.goal = this.anchor
    this.#startCircling()
  }

  think() {
    const { mob } = this
    if (mob.target && !(isPrey(mob, mob.target) && sees(mob, mob.target))) this.#breakOff()
    if (!mob.target) this.#search()
    if (!mob.target || --this.#ticksToSwoop > 0) return this.#circle()
    if (this.#ticksToSwoop === 0) playSound(mob, 'entity.phantom.swoop', { volume: 10 })
    this.#swoop(mob.target)
  }

  move() {
    const { mob } = this
    if (mob.isAgainstWall) {
      mob.yaw += 180
      this.#speed = SLOWEST
    }
    const gap = this.goal.minus(mob.position)
    const level = Math.hypot(gap.x, gap.z)
    if (level > 1e-5) {
      // It aims short of a goal that lies steeply above or below, and even away from it.
      const shortened = 1 - Math.abs(gap.y * 0.7) / level
      this.#flyAlong(new Vec3(gap.x * shortened, gap.y, gap.z * shortened))
    }
    drift(mob, mob.fluid ? 0.8 : 0.91)
  }

  /** @param {Vec3} course */
  #flyAlong(course) {
    const { mob } = this
    const yaw = turnedTowards(mob.yaw, yawTowards(mob.position, mob.position.plus(course)), DEGREES_PER_TICK)
    const isStraight = Math.abs(yaw - mob.yaw) < 3
    this.#speed = isStraight
      ? approach(this.#speed, FASTEST, 0.009 / this.#speed)
      : approach(this.#speed, CRUISING, 0.025)
    const climb = Math.atan2(course.y, Math.hypot(course.x, course.z))
    mob.yaw = yaw % 360
    mob.pitch = (climb * 180) / Math.PI
    const [ahead, share] = [lookVector(yaw, 0), course.unit().abs()]
    const wanted = new Vec3(ahead.x * share.x, Math.sin(climb) * share.y, ahead.z * share.z).scaled(this.#speed)
    mob.velocity = mob.velocity.scaled(0.8).plus(wanted.scaled(0.2))
  }

  #search() {
    const { mob } = this
    if (--this.#ticksToSearch > 0) return
    this.#ticksToSearch = TICKS_BETWEEN_SEARCHES
    const beat = grown(mob.box, 16, 64)
    const highest = [...mob.world.players]
      .sort((a, b) => b.position.y - a.position.y)
      .find((player) => isPrey(mob, player) && overlap(beat, player.box) && sees(mob, player))
    if (!highest) return
    mob.target = highest
    this.#ticksToSwoop = TICKS_BEFORE_SWOOP
    this.anchor = highest.position.offset(0, roll(20, 39), 0)
  }

  /** @param {Creature} target */
  #swoop(target) {
    const { mob } = this
    const { world, lastHit } = mob
    this.goal = target.position.offset(0, target.size.height / 2, 0)
    if (overlap(grown(mob.box, 0.2, 0.2), target.box)) {
      hurt(target, mob.species.damage, 'mob_attack', mob)
      const bite = { effectId: BITE_EVENT, location: mob.position.floored(), data: 0, global: false }
      world.broadcast('world_event', bite, mob.viewers)
      this.#breakOff()
    } else if (mob.isAgainstWall || (lastHit && world.age - lastHit.age < FLINCH_TICKS)) this.#breakOff()
  }

  #breakOff() {
    const { mob } = this
    const { x, z } = this.anchor.floored()
    mob.target = null
    this.anchor = new Vec3(x, mob.world.terrain.roofAt(x, z) + roll(11, 30), z)
    this.#startCircling()
  }

  #startCircling() {
    Object.assign(this.#orbit, { radius: 5 + Math.random() * 10, height: Math.random() * 9 - 4, sense: pick([1, -1]) })
    this.#advance()
  }

  #circle() {
    const { position, world } = this.mob
    const orbit = this.#orbit
    if (chance(1 / 350)) orbit.height = Math.random() * 9 - 4
    if (chance(1 / 250) && ++orbit.radius > 15) Object.assign(orbit, { radius: 5, sense: -orbit.sense })
    const up = Math.sign(this.goal.y - position.y)
    const isBlocked = !world.terrain.blockAt(position.offset(0, up, 0)).isAir
    if (isBlocked) orbit.height = up < 0 ? Math.max(1, orbit.height) : Math.min(-1, orbit.height)
    const strays = chance(1 / 450)
    if (strays) orbit.angle = Math.random() * 360
    if (isBlocked || strays || position.distanceTo(this.goal) < 2) this.#advance()
  }

  #advance() {
    const orbit = this.#orbit
    orbit.angle += 15 * orbit.sense
    this.goal = this.anchor.plus(lookVector(orbit.angle, 0).scaled(orbit.radius)).offset(0, orbit.height - 4, 0)
  }
}

/** @type {import('../species').Monster} */
module.exports = {
  range: 64,
  eye: 0.175,
  burnsByDay: true,
  letsSleep: true,
  loot: (_, byPlayer) => (byPlayer ? [stackOf('phantom_membrane', roll(0, 1))] : []),
  mind: (mob) => new Phantom(mob),
}
