const { breakUnsupportedAround } = require('../../breaking')
const { chance, roll, within } = require('../../chance')
const { MIN_Y, data } = require('../../game')
const { boxAt, lookVector } = require('../../geometry')
const { OFF_HAND } = require('../../inventory/inventory')
const { stackOf } = require('../../inventory/stacks')
const { hurt } = require('../../living/damage')
const { playSound } = require('../../protocol/sounds')
const { tagged } = require('../../protocol/tags')
const { AIR, blockState } = require('../../terrain/block-states')
const { castRay } = require('../../terrain/rays')
const { canStand } = require('../../terrain/support')
const { wander } = require('../animals')
const { feelsSun } = require('../daylight')
const { chase, face, freshAttacker, isPrey, sees, setTarget, strike } = require('../hunting')

const ANGRY_SPEED = 0.45
/** A stare angers it after the first of these. The sun drives it off only once its anger is as old as the second. */
const [STARE_TICKS, FRESH_ANGER_TICKS] = [5, 600]
/** Nearer than this it slips away from a stare. Farther than that it jumps towards its target every 30 ticks. */
const [TOO_NEAR, TOO_FAR, TICKS_PER_JUMP] = [4, 16, 30]
const ODDS = { take: 1 / 20, leave: 1 / 2000 }
const TELEPORTED = 46

/** @type {(other: Creature, mob: Mob) => boolean} */
function staresAt(other, mob) {
  if (other.kind !== 'player' || other.inventory.slots[OFF_HAND - 1]?.name === 'carved_pumpkin') return false
  const gap = mob.eye.minus(other.eye)
  return lookVector(other.yaw, other.pitch).dot(gap.unit()) > 1 - 0.025 / gap.norm() && sees(other, mob)
}

/** @type {(mob: Mob, spot: Vec3) => boolean} whether there was dry room on the ground under the spot */
function teleportTo(mob, spot) {
  const { world, size } = mob
  if (!world.isTicking(spot)) return false
  const feet = spot.offset(0, -(spot.y - Math.floor(spot.y)), 0)
  while (feet.y > MIN_Y && world.terrain.blockAt(feet.offset(0, -1, 0)).shapes.length === 0) feet.y--
  const isDry = [-1, 0, 1, 2].every((up) => !world.terrain.blockAt(feet.offset(0, up, 0)).fluid)
  if (feet.y <= MIN_Y || !isDry || !world.terrain.hasRoomFor(boxAt(feet, size.width, size.height))) return false
  playSound(mob, 'entity.enderman.teleport')
  mob.teleport(feet)
  mob.showStatus(TELEPORTED)
  return true
}

/** @param {Mob} mob */
const teleportAway = (mob) => teleportTo(mob, mob.position.offset(within(32), roll(-32, 31), within(32)))

/** @type {(mob: Mob, target: Creature) => boolean} */
function teleportTowards(mob, target) {
  const leap = target.eye
    .minus(mob.position.offset(0, mob.size.height / 2, 0))
    .unit()
    .scaled(TOO_FAR)
  return teleportTo(mob, mob.position.plus(leap).offset(within(4), roll(-8, 7), within(4)))
}

/** @param {Mob} mob */
function takeBlock({ world, position, traits }) {
  const place = position.offset(within(2), Math.random() * 3, within(2)).floored()
  const { name } = world.terrain.blockAt(place)
  if (!tagged('block', 'enderman_holdable')?.has(data.blocksByName[name].id)) return
  const level = position.floored().offset(0.5, place.y - Math.floor(position.y) + 0.5, 0.5)
  const hit = castRay(world.terrain, level, place.offset(0.5, 0.5, 0.5))
  if (hit && !hit.position.equals(place)) return
  world.terrain.setBlock(place, AIR)
  breakUnsupportedAround(world, place)
  traits.carried = name
}

/** @param {Mob} mob */
function leaveBlock({ world: { terrain }, position, traits }) {
  const place = position.offset(within(1), Math.random() * 2, within(1)).floored()
  const [block, ground] = [blockState(traits.carried), terrain.blockAt(place.offset(0, -1, 0))]
  if (!terrain.blockAt(place).isAir || !ground.fullCube || ground.name === 'bedrock') return
  if (canStand(block, place, terrain) && terrain.setBlock(place, block)) traits.carried = ''
}

class Enderman {
  #stareTicks = 0
  #wasStaredAt = false
  #angeredAt = -Infinity
  #farTicks = 0

  /** @param {Mob} mob */
  constructor(mob) {
    this.mob = mob
  }

  think() {
    const { mob } = this
    this.#shunHarm()
    this.#chooseTarget()
    mob.baseSpeed = mob.target ? ANGRY_SPEED : mob.species.speed
    mob.isAggressive = mob.target !== null
    if (mob.target) this.#attack(mob.target)
    else wander(mob)
    if (!mob.world.gameRules.mobGriefing) return
    if (!mob.traits.carried && chance(ODDS.take)) takeBlock(mob)
    else if (mob.traits.carried && chance(ODDS.leave)) leaveBlock(mob)
  }

  dodge() {
    for (let tries = 0; tries < 64; tries++) if (teleportAway(this.mob)) return
  }

  looks() {
    const { target, traits } = this.mob
    const carry_state = traits.carried ? blockState(traits.carried).id : 0
    return { creepy: target !== null, stared_at: this.#wasStaredAt, carry_state }
  }

  #shunHarm() {
    const { mob } = this
    const { sky, terrain, age } = mob.world
    const isWet = mob.fluid === 'water' || (sky.isRaining && terrain.isUnderOpenSky(mob.eye))
    if (isWet) hurt(mob, 1, 'drown')
    const isHurtByNature = isWet || (mob.lastHit?.age === age && mob.lastAttack?.age !== age)
    if (isHurtByNature && mob.isAlive && chance(0.9)) teleportAway(mob)
    if (age - this.#angeredAt < FRESH_ANGER_TICKS || !feelsSun(mob)) return
    setTarget(mob, null)
    teleportAway(mob)
  }

  #chooseTarget() {
    const { mob } = this
    if (mob.target && !isPrey(mob, mob.target)) setTarget(mob, null)
    const starer = mob.target ? null : [...mob.world.players].find((one) => isPrey(mob, one) && staresAt(one, mob))
    this.#stareTicks = starer ? this.#stareTicks + 1 : 0
    if (!mob.target) this.#wasStaredAt = Boolean(starer)
    const culprit = freshAttacker(mob) ?? (this.#stareTicks > STARE_TICKS ? starer : null)
    if (!culprit) return
    setTarget(mob, culprit)
    this.#angeredAt = mob.world.age
  }

  /** @param {Creature} target */
  #attack(target) {
    const { mob } = this
    const distance = mob.position.distanceTo(target.position)
    const isWatched = staresAt(target, mob)
    if (isWatched) this.#farTicks = 0
    else if (distance > TOO_FAR && ++this.#farTicks > TICKS_PER_JUMP && teleportTowards(mob, target)) this.#farTicks = 0
    if (isWatched && distance <= TOO_FAR) {
      mob.path = []
      face(mob, target)
      if (distance < TOO_NEAR) teleportAway(mob)
    } else {
      chase(mob, target)
      strike(mob, target)
    }
  }
}

/** @type {import('../species').Monster} */
module.exports = {
  health: 40,
  speed: 0.3,
  damage: 7,
  range: 64,
  eye: 2.55,
  stepHeight: 1,
  drops: [['ender_pearl', 0, 1]],
  loot: ({ traits }) => (traits.carried ? [stackOf(traits.carried, 1)] : []),
  mind: (mob) => new Enderman(mob),
}
