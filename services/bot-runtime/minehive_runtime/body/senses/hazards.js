// What harms a bot where it stands.

const { Vec3 } = require('vec3')
const { metadataOf } = require('../world/creatures')
const { entitiesOf } = require('../world/entities')
const { PORTAL } = require('../world/portals/sheets')
const { EYE_HEIGHT } = require('../world/terrain/sight')

const FIRE = /^(soul_)?fire$/
/** The blocks that hold or hurt whoever is in them, and the hazard that each is.
 * @type {Record<string, 'cobweb' | 'berry_bush' | 'powder_snow'>} */
const TRAPS = { cobweb: 'cobweb', sweet_berry_bush: 'berry_bush', powder_snow: 'powder_snow' }
const ON_FIRE = 0x01
/** A falling block is 0.98 wide and a player 0.6. */
const UNDER = 0.75
const BODY = [-0.29, 0.29].flatMap((x) => [-0.29, 0.29].flatMap((z) => [0.01, 1.2].map((y) => new Vec3(x, y, z))))

/**
 * @param {Bot} bot
 * @param {Vec3} feet
 */
function isUnderFallingBlock(bot, feet) {
  return entitiesOf(bot, 'falling_block').some(
    ({ position: { x, y, z } }) => y > feet.y + 1 && Math.abs(x - feet.x) < UNDER && Math.abs(z - feet.z) < UNDER,
  )
}

/** @type {(bot: Bot, terrain: Terrain) => Vec3[]} those that its body touches */
const trapsAround = (bot, terrain) =>
  BODY.map((corner) => bot.entity.position.plus(corner).floor()).filter((cell) => terrain.atPoint(cell).name in TRAPS)

/**
 * @param {Bot} bot
 * @param {Terrain} terrain
 * @returns {'lava' | 'fire' | 'buried' | 'falling_block' | 'portal' | (typeof TRAPS)[string] | null}
 */
function hazardOf(bot, terrain) {
  const feet = bot.entity.position
  let isInFire = false
  let trap = null
  for (const corner of BODY) {
    const { open, lava, name } = terrain.atPoint(feet.plus(corner))
    if (lava) return 'lava'
    isInFire ||= !open && FIRE.test(name)
    if (!open) trap ??= name === PORTAL ? /** @type {const} */ ('portal') : TRAPS[name]
  }
  if (isInFire) return 'fire'
  const { falls, opaque } = terrain.atPoint(feet.offset(0, EYE_HEIGHT, 0))
  // Whoever lies or sits has their head lower, and a spectator passes through everything.
  const isUpright = !bot.isSleeping && !bot.entity.vehicle && bot.game.gameMode !== 'spectator'
  if (falls || (opaque && isUpright)) return 'buried'
  if (isUnderFallingBlock(bot, feet)) return 'falling_block'
  return trap && isUpright ? trap : null
}

/** @type {(bot: Bot) => boolean} */
const isBurning = (bot) => Boolean(metadataOf(bot, bot.entity, 'shared_flags') & ON_FIRE)

module.exports = { TRAPS, hazardOf, isBurning, isUnderFallingBlock, trapsAround }
