const { runCode } = require('./code')
const { eat } = require('./eat')
const { attack, attackPlayer, defend } = require('./fighting')
const { pickUp, stare, stay, torch } = require('./idling')
const { flee, makeRoom, moveAway } = require('./leaving')
const { recover } = require('./recover')
const { escapeHazard, extinguish, breathe } = require('./rescue')
const { unstick } = require('./unstick')

module.exports = {
  attack,
  attackPlayer,
  defend,
  eat,
  escape: escapeHazard,
  extinguish,
  flee,
  makeRoom,
  moveAway,
  pickUp,
  recover,
  runCode,
  stare,
  stay,
  breathe,
  torch,
  unstick,
}
