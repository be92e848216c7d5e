const VERSION = '1.21.4'
const data = require('minecraft-data')(VERSION)

/**
 * The corrected game data that Python hands over.
 * @typedef {object} Rules
 * @property {Recipe[]} recipes
 * @property {Record<string, string>} remainders
 * @property {Record<string, string>} materials
 * @property {Record<string, {item: string, min: number, max: number, chance: number}[]>} drops
 *
 * @typedef {{result: string, count: number, shape?: string[][][], ingredients?: string[][]}} Recipe
 * @typedef {'survival' | 'creative' | 'adventure' | 'spectator'} GameMode
 */

/** @type {GameMode[]} in the order of their protocol ids */
const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator']

module.exports = { VERSION, data, GAME_MODES, MIN_Y: -64, MAX_Y: 319, VIEW_DISTANCE: 4, MAX_PLAYERS: 200 }
