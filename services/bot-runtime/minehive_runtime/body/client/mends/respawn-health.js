// The game's own client starts a new life with full health. mineflayer stays dead until the server tells it its
// health, which Cuberite, for one, does not.

/** Vanilla tells it within a tick of the position. */
const GRACE_MS = 1000
const FULL = { health: 20, food: 20, foodSaturation: 5 }

/** @param {Bot} bot */
function mendRespawnHealth(bot) {
  const client = /** @type {import('node:events').EventEmitter} */ (bot._client)
  let isOwed = false
  /** @type {NodeJS.Timeout | undefined} */
  let timer
  const settle = (/** @type {boolean} */ owed) => {
    clearTimeout(timer)
    timer = undefined
    isOwed = owed
  }
  function assume() {
    // A portal is a respawn too, and changes nothing.
    const { health, food, foodSaturation } = bot.health > 0 ? bot : FULL
    client.emit('update_health', { health, food, foodSaturation })
  }
  client.on('respawn', () => settle(true))
  for (const event of ['update_health', 'start_configuration', 'end']) client.on(event, () => settle(false))
  client.on('position', () => {
    if (isOwed) timer ??= setTimeout(assume, GRACE_MS)
  })
}

module.exports = { mendRespawnHealth }
