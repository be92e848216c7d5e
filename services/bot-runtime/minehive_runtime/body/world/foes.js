// What a monster is up to, as far as a server shows it.

const { creaturesWithin, isMonster, metadataOf } = require('./creatures')

/** These often mean no harm, and a blow would change their mind. */
const MOODY = /^(spider|drowned|enderman)$/
/** These go for any player in sight, and never show it. */
const RELENTLESS = /^(witch|slime|magma_cube|phantom)$/
const SLIME = /^(slime|magma_cube)$/
const SLIME_WIDTH = 0.52
const [USING_ITEM, AGGRESSIVE] = [1, 4]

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
const shoots = ({ name, equipment }) => name === 'witch' || /^(bow|crossbow|trident)$/.test(equipment[0]?.name ?? '')

/** @type {(bot: Bot, entity: Entity) => boolean} */
const isDrawing = (bot, entity) =>
  shoots(entity) && Boolean(metadataOf(bot, entity, 'living_entity_flags') & USING_ITEM)

/** @type {(bot: Bot, entity: Entity) => {width: number, height: number}} mineflayer gives all slimes one size */
function sizeOf(bot, entity) {
  if (!SLIME.test(entity.name ?? '')) return entity
  const width = SLIME_WIDTH * (metadataOf(bot, entity, 'size') ?? 1)
  return { width, height: width }
}

/** @type {(bot: Bot, radius: number) => Entity[]} nearest first */
const foesWithin = (bot, radius) => creaturesWithin(bot, radius).filter((creature) => isFoe(bot, creature))

module.exports = { foesWithin, isDrawing, isFoe, isHunting, isSwelling, shoots, sizeOf }
