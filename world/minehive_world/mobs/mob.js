const { randomUUID } = require('node:crypto')
const { data } = require('../game')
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
  /** Below zero for a baby. An animal's counts up as it grows. */
  age: 0,
  colour: 0,
  sheared: false,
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
  /** How many ticks a creeper has swollen. */
  fuse = 0
  isSwelling = false
  /** Ticks since a player was last near. */
  lonelyTicks = 0

  /**
   * Adds itself to the world.
   * @param {World} world
   * @param {MobRecord} record
   */
  constructor(world, record) {
    const species = speciesOf(record.type)
    super(world, record, species.health)
    this.type = record.type
    this.species = species
    this.uuid = record.uuid ?? randomUUID()
    this.traits = { ...PLAIN, ...record.traits }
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
    const scale = this.isBaby ? 0.5 : 1
    return { width: Number(width) * scale, height: Number(height) * scale, eye: Number(height) * scale * 0.89 }
  }

  /** @param {Vec3} position */
  teleport(position, yaw = this.yaw, pitch = this.pitch) {
    Object.assign(this, { position, yaw, pitch, path: [], fallDistance: 0, onGround: false, jolted: true })
  }
}

exports.Mob = Mob
