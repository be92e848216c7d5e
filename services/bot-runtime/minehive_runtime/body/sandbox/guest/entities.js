const { Vec3 } = require('vec3')
const { ask } = require('./host')

/** One object for each entity, so that `entity !== bot.entity` means what it says.
 * @type {Map<number, Entity>} */
const known = new Map()

/** Its position and whether it is still there are read afresh each time, the rest whenever it is looked up. */
class Entity {
  id = 0
  name = ''
  type = ''
  /** @type {string | undefined} */
  username
  /** @type {{villagerProfession: number, level: number} | undefined} */
  villager
  #position = new Vec3(0, 0, 0)

  /** @param {{id: number, position: Vec3, velocity: Vec3}} facts */
  static of({ position, velocity, ...facts }) {
    const entity = known.get(facts.id) ?? new Entity()
    known.set(facts.id, entity)
    entity.#position = new Vec3(position.x, position.y, position.z)
    return Object.assign(entity, facts, { velocity: new Vec3(velocity.x, velocity.y, velocity.z) })
  }

  get isValid() {
    return entityById(this.id) !== null
  }

  get position() {
    entityById(this.id)
    return this.#position
  }

  toJSON() {
    return { ...this, position: this.position }
  }

  toString() {
    return this.username ?? this.name
  }
}

/**
 * @param {number | undefined} id
 * @returns {Entity | null}
 */
function entityById(id) {
  const facts = ask('entity', id)
  return facts ? Entity.of(facts) : null
}

/**
 * @param {number} distance
 * @returns {Entity[]} nearest first, so the bot's own is among them
 */
function entitiesWithin(distance) {
  return ask('entities', distance).map(Entity.of)
}

const ownEntity = () => /** @type {Entity} */ (entityById(ask('self').id))

module.exports = { Entity, entitiesWithin, entityById, ownEntity }
