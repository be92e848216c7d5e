const { runCode } = require('../skills/code/run-code')
const { attack, attackPlayer, defend, hit } = require('../skills/fight/attack')
const { eat } = require('./eat')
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
