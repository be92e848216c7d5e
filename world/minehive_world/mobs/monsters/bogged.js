const skeleton = require('./skeleton')

/** @type {import('../species').Monster} */
module.exports = {
  ...skeleton,
  health: 16,
  archery: { rest: 70, hardRest: 50, effect: { name: 'poison', ticks: 100 } },
}
