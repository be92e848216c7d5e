const { Vec3 } = require('vec3')
const { Boat, isBoat } = require('../boats/boat')
const { DroppedItem } = require('../dropped-item')
const { data } = require('../game')
const { FIRST_ARMOUR, OFF_HAND } = require('../inventory/inventory')
const { Mob } = require('../mobs/mob')
const { speciesOf } = require('../mobs/species')
const { ARROW_DAMAGE } = require('../projectiles/launching')
const { Projectile } = require('../projectiles/projectile')
const { translated } = require('../protocol/text')
const { readCareer } = require('../trading/career')
const { isInsideEdge, readPosition, readResource } = require('./arguments')
const { asCompound, asList, asNumber, asStack, readCompound } = require('./nbt-reader')
const { failure } = require('./reader')

/**
 * @typedef {import('./nbt-reader').Compound} Compound
 * @typedef {import('./nbt-reader').Value} Value
 */

const { player: _player, fishing_bobber: _bobber, ...SUMMONABLE } = data.entitiesByName
const BABY_AGE = -24_000
const FASTEST = 10
const LARGEST_SLIME = 127

/** @type {(value: Value | undefined) => string} the plain text of a name, which 1.21.4 writes as JSON */
function nameFrom(value) {
  if (typeof value !== 'string') return ''
  try {
    const component = JSON.parse(value)
    return String(asCompound(component ?? {}).text ?? component)
  } catch {
    return value
  }
}

/** @param {Compound} fields */
function motionFrom({ Motion }) {
  const [x = 0, y = 0, z = 0] = asList(Motion)
    .map((speed) => asNumber(speed) ?? 0)
    .map((speed) => (Math.abs(speed) > FASTEST ? 0 : speed))
  return new Vec3(x, y, z)
}

/** @type {(world: World, position: Vec3, fields: Compound) => DroppedItem} */
function summonItem(world, position, fields) {
  const stack = asStack(fields.Item)
  if (!stack) throw failure('commands.summon.failed')
  const pickupDelay = asNumber(fields.PickupDelay) ?? 0
  const item = new DroppedItem(world, { stack, position, velocity: motionFrom(fields), pickupDelay })
  item.age = (asNumber(fields.Age) ?? 0) | 0
  return item
}

/** @type {(world: World, type: string, position: Vec3, fields: Compound) => Mob} */
function summonMob(world, type, position, fields) {
  const [yaw = 0, pitch = 0] = asList(fields.Rotation).map(asNumber)
  const [held, offHand] = asList(fields.HandItems).map(asStack)
  const slots = [held]
  slots[OFF_HAND] = offHand
  for (const [i, piece] of asList(fields.ArmorItems).slice(0, 4).entries()) slots[FIRST_ARMOUR + i] = asStack(piece)
  const traits = {
    noAi: Boolean(asNumber(fields.NoAI)),
    persistent: Boolean(asNumber(fields.PersistenceRequired)),
    invulnerable: Boolean(asNumber(fields.Invulnerable)),
    customName: nameFrom(fields.CustomName),
    tags: asList(fields.Tags).filter((tag) => typeof tag === 'string'),
    age: asNumber(fields.IsBaby) ? BABY_AGE : (asNumber(fields.Age) ?? 0) | 0,
    eggTicks: Math.max(0, (asNumber(fields.EggLayTime) ?? 0) | 0),
    career: type === 'villager' ? readCareer(fields, asStack) : null,
    colour: (asNumber(fields.Color) ?? 0) & 15,
    sheared: Boolean(asNumber(fields.Sheared)),
    size: type === 'slime' ? Math.max(1, Math.min(LARGEST_SLIME, ((asNumber(fields.Size) ?? 0) | 0) + 1)) : 1,
  }
  const [health, fireTicks] = [asNumber(fields.Health), (asNumber(fields.Fire) ?? 0) | 0]
  const mob = new Mob(world, { type, position: position.toArray(), yaw, pitch, slots, health, fireTicks, traits })
  mob.velocity = motionFrom(fields)
  return mob
}

/** @type {(world: World, type: string, position: Vec3, fields: Compound | undefined) => Entity} */
function create(world, type, position, fields) {
  if (type === 'item') return summonItem(world, position, fields ?? {})
  if (isBoat(type)) return new Boat(world, { type, position: position.toArray(), yaw: 0 })
  if (type === 'arrow' || type === 'trident') {
    const load = { damage: asNumber(fields?.damage) ?? ARROW_DAMAGE }
    return new Projectile(world, {
      type,
      position: position.toArray(),
      velocity: motionFrom(fields ?? {}).toArray(),
      load,
    })
  }
  if (fields) return summonMob(world, type, position, fields)
  // As in vanilla, only a mob without data is given its gear or size.
  return new Mob(world, { type, position: position.toArray(), yaw: 0, pitch: 0, ...speciesOf(type).outfit?.(world) })
}

/** @type {Command} */
function summon(reader, source) {
  const type = readResource(reader.next(), SUMMONABLE, 'entity_type')
  const position = reader.optional(() => readPosition(reader, source.position, 'centred')) ?? source.position
  const fields = reader.optional(readCompound)
  return () => {
    if (!isInsideEdge(position) || Math.abs(position.y) >= 20_000_000) throw failure('commands.summon.invalidPosition')
    const entity = create(source.world, type, position, fields)
    source.world.emit('summon', entity)
    source.report(translated('commands.summon.success', entity.name))
  }
}

module.exports = { summon }
