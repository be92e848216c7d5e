// Tells each player their experience.

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Player, string>} */
  const told = new WeakMap()
  const forget = (/** @type {Entity} */ player) => player.kind === 'player' && told.delete(player)
  world.on('join', forget)
  world.on('respawn', forget)
  world.on('flush', () => {
    for (const player of world.players) {
      const { level, progress, total } = player.experience
      const state = `${level} ${total}`
      if (state !== told.get(player))
        player.send('experience', { experienceBar: progress, level, totalExperience: total })
      told.set(player, state)
    }
  })
}
