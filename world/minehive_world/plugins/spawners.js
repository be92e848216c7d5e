// Spawners, with the numbers of vanilla's BaseSpawner. They ignore doMobSpawning.

const { Vec3 } = require('vec3')
const { roll } = require('../chance')
const { data } = require('../game')
const { boxAt, grown, overlap } = require('../geometry')
const { Mob } = require('../mobs/mob')
const { speciesOf } = require('../mobs/species')

/** @typedef {{position: number[], type: string, delay?: number}} Spawner */

const [PLAYER_RANGE, SPAWN_RANGE, TRIES, MOST_NEARBY] = [16, 4, 4, 6]
const [FIRST_DELAY, SHORTEST_DELAY, LONGEST_DELAY] = [20, 200, 799]

/** @type {(world: World, type: string, block: Vec3) => boolean} whether one came */
function trySpawn(world, type, block) {
  const scatter = () => (Math.random() - Math.random()) * SPAWN_RANGE + 0.5
  const position = block.offset(scatter(), roll(-1, 1), scatter())
  const { width, height } = data.entitiesByName[type]
  const box = boxAt(position, Number(width), Number(height))
  const species = speciesOf(type)
  const isFree = world.terrain.hasRoomFor(box) && !world.terrain.blockAt(position).fluid
  if (!isFree || [...world.mobs].some((other) => overlap(box, other.box))) return false
  if (!species.bearsLight(world, position.floored())) return false
  new Mob(world, { type, position: position.toArray(), yaw: roll(0, 359), pitch: 0, ...species.outfit?.(world) })
  return true
}

/** @type {(world: World, type: string, block: Vec3) => boolean} whether it is done until the next time */
function release(world, type, block) {
  const around = grown([...block.toArray(), ...block.offset(1, 1, 1).toArray()], SPAWN_RANGE, SPAWN_RANGE)
  const room = MOST_NEARBY - [...world.mobs].filter((mob) => mob.type === type && overlap(around, mob.box)).length
  let spawned = 0
  for (let tries = 0; tries < TRIES && spawned < room; tries++) spawned += Number(trySpawn(world, type, block))
  return spawned > 0 || room <= 0
}

/** @type {Plugin} */
module.exports = (world) => {
  const { spawners } = world
  world.on('block', (position, old) => {
    if (old.name === 'spawner') spawners.delete(String(position.toArray()))
  })
  world.on('tick', () => {
    if (spawners.size === 0 || world.difficulty === 'peaceful') return
    const players = [...world.players].filter(({ isAlive, gameMode }) => isAlive && gameMode !== 'spectator')
    for (const spawner of spawners.values()) {
      const block = new Vec3(spawner.position[0], spawner.position[1], spawner.position[2])
      if (!players.some(({ position }) => position.distanceTo(block.offset(0.5, 0.5, 0.5)) < PLAYER_RANGE)) continue
      spawner.delay = Math.max(0, (spawner.delay ?? FIRST_DELAY) - 1)
      if (spawner.delay === 0 && release(world, spawner.type, block))
        spawner.delay = roll(SHORTEST_DELAY, LONGEST_DELAY)
    }
  })
}
