// From 1.21.9 a velocity arrives in blocks a tick. mineflayer still divides it by 8,000, so nothing is knocked back.

/** @param {Bot} bot */
function keepVelocities(bot) {
  if (bot.registry.version['<']('1.21.9')) return
  // By the login mineflayer has its own listeners, and these must come after them.
  bot.once('login', () => {
    for (const name of ['entity_velocity', 'spawn_entity']) {
      bot._client.on(name, ({ entityId, velocity }) => void bot.entities[entityId]?.velocity.update(velocity))
    }
  })
}

module.exports = { keepVelocities }
