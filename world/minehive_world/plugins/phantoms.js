// Phantoms come for players who go three days without a bed.

const { roll } = require('../chance')
const { DIFFICULTIES } = require('../game')
const { Mob } = require('../mobs/mob')

const SLEEPLESS_TICKS = 72_000
const LEAST_DARKNESS = 5

/** @param {Player} player */
function haunt({ world, position, ticksAwake, gameMode }) {
  const { terrain } = world
  if (gameMode === 'spectator' || position.y < world.seaLevel || !terrain.isUnderOpenSky(position)) return
  if (world.localDifficulty <= Math.random() * 3 || Math.random() * ticksAwake < SLEEPLESS_TICKS) return
  const place = position.floored().offset(roll(-10, 10) + 0.5, roll(20, 34), roll(-10, 10) + 0.5)
  if (terrain.blockAt(place).fullCube || terrain.blockAt(place).fluid) return
  for (let left = roll(0, DIFFICULTIES.indexOf(world.difficulty)); left >= 0; left--)
    new Mob(world, { type: 'phantom', position: place.toArray(), yaw: 0, pitch: 0 })
}

/** @type {Plugin} */
module.exports = (world) => {
  let ticksToTry = 0
  world.on('tick', () => {
    for (const player of world.players) player.ticksAwake = player.bed || !player.isAlive ? 0 : player.ticksAwake + 1
    if (!world.gameRules.doMobSpawning || !world.gameRules.doInsomnia || --ticksToTry > 0) return
    ticksToTry = roll(60, 119) * 20
    if (world.sky.darkness >= LEAST_DARKNESS) world.players.forEach(haunt)
  })
}
