// What a monster is up to, as far as a server shows it.

const { creaturesWithin, isMonster, metadataOf } = require('./creatures')

/** These often mean no harm, and a blow would change their mind. */
const MOODY = /^(spider|drowned|enderman)$/
/** These go for any player in sight, and never show it. */
const RELENTLESS = /^(witch|slime|magma_cube|phantom|blaze)$/
const SLIME = /^(slime|magma_cube)$/
const SLIME_WIDTH = 0.52
const [USING_ITEM, AGGRESSIVE] = [1, 4]
/** A blaze glows for 3 s before it shoots, and a shield takes a quarter of a second to raise. */
const BLAZE_WARNING_MS = 2400

/** @type {WeakMap<Entity, number>} */
const glowingSince = new WeakMap()

/** @type {(bot: Bot, entity: Entity) => boolean} */
const isSwelling = (bot, entity) => entity.name === 'creeper' && metadataOf(bot, entity, 'swell_dir') === 1

/** @type {(bot: Bot, entity: Entity) => boolean} whether it is after somebody */
const isHunting = (bot, entity) =>
  RELENTLESS.test(entity.name ?? '') ||
  isSwelling(bot, entity) ||
  Boolean(metadataOf(bot, entity, 'mob_flags') & AGGRESSIVE)

/** @type {(bot: Bot, entity: Entity) => boolean} a monster that may be fought without provoking it */
const isFoe = (bot, entity) => (MOODY.test(entity.name ?? '') ? isHunting(bot, entity) : isMonster(entity))

/** @type {(entity: Entity) => boolean} */
const shoots = ({ name, equipment }) =>
  name === 'witch' || name === 'blaze' || /^(bow|crossbow|trident)$/.test(equipment[0]?.name ?? '')

/** @type {(bot: Bot, entity: Entity) => boolean} */
function isDrawing(bot, entity) {
  if (entity.name === 'blaze') return performance.now() - (glowingSince.get(entity) ?? Infinity) > BLAZE_WARNING_MS
  return shoots(entity) && Boolean(metadataOf(bot, entity, 'living_entity_flags') & USING_ITEM)
}

/** @type {(bot: Bot, blaze: Entity) => void} */
function noteGlow(bot, blaze) {
  if (!(metadataOf(bot, blaze, 'flags') & 1)) glowingSince.delete(blaze)
  else if (!glowingSince.has(blaze)) glowingSince.set(blaze, performance.now())
}

/** @type {(bot: Bot, entity: Entity) => {width: number, height: number}} mineflayer gives all slimes one size */
function sizeOf(bot, entity) {
  if (!SLIME.test(entity.name ?? '')) return entity
  const width = SLIME_WIDTH * (metadataOf(bot, entity, 'size') ?? 1)
  return { width, height: width }
}

/** @type {(bot: Bot, radius: number) => Entity[]} nearest first */
const foesWithin = (bot, radius) => creaturesWithin(bot, radius).filter((creature) => isFoe(bot, creature))

module.exports = { foesWithin, isDrawing, isFoe, isHunting, isSwelling, noteGlow, shoots, sizeOf }
