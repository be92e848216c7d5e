// A fishing rod's bobber: its flight, the wait for a bite, and the catch.

const { Vec3 } = require('vec3')
const { chance, pick, pickWeighted, roll } = require('../chance')
const { DroppedItem } = require('../dropped-item')
const { grown, lookVector } = require('../geometry')
const { OFF_HAND } = require('../inventory/inventory')
const { stackOf } = require('../inventory/stacks')
const { wear } = require('../living/gear')
const { slide } = require('../physics')
const { Projectile } = require('./projectile')

const [GRAVITY, DRAG, SURFACE] = [0.03, 0.92, 8 / 9]
const LINE_BLOCKS = 32
const BEACHED_TICKS = 1200
const TREASURE = ['name_tag', 'saddle', 'bow', 'fishing_rod', 'enchanted_book', 'nautilus_shell']

/** @type {(weights: Record<string, number>) => string} */
function byWeight(weights) {
  const total = Object.values(weights).reduce((sum, weight) => sum + weight)
  return pickWeighted(Object.entries(weights).map(([name, weight]) => ({ name, chance: weight / total }))).name
}

/** @type {(isOpenWater: boolean) => Stack} */
function drawCatch(isOpenWater) {
  const kind = byWeight({ fish: 85, junk: 10, treasure: isOpenWater ? 5 : 0 })
  if (kind === 'treasure') return stackOf(pick(TREASURE), 1)
  if (kind === 'fish') return stackOf(byWeight({ cod: 60, salmon: 25, pufferfish: 13, tropical_fish: 2 }), 1)
  const common = ['leather_boots', 'leather', 'bone', 'potion', 'bowl', 'tripwire_hook', 'rotten_flesh']
  const rest = { lily_pad: 17, string: 5, stick: 5, fishing_rod: 2, ink_sac: 1 }
  const junk = byWeight({ ...Object.fromEntries(common.map((name) => [name, 10])), ...rest })
  return junk === 'potion' ? { ...stackOf(junk, 1), potion: 'water' } : stackOf(junk, junk === 'ink_sac' ? 10 : 1)
}

/** @type {(terrain: Terrain, cell: Vec3) => boolean} whether two layers of water lie under two of air, five blocks across */
function isOpenWater(terrain, cell) {
  const steps = [-2, -1, 0, 1, 2]
  /** @type {(dx: number, dy: number, dz: number) => boolean} */
  function suits(dx, dy, dz) {
    const { name, isAir, fluid, isSource, shapes } = terrain.blockAt(cell.offset(dx, dy, dz))
    return dy > 0 ? isAir || name === 'lily_pad' : fluid === 'water' && isSource && shapes.length === 0
  }
  return steps.every((dx) => steps.every((dz) => [-1, 0, 1, 2].every((dy) => suits(dx, dy, dz))))
}

class Bobber extends Projectile {
  /** Until a fish comes near, until it bites, and until it is gone again. */
  ticks = { lured: 0, hooked: 0, nibble: 0 }
  #isAfloat = false
  #beachedTicks = 0

  /** @param {Player} angler */
  constructor(angler) {
    const ahead = lookVector(angler.yaw, 0)
    const way = ahead.offset(0, Math.max(-5, Math.min(5, -Math.tan((angler.pitch * Math.PI) / 180))), 0)
    const velocity = way
      .toArray()
      .map((part) => part * (0.6 / way.norm() + 0.5 + (Math.random() - Math.random()) * 0.0103365))
    const position = angler.eye.plus(ahead.scaled(0.3)).toArray()
    super(angler.world, { type: 'fishing_bobber', position, velocity, load: {} }, angler)
    this.angler = angler
  }

  tick() {
    const { world, angler, position } = this
    const hasRod = [angler.inventory.held, angler.inventory.slots[OFF_HAND]].some(
      (held) => held?.name === 'fishing_rod',
    )
    const isHeld =
      hasRod && angler.isAlive && world.players.has(angler) && angler.position.distanceTo(position) <= LINE_BLOCKS
    this.#beachedTicks = this.onGround ? this.#beachedTicks + 1 : 0
    if (!isHeld || this.#beachedTicks >= BEACHED_TICKS) return world.remove(this)
    const isWet = world.terrain.blockAt(position).fluid === 'water'
    const { x, y, z } = this.velocity
    if (isWet && !this.#isAfloat) {
      Object.assign(this, { velocity: new Vec3(0.3 * x, 0.2 * y, 0.3 * z), jolted: true })
      this.#isAfloat = true
      return
    }
    let velocity = this.velocity
    if (this.#isAfloat) {
      const height = position.y + y - Math.floor(position.y) - (isWet ? SURFACE : 0)
      velocity = new Vec3(0.9 * x, y - height * Math.random() * 0.2, 0.9 * z)
      if (isWet) this.#waitForFish()
    }
    if (!isWet) velocity = velocity.offset(0, -GRAVITY, 0)
    const { box } = this
    const span = Math.ceil(velocity.norm())
    const kept = slide(this, velocity, world.terrain.obstaclesIn(grown(box, span, span)))
    const hasLanded = !this.#isAfloat && (this.onGround || kept.x !== velocity.x || kept.z !== velocity.z)
    this.velocity = kept.scaled(hasLanded ? 0 : DRAG)
  }

  #waitForFish() {
    const { world, ticks } = this
    const seesSky = world.terrain.isUnderOpenSky(this.position.offset(0, 1, 0))
    const pace = 1 + Number(seesSky && world.sky.isRaining && chance(0.25)) - Number(!seesSky && chance(0.5))
    if (ticks.nibble > 0) ticks.nibble--
    else if (ticks.hooked > 0) {
      ticks.hooked -= pace
      if (ticks.hooked <= 0) ticks.nibble = roll(20, 40)
    } else if (ticks.lured > 0) {
      ticks.lured -= pace
      if (ticks.lured <= 0) ticks.hooked = roll(20, 80)
    } else ticks.lured = roll(100, 600)
    this.load.isBiting = ticks.nibble > 0
  }

  /** @param {number} slot of the rod */
  reelIn(slot) {
    const { world, angler, position } = this
    if (this.ticks.nibble > 0) {
      const gap = angler.position.minus(position)
      const velocity = gap.scaled(0.1).offset(0, Math.sqrt(gap.norm()) * 0.08, 0)
      const stack = drawCatch(isOpenWater(world.terrain, position.floored()))
      new DroppedItem(world, { stack, position: position.clone(), velocity, pickupDelay: 0 })
    }
    wear(angler, slot, this.onGround ? 2 : Number(this.ticks.nibble > 0))
    world.remove(this)
  }
}

exports.Bobber = Bobber
