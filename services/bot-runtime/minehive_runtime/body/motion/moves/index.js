// Every other module of this folder is one move.

const { readdirSync } = require('node:fs')

/**
 * @typedef {object} Move
 * @property {number[][]} directions the [dx, dz] that it is tried in
 * @property {(policy: import('../policy').Policy) => boolean} [isPossible] false spares a whole search its offers
 * @property {boolean} [swingsTrapdoors] so that one which stands upright beside the bot is not in its way
 * @property {(exits: Exits, x: number, z: number) => void} offer adds where it leads, and at what cost, by way of the
 *   column that lies in one of those directions. It is called for each cell of a search, so it gives up early.
 * @property {(walker: Walker, stride: Stride) => Promise<Progress>} perform walks it, once doors and digs are done
 *
 * @typedef {import('../exits').Exits} Exits
 * @typedef {import('../walker').Walker} Walker
 * @typedef {'arrived' | 'stumbled' | 'stopped' | 'changed'} Progress `changed`: the path no longer fits the world
 */

/** @type {Move[]} */
const MOVES = readdirSync(__dirname)
  .filter((file) => file.endsWith('.js') && file !== 'index.js')
  .sort()
  .map((file) => require(`./${file}`))

module.exports = { MOVES }
