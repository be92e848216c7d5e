const VERSION = '1.21.4'
const data = require('minecraft-data')(VERSION)

/**
 * The corrected game data that Python hands over.
 * @typedef {object} Rules
 * @property {Recipe[]} recipes
 * @property {Record<string, string>} remainders
 * @property {Record<string, string>} materials
 * @property {Record<string, Record<string, number>>} tool_speeds by material and tool
 * @property {Record<string, {item: string, min: number, max: number, chance: number}[]>} drops
 * @property {Record<string, {result: string, food: boolean, metal: boolean}>} smelting by input
 * @property {Record<string, string>} smithing what netherite makes of each piece of gear
 * @property {Record<string, Record<string, string>>} brewing for each kind of potion, what each ingredient makes of it
 * @property {Record<string, number>} fuels burn ticks
 * @property {Record<string, Record<string, number>>} stonecutting by block, how many of each result one gives
 *
 * @typedef {{result: string, count: number, shape?: string[][][], ingredients?: string[][]}} Recipe
 * @typedef {'survival' | 'creative' | 'adventure' | 'spectator'} GameMode
 * @typedef {'peaceful' | 'easy' | 'normal' | 'hard'} Difficulty
 */

/** @type {GameMode[]} in the order of their protocol ids */
const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator']

/** @type {Difficulty[]} */
const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard']

/** The game rules that the world obeys, with vanilla's defaults. */
const GAME_RULES = {
  doDaylightCycle: true,
  doFireTick: true,
  doInsomnia: true,
  doMobLoot: true,
  doMobSpawning: true,
  doTileDrops: true,
  doWeatherCycle: true,
  drowningDamage: true,
  fallDamage: true,
  fireDamage: true,
  keepInventory: false,
  mobGriefing: true,
  naturalRegeneration: true,
  playersSleepingPercentage: 100,
  randomTickSpeed: 3,
}

/** How long the dead stay in sight. */
const CORPSE_TICKS = 20

module.exports = {
  VERSION,
  data,
  GAME_MODES,
  DIFFICULTIES,
  GAME_RULES,
  CORPSE_TICKS,
  MIN_Y: -64,
  MAX_Y: 319,
  VIEW_DISTANCE: 4,
  MAX_PLAYERS: 200,
}
