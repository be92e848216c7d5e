const { randomUUID } = require('node:crypto')
const { data } = require('../game')
const { lookVector } = require('../geometry')
const { Living } = require('../living/living')
const { speciesOf } = require('./species')

/** @typedef {import('../living/living').LivingRecord & {type: string, uuid?: string, traits?: Partial<Traits>}} MobRecord */
/** @typedef {typeof PLAIN} Traits */

const PLAIN = {
  noAi: false,
  /** It never despawns. */
  persistent: false,
  invulnerable: false,
  customName: '',
  /** @type {string[]} */
  tags: [],
  /** Below zero for a baby, and above zero for a parent that rests. An animal's runs towards zero. */
  age: 0,
  /** For how many more ticks it looks for a mate. */
  love: 0,
  /** Until a hen lays; 0 until that is drawn. */
  eggTicks: 0,
  colour: 0,
  sheared: false,
  /** A slime's: 1, 2 or 4, unless it was summoned. */
  size: 1,
  /** The block that an enderman holds. */
  carried: '',
  /** @type {import('../trading/career').Career | null} a villager's */
  career: null,
}

const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')

class Mob extends Living {
  kind = /** @type {const} */ ('mob')
  /** @type {Vec3[]} the places that it is walking through */
  path = []
  /** How many times its speed it walks at. */
  pace = 1
  /** When it gives up on the next place of its path. */
  pathDeadline = 0
  /** @type {Creature | null} */
  target = null
  targetSeenAt = 0
  nextPlanAt = 0
  nextBlowAt = 0
  nextHopAt = 0
  /** @type {{input: Vec3, speed: number} | null} how it walks in this tick, without a path */
  stride = null
  isAgainstWall = false
  isAggressive = false
  /** Ticks since a player was last near. */
  lonelyTicks = 0

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {MobRecord} record
   */
  constructor(world, record) {
    const species = speciesOf(record.type)
    const traits = { ...PLAIN, ...record.traits }
    super(world, record, species.health * traits.size ** 2)
    this.type = record.type
    this.species = species
    this.uuid = record.uuid ?? randomUUID()
    this.traits = traits
    this.baseSpeed = species.speed
    /** @type {import('./species').Mind} */
    this.mind = species.mind(this)
    world.mobs.add(this)
  }

  /** @returns {MobRecord} */
  toRecord() {
    return { ...super.toRecord(), type: this.type, uuid: this.uuid, traits: this.traits }
  }

  get name() {
    return this.traits.customName || data.entitiesByName[this.type].displayName
  }

  get isBaby() {
    return this.traits.age < 0
  }

  /** The wool that it carries, if any. */
  get wool() {
    return this.type === 'sheep' && !this.traits.sheared ? `${COLOURS[this.traits.colour]}_wool` : null
  }

  get size() {
    const { width, height } = data.entitiesByName[this.type]
    const scale = this.isBaby ? 0.5 : this.traits.size
    return { width: Number(width) * scale, height: Number(height) * scale, eye: this.species.eye * scale }
  }

  /** Vanilla's movement speed attribute, with all that changes it. */
  get speed() {
    const byEffects = (1 + 0.2 * this.levelOf('speed')) * Math.max(0, 1 - 0.15 * this.levelOf('slowness'))
    return this.baseSpeed * byEffects * (this.isBaby && this.species.isMonster ? 1.5 : 1)
  }

  get mayDespawn() {
    return this.species.isMonster && !this.traits.persistent && !this.traits.carried
  }

  /** Walks the way it faces, for this tick. */
  walkAhead(pace = 1) {
    // Vanilla uses the speed twice: as the walker's input and as what that input is worth on the ground.
    const speed = this.speed * pace
    this.stride = { input: lookVector(this.yaw, 0).scaled(Math.min(1, speed)), speed }
  }

  /** @param {Partial<MobRecord>} changes how the new mob differs from a fresh one of this type, at this place */
  beget(changes) {
    const { type, position, yaw, traits } = this
    new Mob(this.world, { type, position: position.toArray(), yaw, pitch: 0, traits, ...changes })
  }

  /** @param {string} type */
  turnInto(type) {
    this.beget({ type, slots: this.inventory.slots })
    this.world.remove(this)
  }

  /** @param {Vec3} position */
  teleport(position, yaw = this.yaw, pitch = this.pitch) {
    Object.assign(this, { position, yaw, pitch, path: [], fallDistance: 0, onGround: false, jolted: true })
  }
}

exports.Mob = Mob
exports.COLOURS = COLOURS
