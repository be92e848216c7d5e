const { wake } = require('../blocks/beds')
const { toNbt, translated } = require('../protocol/text')
const { DAY_TICKS } = require('../sky')

const TICKS_TO_FALL_ASLEEP = 100

/** @type {Plugin} */
module.exports = (world) => {
  const { sky, gameRules, terrain } = world

  let last = { players: 0, inBed: 0 }

  /** @type {(players: number, inBed: number, needed: number) => void} whenever either number changes while one sleeps */
  function tellCount(players, inBed, needed) {
    const isNews = inBed !== last.inBed || (inBed > 0 && players !== last.players)
    last = { players, inBed }
    if (!isNews || gameRules.playersSleepingPercentage > 100) return
    const text =
      inBed >= needed
        ? translated('sleep.skipping_night')
        : translated('sleep.players_sleeping', String(inBed), String(needed))
    world.broadcast('system_chat', { content: toNbt(text), isActionBar: true }, world.players)
  }

  function skipNight() {
    if (gameRules.doDaylightCycle) sky.time += DAY_TICKS - (sky.time % DAY_TICKS)
    if (gameRules.doWeatherCycle && sky.isRaining) sky.setWeather('clear')
    world.emit('time')
    world.players.forEach(wake)
    last.inBed = 0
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
    const needed = Math.max(1, Math.ceil((players.length * gameRules.playersSleepingPercentage) / 100))
    const inBed = players.filter(({ bed }) => bed)
    tellCount(players.length, inBed.length, needed)
    if (inBed.filter(({ asleepSince }) => world.age - asleepSince >= TICKS_TO_FALL_ASLEEP).length >= needed) skipNight()
  })
}
