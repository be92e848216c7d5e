// A proxy moves a player to another server by a new configuration and a second `login`. mineflayer pauses only its
// physics meanwhile, so a dig in hand goes on writing packets of the game, and it never tells the new server that it
// has loaded, which then ignores its hands.

/** @param {Bot} bot */
function mendServerSwitch(bot) {
  const client = /** @type {any} */ (bot._client)
  const packet = /** @type {any} */ (bot.registry).protocol.configuration?.toServer.types.packet
  const allowed = new Set(Object.values(packet?.[1][0].type[1].mappings ?? {}))
  const write = client.write.bind(client)
  client.write = (/** @type {string} */ name, /** @type {unknown} */ params) => {
    if (client.state !== 'configuration' || allowed.has(name)) write(name, params)
  }
  client.once('login', () => {
    // As after a respawn: the next health then counts as a spawn, which sends `player_loaded`.
    client.on('login', () => Object.assign(bot, { isAlive: false }))
  })
}

module.exports = { mendServerSwitch }
