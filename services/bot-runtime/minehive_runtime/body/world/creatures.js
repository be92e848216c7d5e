// Telling creatures apart.

const { EYE_HEIGHT } = require('./terrain/sight')
const { SIDES, cellKey } = require('./terrain/terrain')

const ALSO_MONSTERS = /^(slime|magma_cube|phantom|hoglin)$/
/** These leave a player alone until they are provoked. */
const NEUTRAL = /^(enderman|zombified_piglin|piglin)$/
const PREY = /^(cow|mooshroom|pig|sheep|rabbit|chicken)$/
const LIVING = /^(player|hostile|mob|animal|passive|ambient|water_creature)$/
const BARRIER = /_(fence|fence_gate|wall|door)$/
/** An animal that can walk this far is in no pen. */
const PEN_RADIUS = 40
const IN_A_PEN = 'is in a pen'
const SIGHT_STEP = 0.25

/**
 * @param {Bot} bot
 * @param {Entity} entity
 * @param {string} key
 * @returns {any} undefined while the value is the game's default
 */
function metadataOf(bot, entity, key) {
  return entity.metadata[bot.registry.entitiesByName[entity.name ?? '']?.metadataKeys?.indexOf(key) ?? -1]
}

/** @type {(bot: Bot, entity: Entity) => boolean} */
const isAlive = (bot, entity) => entity.isValid && LIVING.test(entity.type) && !(metadataOf(bot, entity, 'health') <= 0)

/** @type {(bot: Bot, entity: Entity) => number} */
const distanceTo = (bot, entity) => entity.position.distanceTo(bot.entity.position)

/** @type {(entity: Entity) => boolean} */
const isPrey = ({ name = '' }) => PREY.test(name)

/** @type {(entity: Entity) => boolean} */
const isMonster = ({ type, name = '' }) => (type === 'hostile' || ALSO_MONSTERS.test(name)) && !NEUTRAL.test(name)

/**
 * @param {Bot} bot
 * @param {number} radius
 * @returns {Entity[]} the others that live, nearest first
 */
function creaturesWithin(bot, radius) {
  return Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && distanceTo(bot, entity) <= radius && isAlive(bot, entity))
    .sort((a, b) => distanceTo(bot, a) - distanceTo(bot, b))
}

/**
 * Whether no block stands between a player's eyes and a creature's head or feet.
 * @param {Terrain} terrain
 * @param {Vec3} feet the player's
 * @param {Entity} entity
 */
function isInSight(terrain, feet, entity) {
  const eye = feet.offset(0, EYE_HEIGHT, 0)
  return [0.85, 0.15].some((part) => {
    const ray = entity.position.offset(0, entity.height * part, 0).subtract(eye)
    const steps = Math.ceil(ray.norm() / SIGHT_STEP)
    for (let step = 1; step < steps; step++) {
      const point = ray.scaled(step / steps).add(eye)
      if (terrain.atPoint(point).top > point.y - Math.floor(point.y)) return false
    }
    return true
  })
}

/** @type {(bot: Bot, terrain: Terrain, entity: Entity) => boolean} */
const canSee = (bot, terrain, entity) => isInSight(terrain, bot.entity.position, entity)

/**
 * Whether an animal is shut in, at least partly by something built. An open gate counts as shut.
 * @param {Terrain} terrain
 * @param {Vec3} feet
 * @param {boolean} [opensDoors] as villagers do with wooden ones
 */
function isPenned(terrain, feet, opensDoors = false) {
  const start = feet.offset(0, 0.5, 0).floor()
  const seen = new Set([cellKey(start.x, start.y, start.z)])
  // Depth first, so that open land is crossed in a few dozen steps.
  const ahead = [{ x: start.x, y: start.y, z: start.z }]
  let built = false
  for (let cell = ahead.pop(); cell; cell = ahead.pop()) {
    if (Math.hypot(cell.x - start.x, cell.z - start.z) > PEN_RADIUS) return false
    for (const [dx, dz] of SIDES) {
      const [x, z] = [cell.x + dx, cell.z + dz]
      const side = terrain.at(x, cell.y, z)
      built ||= side.top > 0 && !side.ground && !side.foliage && !side.log && side.template !== null
      /** @param {number} y */
      const isDoorway = (y) => opensDoors && /^(?!iron)\w+_door$/.test(terrain.at(x, y, z).name)
      if (BARRIER.test(side.name) && !isDoorway(cell.y)) continue
      const heights = side.floor && !isDoorway(cell.y) ? [cell.y + 1] : [cell.y, cell.y - 1, cell.y - 2]
      const y = heights.find((y) => terrain.canStand(x, y, z) || terrain.at(x, y, z).water || isDoorway(y))
      if (y === undefined || seen.has(cellKey(x, y, z))) continue
      seen.add(cellKey(x, y, z))
      ahead.push({ x, y, z })
    }
  }
  return built
}

/**
 * @param {BotBody} body
 * @param {Entity} entity
 * @returns {string | null} why a creature is somebody's, or else to be left alone
 */
function reasonToSpare(body, entity) {
  const { bot, terrain } = body
  if (metadataOf(bot, entity, 'custom_name')) return 'has a name'
  if (entity.type === 'hostile' || isMonster(entity)) return null
  if (body.rules.protects(entity.position.floored())) return 'is in a protected area'
  if (metadataOf(bot, entity, 'owneruuid')) return 'is tame'
  if (metadataOf(bot, entity, 'from_bucket')) return 'was set out by somebody'
  if (metadataOf(bot, entity, 'baby')) return 'is a baby'
  // mineflayer files a lead's holder as the vehicle.
  if (entity.vehicle?.id) return 'is on a lead'
  return isPenned(terrain, entity.position, entity.name === 'villager') ? IN_A_PEN : null
}

module.exports = {
  IN_A_PEN,
  canSee,
  creaturesWithin,
  distanceTo,
  isAlive,
  isInSight,
  isMonster,
  isPenned,
  isPrey,
  metadataOf,
  reasonToSpare,
}
