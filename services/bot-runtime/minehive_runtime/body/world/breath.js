// A bot's air, which the game counts in ticks, and how much of it swimming takes.

const { metadataOf } = require('./creatures')
const { EYE_HEIGHT } = require('./terrain/sight')

const FULL_AIR = 300
/** What a dive is planned to leave over. One that is under way is given up when it would leave less than half of this. */
const SPARE_AIR = 60
/** Ticks for a block, a little more than a bot needs. */
const STROKE = { across: 12, up: 7, down: 9 }

/** @type {(bot: Bot, terrain: Terrain) => boolean} */
const isSubmerged = (bot, terrain) => terrain.atPoint(bot.entity.position.offset(0, EYE_HEIGHT, 0)).water

/** @type {(terrain: Terrain, cell: Point) => boolean} whether a bot with its feet there cannot breathe */
const isUnderWater = (terrain, { x, y, z }) => terrain.at(x, y + 1, z).water

/**
 * mineflayer's own oxygenLevel is overwritten by every entity's.
 * @type {(bot: Bot) => number}
 */
const airOf = (bot) => metadataOf(bot, bot.entity, 'air_supply') ?? FULL_AIR

/** @type {(dx: number, dy: number, dz: number) => number} */
function airToSwim(dx, dy, dz) {
  return (Math.abs(dx) + Math.abs(dz)) * STROKE.across + (dy > 0 ? dy * STROKE.up : -dy * STROKE.down)
}

/** @type {(terrain: Terrain, cell: Point) => number} blocks of water from a cell up to the air; Infinity under a roof */
function depthAt(terrain, { x, y, z }) {
  let depth = 0
  while (terrain.at(x, y + depth, z).water) depth++
  return terrain.at(x, y + depth, z).open ? depth : Infinity
}

/**
 * The air that it takes to get from a cell under water to the next breath: straight up, or else back the way it came.
 * @type {(terrain: Terrain, stop: Point & {air: number}) => number}
 */
function airToLeave(terrain, stop) {
  return Math.min(depthAt(terrain, stop) * STROKE.up, FULL_AIR - stop.air)
}

/**
 * Whether a bot that gets to a cell with so much air can spend some ticks there.
 * @type {(terrain: Terrain, stop: Point & {air: number}, ticks?: number) => boolean}
 */
function canStay(terrain, stop, ticks = 0) {
  return !isUnderWater(terrain, stop) || stop.air - ticks - airToLeave(terrain, stop) >= SPARE_AIR
}

module.exports = { FULL_AIR, SPARE_AIR, airOf, airToLeave, airToSwim, canStay, depthAt, isSubmerged, isUnderWater }
