// Keeps each player's health, hunger and effects, and tells them.

const { sendEffect, tickEffects } = require('../living/effects')
const { tickHazards } = require('../living/hazards')
const { tickHunger } = require('../living/hunger')

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Player, string>} */
  const told = new WeakMap()

  world.on('join', (player) => {
    told.delete(player)
    for (const [name, effect] of player.effects) sendEffect(player, name, effect)
    player.on('player_loaded', () => {
      player.loadedAt = world.age
    })
  })
  world.on('tick', () => {
    for (const player of world.players) {
      if (!player.isAlive) continue
      tickEffects(player)
      tickHazards(player)
      tickHunger(player)
    }
  })
  world.on('flush', () => {
    for (const player of world.players) {
      const { health, food, saturation } = player
      // Vanilla reports saturation only along with the others, or when it runs out.
      const state = `${health} ${food} ${saturation === 0}`
      if (state !== told.get(player)) player.send('update_health', { health, food, foodSaturation: saturation })
      told.set(player, state)
    }
  })
}
