// A client forgets its effects at a respawn, and the server tells it anew of those that last. mineflayer keeps them, so
// a bot that died with Mining Fatigue would dig slowly for ever.

/** @param {Bot} bot */
function forgetEffectsOnRespawn(bot) {
  const forget = () => void (bot.entity && Object.assign(bot.entity, { effects: {} }))
  bot._client.on('respawn', forget).on('login', forget)
}

module.exports = { forgetEffectsOnRespawn }
