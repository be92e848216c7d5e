// Squid, which vanilla keeps bringing to rivers and oceans as it does monsters to the dark.

const { Vec3 } = require('vec3')
const { roll } = require('../chance')
const { chunkKeyAt } = require('../geometry')
const { Mob } = require('../mobs/mob')

/** Vanilla's cap of 5 is spread over the 201 chunks within 128 blocks. This is as dense, within a shorter view. */
const SQUID_PER_CHUNK = 5 / 201
const [LOWEST, HIGHEST] = [50, 63]
const NEAREST = 24
const HOMES = /(river|ocean)$/
/** Vanilla tries each tick, at a height that suits about one time in ten. */
const TICKS_BETWEEN_TRIES = 10

/** @type {(terrain: Terrain, feet: Vec3) => boolean} */
const isHome = (terrain, feet) =>
  [-1, 0, 1].every((up) => terrain.blockAt(feet.offset(0, up, 0)).name === 'water') && HOMES.test(terrain.biomeAt(feet))

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    if (world.age % TICKS_BETWEEN_TRIES !== 0 || !world.gameRules.doMobSpawning) return
    const players = [...world.players].filter(({ gameMode }) => gameMode !== 'spectator')
    const chunks = new Set(players.flatMap((player) => [...player.chunks]))
    const there = [...world.mobs].filter(({ type, position }) => type === 'squid' && chunks.has(chunkKeyAt(position)))
    let room = Math.floor(chunks.size * SQUID_PER_CHUNK) - there.length
    for (const chunk of room > 0 ? chunks : []) {
      const [x, z] = chunk.split(',').map((part) => Number(part) * 16 + roll(0, 15))
      const feet = new Vec3(x, roll(LOWEST, HIGHEST), z)
      if (!world.isTicking(feet) || !isHome(world.terrain, feet)) continue
      if (players.some(({ position }) => position.distanceTo(feet) <= NEAREST)) continue
      new Mob(world, { type: 'squid', position: feet.offset(0.5, 0, 0.5).toArray(), yaw: roll(0, 359), pitch: 0 })
      if (--room === 0) return
    }
  })
}
