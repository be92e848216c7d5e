const { runCode } = require('./code')
const { eat } = require('./eat')
const { attack, attackPlayer, defend } = require('./fighting')
const { pickUp, stare, stay, torch } = require('./idling')
const { flee, makeRoom, moveAway } = require('./leaving')
const { recover } = require('./recover')
const { escapeHazard, extinguish, surface } = require('./rescue')
const { unstick } = require('./unstick')

module.exports = {
  attack,
  attack_player: attackPlayer,
  defend,
  eat,
  escape: escapeHazard,
  extinguish,
  flee,
  make_room: makeRoom,
  move_away: moveAway,
  pick_up: pickUp,
  recover,
  run_code: runCode,
  stare,
  stay,
  surface,
  torch,
  unstick,
}
