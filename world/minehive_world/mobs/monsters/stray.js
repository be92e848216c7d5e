const { isOutInTheDark } = require('../habitats')
const skeleton = require('./skeleton')

/** @type {import('../species').Monster} */
module.exports = {
  ...skeleton,
  archery: { rest: 40, hardRest: 20, effect: { name: 'slowness', ticks: 600 } },
  spawnsAt: isOutInTheDark,
}
