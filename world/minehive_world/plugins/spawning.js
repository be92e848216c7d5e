// Herds that come with the land, and zombies that come with the dark.

const { Vec3 } = require('vec3')
const { pick, roll } = require('../chance')
const { MIN_Y } = require('../game')
const { Mob } = require('../mobs/mob')
const { lightAt } = require('../terrain/light')
const { randomFor, wholeBetween } = require('../terrain/random')

const HERD = { animals: ['sheep', 'pig', 'chicken', 'cow'], size: 4, chunkShare: 0.1, babyShare: 0.05 }
/** Vanilla allows 70 monsters for every 17 by 17 chunks in play. */
const MONSTERS_PER_CHUNK = 70 / 289
const NEAREST_SPAWN = 24
const PACK_SIZE = 4
const TICKS_BETWEEN_TRIES = 10

/** @type {(terrain: Terrain, feet: Vec3) => boolean} */
function canStandAt(terrain, feet) {
  const [ground, ...body] = [-1, 0, 1].map((up) => terrain.blockAt(feet.offset(0, up, 0)))
  const isFirm = ground.opaque && ground.fullCube && ground.name !== 'bedrock'
  return isFirm && body.every(({ shapes, fluid }) => shapes.length === 0 && !fluid)
}

/** @type {(terrain: Terrain, x: number, z: number) => Vec3[]} from the top down */
function floorsIn(terrain, x, z) {
  const floors = []
  for (let y = terrain.chunk(x >> 4, z >> 4).topY + 1; y > MIN_Y; y--) {
    if (!terrain.block(x, y, z).opaque && canStandAt(terrain, new Vec3(x, y, z))) floors.push(new Vec3(x, y, z))
  }
  return floors
}

/** @type {(world: World, type: string, feet: Vec3, age?: number) => Mob} */
const spawn = (world, type, feet, age = 0) =>
  new Mob(world, { type, position: feet.offset(0.5, 0, 0.5).toArray(), yaw: roll(0, 359), pitch: 0, traits: { age } })

/** @type {(world: World, key: string) => void} */
function populate(world, key) {
  const { terrain, level } = world
  const random = randomFor(level.seed, 'herd', key)
  if (random() >= HERD.chunkShare) return
  const [chunkX, chunkZ] = key.split(',').map(Number)
  const type = HERD.animals[wholeBetween(random, 0, HERD.animals.length - 1)]
  for (let i = 0; i < HERD.size; i++) {
    const [x, z] = [chunkX, chunkZ].map((chunk) => chunk * 16 + wholeBetween(random, 3, 12))
    const [feet] = floorsIn(terrain, x, z)
    const age = i > 0 && random() < HERD.babyShare ? -24_000 : 0
    if (feet && terrain.blockAt(feet.offset(0, -1, 0)).name === 'grass_block') spawn(world, type, feet, age)
    else if (terrain.isUnderWater(new Vec3(x, 60, z))) spawn(world, 'squid', new Vec3(x, 60, z))
  }
}

/** @type {(world: World, feet: Vec3) => boolean} */
function suitsMonsters({ terrain, sky, players }, feet) {
  const middle = feet.offset(0.5, 0, 0.5)
  const places = [terrain.land.spawn, ...[...players].map(({ position }) => position)]
  if (places.some((place) => place.distanceTo(middle) <= NEAREST_SPAWN)) return false
  const darkness = sky.thunder > 0.9 ? Math.max(10, sky.darkness) : sky.darkness
  const brightest = roll(0, 7) + darkness
  if (brightest < 15 && terrain.isUnderOpenSky(feet)) return false
  const light = lightAt(terrain, feet)
  return light.block === 0 && light.sky <= brightest
}

/** @type {(world: World, chunks: string[]) => void} */
function spawnZombies(world, chunks) {
  const monsters = [...world.mobs].filter(
    (mob) => mob.species.isMonster && !mob.traits.persistent && world.isTicking(mob.position),
  )
  let room = Math.floor(chunks.length * MONSTERS_PER_CHUNK) - monsters.length
  if (room <= 0) return
  const [chunkX, chunkZ] = pick(chunks).split(',').map(Number)
  for (let i = 0; i < PACK_SIZE && room > 0; i++) {
    const feet = pick(floorsIn(world.terrain, chunkX * 16 + roll(0, 15), chunkZ * 16 + roll(0, 15)))
    if (!feet || !suitsMonsters(world, feet)) return
    spawn(world, 'zombie', feet)
    room--
  }
}

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    if (world.age % TICKS_BETWEEN_TRIES !== 0 || !world.gameRules.doMobSpawning) return
    const chunks = [...new Set([...world.players].flatMap((player) => [...player.chunks]))]
    for (const key of world.terrain.land.hasOwnAnimals ? [] : chunks) {
      if (!world.populatedChunks.has(key)) populate(world, key)
      world.populatedChunks.add(key)
    }
    if (world.difficulty !== 'peaceful') spawnZombies(world, chunks)
  })
}
