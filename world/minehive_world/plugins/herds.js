// Herds that come with the land.

const { Vec3 } = require('vec3')
const { roll } = require('../chance')
const { MIN_Y } = require('../game')
const { Mob } = require('../mobs/mob')
const { randomFor, wholeBetween } = require('../terrain/random')

const HERD = { animals: ['sheep', 'pig', 'chicken', 'cow'], size: 4, chunkShare: 0.1, babyShare: 0.05 }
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

/** @type {Plugin} */
module.exports = (world) => {
  world.on('tick', () => {
    if (world.age % TICKS_BETWEEN_TRIES !== 0 || !world.gameRules.doMobSpawning) return
    const chunks = [...new Set([...world.players].flatMap((player) => [...player.chunks]))]
    for (const key of world.terrain.land.hasOwnAnimals ? [] : chunks) {
      if (!world.populatedChunks.has(key)) populate(world, key)
      world.populatedChunks.add(key)
    }
  })
}
