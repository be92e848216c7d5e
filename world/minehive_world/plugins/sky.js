/** @type {Plugin} */
module.exports = (world) => {
  const { sky, gameRules } = world
  const time = () => ({
    age: BigInt(world.age),
    time: BigInt(world.overworld.sky.time),
    tickDayTime: gameRules.doDaylightCycle,
  })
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
  if (!world.dimension.hasSky) return
  world.on('time', () => world.broadcast('update_time', time()))
  world.on('tick', () => {
    const [wasRaining, before] = [sky.isRaining, levels()]
    sky.tick(gameRules)
    if (sky.isRaining !== wasRaining) {
      const change = { reason: wasRaining ? 'stop_raining' : 'start_raining', gameMode: 0 }
      world.broadcast('game_state_change', change, world.players)
    }
    for (const [i, level] of levels().entries()) {
      if (level.gameMode !== before[i].gameMode) world.broadcast('game_state_change', level, world.players)
    }
    if (world.age % 20 === 0) world.emit('time')
  })
}
