/** @type {Plugin} */
module.exports = (world) => {
  const { sky, gameRules } = world
  const time = () => ({ age: BigInt(world.age), time: BigInt(sky.time), tickDayTime: gameRules.doDaylightCycle })
  const levels = () => [
    { reason: 'rain_level_change', gameMode: sky.rain },
    { reason: 'thunder_level_change', gameMode: sky.thunder },
  ]

  /** @param {Player} player */
  function describe(player) {
    player.send('update_time', time())
    if (!sky.isRaining) return
    for (const change of [{ reason: 'start_raining', gameMode: 0 }, ...levels()])
      player.send('game_state_change', change)
  }

  world.on('join', describe)
  world.on('respawn', describe)
  world.on('time', () => world.broadcast('update_time', time()))
  world.on('tick', () => {
    const [wasRaining, before] = [sky.isRaining, levels()]
    sky.tick(gameRules)
    if (sky.isRaining !== wasRaining) {
      world.broadcast('game_state_change', { reason: wasRaining ? 'stop_raining' : 'start_raining', gameMode: 0 })
    }
    for (const [i, level] of levels().entries()) {
      if (level.gameMode !== before[i].gameMode) world.broadcast('game_state_change', level)
    }
    if (world.age % 20 === 0) world.emit('time')
  })
}
