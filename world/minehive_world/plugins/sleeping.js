const { wake } = require('../blocks/beds')
const { DAY_TICKS } = require('../sky')

const TICKS_TO_FALL_ASLEEP = 100

/** @type {Plugin} */
module.exports = (world) => {
  const { sky, gameRules, terrain } = world

  function skipNight() {
    if (gameRules.doDaylightCycle) sky.time += DAY_TICKS - (sky.time % DAY_TICKS)
    if (gameRules.doWeatherCycle && sky.isRaining) sky.setWeather('clear')
    world.emit('time')
    world.players.forEach(wake)
  }

  world.on('join', (player) => {
    player.on('entity_action', ({ actionId }) => actionId === 'stop_sleeping' && wake(player))
  })
  world.on('leave', wake)
  world.on('hurt', (victim) => victim.kind === 'player' && wake(victim))
  world.on('tick', () => {
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    for (const player of world.players) {
      const { bed, position } = player
      if (bed && (sky.isDay || !terrain.blockAt(bed).name.endsWith('_bed') || !position.floored().equals(bed)))
        wake(player)
    }
    const asleep = players.filter(({ bed, asleepSince }) => bed && world.age - asleepSince >= TICKS_TO_FALL_ASLEEP)
    if (asleep.length >= Math.max(1, (players.length * gameRules.playersSleepingPercentage) / 100)) skipNight()
  })
}
