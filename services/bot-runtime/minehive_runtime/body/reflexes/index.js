const { runCode } = require('./code')
const { eat } = require('./eat')
const { attack, attackPlayer, defend, hit } = require('./fighting')
const { giveBack } = require('./give-back')
const { pickUp, pickUpAll, stare, stay, torch } = require('./idling')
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
  giveBack,
  hit,
  makeRoom,
  moveAway,
  pickUp,
  pickUpAll,
  recover,
  runCode,
  stare,
  stay,
  breathe,
  torch,
  unstick,
}
