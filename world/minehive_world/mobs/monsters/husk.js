const { addEffect } = require('../../living/effects')
const { isOutInTheDark } = require('../habitats')
const zombie = require('./zombie')

const HUNGER_TICKS = 140

/** @type {import('../species').Monster} */
module.exports = {
  ...zombie,
  burnsByDay: false,
  drownsInto: 'zombie',
  spawnsAt: isOutInTheDark,
  afterBlow({ world, inventory }, victim) {
    const ticks = HUNGER_TICKS * Math.floor(world.localDifficulty)
    if (ticks > 0 && !inventory.held) addEffect(victim, 'hunger', { amplifier: 0, ticks })
  },
}
